import { Prisma } from "@tallyship/db/client";
import { z } from "zod";
import type { TenantContext } from "../context";
import { queryRows } from "../transactions/query";

// Describes a row of any table for the audit log, from the system catalogue, so that a new table needs no code here.

/** The first of these columns that a row has names its parent record. */
const OWNERS = [
  "ticket_id",
  "webhook_id",
  "vessel_id",
  "receipt_id",
  "invoice_id",
  "payment_id",
  "shipment_id",
  "container_id",
  "unclaimed_id",
  "customer_id",
  "user_id",
];

/** The columns that identify a row among its parent's rows. Only these are read, so no secret is. */
const TELLING = [
  ...["barcode", "credit_note_number", "refund_number", "reference", "name", "description", "file_id"],
  ...["channel", "recipient", "mode", "date", "at", "latitude", "longitude", "speed_knots", "course"],
];

const partRow = z.object({
  id: z.string(),
  owner_id: z.string().nullable(),
  /** Its table's changes are in the audit log. */
  is_recorded: z.boolean(),
  facts: z.record(z.string(), z.union([z.string(), z.number()])),
});
export type Part = z.output<typeof partRow>;

const tableRow = z.object({ name: z.string(), columns: z.array(z.string()), is_recorded: z.boolean() });

let everyTable: Prisma.Sql | undefined;

/** Each table that requests may read and whose rows are indexed by id, in one shape. */
async function partsOfEveryTable(ctx: TenantContext): Promise<Prisma.Sql> {
  const tables = await queryRows(ctx, tableRow)`
    SELECT c.oid::regclass::text AS name, array_agg(a.attname::text) AS columns,
      EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgname = 'audit_delete') AS is_recorded
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    WHERE c.relnamespace = 'public'::regnamespace AND c.relkind = 'r' AND c.relname <> 'audit_entries'
      AND has_table_privilege(c.oid, 'SELECT')
      AND EXISTS (
        SELECT FROM pg_index i JOIN pg_attribute k ON k.attrelid = c.oid AND k.attnum = i.indkey[1]
        WHERE i.indrelid = c.oid AND k.attname = 'id' AND k.atttypid = 'uuid'::regtype)
    GROUP BY c.oid`;
  const selects = tables.map(({ name, columns, is_recorded }) => {
    const own = (wanted: string[]): string[] => wanted.filter((column) => columns.includes(column));
    const facts = own(TELLING).map((column) =>
      column === "file_id" ? "'file', (SELECT name FROM files f WHERE f.id = t.file_id)" : `'${column}', t.${column}`,
    );
    const owner = `coalesce(${[...own(OWNERS), "NULL::uuid"].join()})`;
    return `SELECT id, ${owner} AS owner_id, ${is_recorded} AS is_recorded,
      json_strip_nulls(json_build_object(${facts.join()})) AS facts FROM ${name} t`;
  });
  return Prisma.raw(selects.join(" UNION ALL "));
}

/** Erasing a person does not reach the audit note of a deleted row, so addresses in it are masked. */
const masked = (address: string): string => `${address.slice(0, 4)}…${address.slice(-3)}`;

/** The rows that have these ids, whatever their tables. */
export async function findParts(ctx: TenantContext, ids: string[]): Promise<Map<string, Part>> {
  if (ids.length === 0) return new Map();
  everyTable ??= await partsOfEveryTable(ctx);
  // The sub-select hides how many ids there are. Otherwise PostgreSQL would plan this anew each time, for 20 ms.
  const parts = await queryRows(ctx, partRow)`
    SELECT * FROM (${everyTable}) part WHERE id = ANY((SELECT ${ids}::uuid[])::uuid[])`;
  for (const { facts } of parts) if (facts.recipient) facts.recipient = masked(String(facts.recipient));
  return new Map(parts.map((part) => [part.id, part]));
}
