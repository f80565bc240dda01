import { MIN_CELLS, writeSketch } from "../../../lib/set-sketch";
import type { Changes, Snapshot } from "./output.schemas";

// A device's side of POST /admin/warehouse/changes.

export const SNAPSHOT_LISTS = [
  "routes",
  "customers",
  "shipments",
  "containers",
  "pieces",
  "settled_scans",
  "courier_numbers",
  "categories",
] as const;
export type SnapshotList = (typeof SNAPSHOT_LISTS)[number];

export const NO_RECORDS = {
  routes: [],
  customers: [],
  shipments: [],
  containers: [],
  pieces: [],
  settled_scans: [],
  courier_numbers: [],
  categories: [],
};

/** A snapshot whose records have their digests. */
export type Copy = Omit<Changes, "outcome" | "removed" | "retry_cells">;

type RecordIn<List extends SnapshotList> = Copy[List][number];

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
const names = new Intl.Collator();

const ORDERS: { [List in SnapshotList]: (a: RecordIn<List>, b: RecordIn<List>) => number } = {
  routes: (a, b) => compare(a.id, b.id),
  customers: (a, b) => names.compare(a.name, b.name) || compare(a.id, b.id),
  shipments: (a, b) => compare(b.created_at, a.created_at) || compare(b.id, a.id),
  containers: (a, b) => compare(b.estimated_departure, a.estimated_departure) || compare(a.id, b.id),
  pieces: (a, b) => compare(b.shipment_id, a.shipment_id) || a.position - b.position,
  settled_scans: (a, b) => compare(b.occurred_at, a.occurred_at) || compare(b.id, a.id),
  courier_numbers: (a, b) => compare(a.id, b.id),
  categories: (a, b) => compare(a.id, b.id),
};

function merge(held: Pick<Copy, SnapshotList>, { outcome, removed, retry_cells, ...sent }: Changes): Copy {
  const gone = new Set(removed);
  function merged<List extends SnapshotList>(list: List): [List, RecordIn<List>[]] {
    const [own, fresh]: [RecordIn<List>[], RecordIn<List>[]] = [held[list], sent[list]];
    const kept = own.filter(({ digest }) => !gone.has(digest));
    if (fresh.length === 0) return [list, kept];
    const byId = new Map([...kept, ...fresh].map((record) => [record.id, record]));
    return [list, [...byId.values()].sort(ORDERS[list])];
  }
  return { ...sent, ...Object.fromEntries(SNAPSHOT_LISTS.map(merged)) };
}

/** A copy that an earlier version stored lacks some lists and fields, and must work until there is a connection. */
export function upgradeCopy(stored: Snapshot): Snapshot {
  if ("courier_numbers" in stored) return stored;
  const { customers, shipments, ...rest } = stored as Snapshot;
  return {
    ...NO_RECORDS,
    ...rest,
    customers: customers.map((each) => ({
      ...each,
      shipping_mark: each.code,
      former_marks: [],
      last_category_id: null,
    })),
    shipments: shipments.map((each) => ({ ...each, category_ids: [] })),
  };
}

/** Brings a device's copy up to date. A snapshot that was stored without digests is replaced whole. */
export async function refreshCopy(
  stored: Snapshot | Copy | undefined,
  ask: (input: { sketch?: string }) => Promise<Changes>,
): Promise<Copy> {
  const isCopy = stored && SNAPSHOT_LISTS.every((list) => stored[list].every((record) => "digest" in record));
  if (!isCopy) return merge(NO_RECORDS, await ask({}));

  const held = stored as Copy;
  const digests = SNAPSHOT_LISTS.flatMap((list) => held[list].map(({ digest }) => digest));
  let reply = await ask({ sketch: writeSketch(digests, MIN_CELLS) });
  while (reply.retry_cells) reply = await ask({ sketch: writeSketch(digests, reply.retry_cells) });
  return merge(reply.outcome === "whole" ? NO_RECORDS : held, reply);
}
