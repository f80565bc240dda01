import { subtle } from "node:crypto";
import type { ImportResults, ImportTask } from "@tallyship/api/areas/integrations/imports/import-checker";
import { LRUCache } from "lru-cache";

type Records = ImportResults["records"];

/** Each company's latest preview. A check depends only on its task, so a commit of the same task need not repeat it. */
export interface PreviewedRecords {
  keep(tenantId: string, digest: string, records: Records): void;
  /** Gives them once, and only if the digest is the same. */
  take(tenantId: string, digest: string): Records | undefined;
}

/** For all companies together. 50,000 customers take about a third of it. */
const MOST_BYTES = 48 * 1024 * 1024;
const KEPT_MS = 10 * 60_000;

export function previewedRecords(): PreviewedRecords {
  const kept = new LRUCache<string, { digest: string; records: Records }>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ records }) => records.batches.reduce((size, { length }) => size + length, 1),
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });
  return {
    keep: (tenantId, digest, records) => kept.set(tenantId, { digest, records }),
    take(tenantId, digest) {
      const entry = kept.get(tenantId);
      if (entry?.digest !== digest) return undefined;
      kept.delete(tenantId);
      return entry.records;
    },
  };
}

/** Settings come back from the database with their keys in another order. */
function withSortedKeys(_: string, value: unknown): unknown {
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Stands for the file, how it is read, and all that it is checked against. */
export async function digestOf({ want: _, skipErrors: __, bytes, company, ...rest }: ImportTask): Promise<string> {
  const { pages, ...facts } = company;
  const pageCounts = Object.values(pages).map(({ length }) => length);
  const description = Buffer.from(JSON.stringify([rest, facts, pageCounts], withSortedKeys));
  let digest = "";
  // Unlike `createHash`, this works off the thread that serves HTTP.
  for (const part of [description, bytes, ...Object.values(pages).flat()])
    digest += Buffer.from(await subtle.digest("SHA-256", part as Uint8Array<ArrayBuffer>)).toString("base64");
  return digest;
}
