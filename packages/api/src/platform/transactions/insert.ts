import { Prisma } from "@tallyship/db/client";
import type { NewRows, Tables } from "@tallyship/db/reads";
import pg from "pg";
import { unique } from "../../lib/collections";
import type { TenantContext } from "../context";
import { batchesOf } from "./batches";
import { execute } from "./query";

/** Prisma would make the id, and the database does not. */
export type NewRow<Table extends keyof NewRows> = NewRows[Table] & Pick<Tables[Table], "id" & keyof Tables[Table]>;

const DEFAULT = Prisma.raw("DEFAULT");

/**
 * For the commonest writes, where Prisma costs more than the insert: it compiles every `createMany` anew. The rows are
 * sent at once, as by `execute`, so a record and its parts can share a round trip. Not for JSON columns.
 */
export async function insertInto<Table extends keyof NewRows>(
  ctx: TenantContext,
  table: Table,
  rows: NewRow<Table>[],
): Promise<void> {
  await Promise.all([...batchesOf<object>(rows)].map((batch) => insertBatch(ctx, table, batch)));
}

function insertBatch(ctx: TenantContext, table: string, rows: object[]): Promise<void> {
  const columns = unique(rows.flatMap(Object.keys));
  const names = columns.map((column) => pg.escapeIdentifier(column)).join(", ");
  const tuples = rows.map((row) => {
    const values = columns.map((column) => Reflect.get(row, column));
    return Prisma.sql`(${Prisma.join(values.map((value) => (value === undefined ? DEFAULT : value)))})`;
  });
  return execute(ctx)`INSERT INTO ${Prisma.raw(table)} (${Prisma.raw(names)}) VALUES ${Prisma.join(tuples)}`;
}
