import { randomUUID } from "node:crypto";
import { Prisma } from "@tallyship/db/client";
import { z } from "zod";
import type { TenantContext } from "../context";
import { batchesOf } from "./batches";
import { mapInTurns } from "./pace";
import { queryRow } from "./query";
import type { StatementQueue } from "./statement-queue";

/** UUIDv7 ids with a counter after the time, so that they ascend and lists keep the imported file's order. */
export function idSequence(): () => string {
  const time = Date.now().toString(16).padStart(12, "0");
  let count = 0;
  return () => {
    const counter = (count++).toString(16).padStart(6, "0");
    return `${time.slice(0, 8)}-${time.slice(8)}-7${counter.slice(0, 3)}-8${counter.slice(3)}${randomUUID().slice(23)}`;
  };
}

const withBigInts = (_: string, value: unknown): unknown => (typeof value === "bigint" ? String(value) : value);

/** Every row has the same keys. They travel as one JSON value, which costs a fraction of Prisma's `createMany`. */
export async function insertRows(
  ctx: TenantContext,
  table: string,
  rows: Iterable<object>,
  queue?: StatementQueue,
): Promise<void> {
  for (const batch of batchesOf(rows)) {
    const [name, columns] = [Prisma.raw(table), Prisma.raw(Object.keys(batch[0] as object).join(", "))];
    const json = await mapInTurns(batch, (row) => JSON.stringify(row, withBigInts));
    const insert = async (): Promise<void> => {
      await ctx.giveWay();
      await ctx.db.$executeRaw`
        INSERT INTO ${name} (${columns})
        SELECT ${columns} FROM json_populate_recordset(NULL::${name}, ${`[${json.join()}]`}::json)`;
    };
    await (queue ? queue.add(insert) : insert());
  }
}

const PAGE_ROWS = 1000;

const BEFORE_ALL = "00000000-0000-0000-0000-000000000000";

const pageRow = z.object({ page: z.string(), next: z.string().nullable() });

/** A page at a time, so that no one result holds other requests up. */
export async function* jsonPages(ctx: TenantContext, select: Prisma.Sql): AsyncIterable<string> {
  for (let after: string | null = BEFORE_ALL; after; ) {
    await ctx.giveWay();
    const { page, next }: z.output<typeof pageRow> = await queryRow(ctx, pageRow)`
      SELECT coalesce(json_agg(page ORDER BY id), '[]')::text AS page,
        (array_agg(id ORDER BY id))[${PAGE_ROWS}::int]::text AS next
      FROM (SELECT * FROM (${select}) whole WHERE id > ${after}::uuid ORDER BY id LIMIT ${PAGE_ROWS}) page`;
    yield page;
    after = next;
  }
}

/** `select` must give an `id`. */
export async function eachRow<Row>(ctx: TenantContext, select: Prisma.Sql, visit: (row: Row) => void): Promise<void> {
  for await (const page of jsonPages(ctx, select)) for (const row of JSON.parse(page)) visit(row);
}

/** As one string, since Prisma would convert each element of an array every time that a statement names it. */
export const idArray = (ids: string[]): Prisma.Sql => Prisma.sql`${`{${ids.join()}}`}::uuid[]`;
