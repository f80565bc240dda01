import { Prisma } from "@tallyship/db/client";
import type { Database } from "@tallyship/db/database";
import { z } from "zod";
import type { TenantContext } from "../context";

// Raw SQL is read only through these, so that each row is checked against its type. Define a row's schema once, outside
// the function that uses it: zod compiles each new one.

type Db = Pick<TenantContext, "readSql">;
type Query<Result> = (text: TemplateStringsArray, ...values: unknown[]) => Promise<Result>;

export const idRow = z.object({ id: z.string() });

/** Written into the text, because a prepared statement's plan cannot see a parameter. */
export const limitTo = (count: number): Prisma.Sql => Prisma.raw(`LIMIT ${Number(count)}`);

/** The same as `anyOf`, for ids in SQL that is written by hand. */
export function anyId(ids: string[]): Prisma.Sql {
  return ids.length === 1 ? Prisma.sql`${ids[0]}::uuid` : Prisma.sql`ANY(${ids}::uuid[])`;
}

export function queryRows<Row extends z.ZodType>({ readSql }: Db, row: Row): Query<z.output<Row>[]> {
  return async (fragments, ...parts) => {
    const { text, values } = Prisma.sql(fragments, ...parts);
    return (await readSql(text, values)).map((each) => parseRow(row, each));
  };
}

/**
 * For a statement that returns nothing. Unlike Prisma's `$executeRaw` it is sent at once, so statements that start
 * together run in that order and share a round trip.
 */
export function execute({ readSql }: Db): Query<void> {
  return async (fragments, ...parts) => {
    const { text, values } = Prisma.sql(fragments, ...parts);
    await readSql(text, values);
  };
}

/** For a query that always returns exactly one row. */
export function queryRow<Row extends z.ZodType>(ctx: Db, row: Row): Query<z.output<Row>> {
  return async (text, ...values) => {
    const [only, ...others] = await queryRows(ctx, row)(text, ...values);
    if (only === undefined || others.length > 0) throw new Error("A query did not give exactly one row");
    return only;
  };
}

/** Bypasses row-level security. Never call it inside a transaction. */
export async function ownerRows<Row extends z.ZodType>(
  database: Pick<Database, "queryAsOwner">,
  row: Row,
  sql: string,
  values?: unknown[],
): Promise<z.output<Row>[]> {
  return (await database.queryAsOwner(sql, values)).rows.map((each) => parseRow(row, each));
}

/** A mismatch is the server's fault, and a ZodError would be reported as invalid input. */
export function parseRow<Row extends z.ZodType>(row: Row, found: unknown): z.output<Row> {
  const parsed = row.safeParse(found);
  if (parsed.success) return parsed.data;
  throw new Error(`A row does not fit its type: ${parsed.error.issues.map(({ path }) => path.join("."))}`);
}
