import { upgradeCopy } from "@tallyship/api/areas/cargo/warehouse/snapshot.rules";
import type { CurrentUser } from "@tallyship/api/areas/identity/sign-in/schemas";
import { scannerUser, signedInUser } from "@/lib/credentials";
import { createStore } from "@/lib/store";
import { database, type KeptSnapshot } from "./database";
import type { Entry } from "./operations";
import { settledAmong } from "./settled";

export interface DeviceState {
  owner?: string;
  /** The entries of every user, in order. */
  entries: Entry[];
  snapshot?: KeptSnapshot;
}

export const ownerOf = (user: Pick<CurrentUser, "id" | "tenant">): string => `${user.tenant.slug}/${user.id}`;
export const workingUser = (): CurrentUser | null => signedInUser.get() ?? scannerUser.get();

/** What IndexedDB holds, for the screens to read. */
export const deviceState = createStore<DeviceState>({ entries: [] });

const otherTabs = new BroadcastChannel("scanner");
otherTabs.onmessage = () => void readDevice();

export async function readDevice(): Promise<void> {
  const user = workingUser();
  const owner = user ? ownerOf(user) : undefined;
  const reading = (await database()).transaction(["queue", "snapshots"]);
  const [entries, snapshot] = await Promise.all([
    reading.objectStore("queue").getAll(),
    reading.objectStore("snapshots").get(owner ?? ""),
  ]);
  deviceState.set({ owner, entries, snapshot: snapshot && { ...snapshot, data: upgradeCopy(snapshot.data) } });
}

export function ownEntries({ owner, entries }: DeviceState = deviceState.get()): Entry[] {
  return entries.filter((entry) => entry.owner === owner);
}

/** Adds or replaces entries atomically, and updates the store without reading the whole queue again. */
export async function saveEntries(changed: Entry[]): Promise<void> {
  const { store, done } = (await database()).transaction("queue", "readwrite", { durability: "strict" });
  const [saved] = await Promise.all([
    Promise.all(changed.map(async (entry) => ({ ...entry, position: await store.put(entry) }))),
    done,
  ]);
  const state = deviceState.get();
  const entries = new Map([...state.entries, ...saved].map((entry) => [entry.id, entry]));
  deviceState.set({ ...state, entries: [...entries.values()] });
  otherTabs.postMessage("changed");
}

/** Stores a snapshot, and deletes the sent entries that it includes and the refused scans that are settled. */
export async function saveSnapshot(owner: string, snapshot: KeptSnapshot): Promise<void> {
  const writing = (await database()).transaction(["queue", "snapshots"], "readwrite");
  const queue = writing.objectStore("queue");
  const own = (await queue.getAll()).filter((entry) => entry.owner === owner);
  const shown = own.filter((entry) => entry.state === "sent" && Date.parse(entry.at) <= snapshot.askedAt);
  await Promise.all([
    writing.objectStore("snapshots").put(snapshot, owner),
    ...[...shown, ...settledAmong(own, snapshot)].map(({ position = 0 }) => queue.delete(position)),
    writing.done,
  ]);
  await readDevice();
  otherTabs.postMessage("changed");
}

/** On sign-out, the company's customers and cargo are deleted from the device. Unsent work stays. */
export async function forgetSnapshots(): Promise<void> {
  await (await database()).clear("snapshots");
}
