import { Prisma } from "@tallyship/db/client";
import type { Value } from "@tallyship/pdf/props/workbook";
import { z } from "zod";
import type { TenantContext } from "../../../platform/context";
import { queryRows } from "../../../platform/transactions/query";
import { CONTACT_FIELDS, withholdingAmong, withSharedContacts, withSharedRecipients } from "../../identity";

/** These tables hold credentials, internal counters, or temporary copies of replies and documents. */
export const TABLES_LEFT_OUT = [
  "sessions",
  "password_resets",
  "idempotency_keys",
  "document_jobs",
  "stranger_usage",
  "file_removals",
  "tallies",
  "uninvoiced_pieces",
];

const SECRET_COLUMN = /password|token|secret|hash|sealed|totp/;
/** A boolean or a timestamp holds no secret, whatever the column's name. */
const HARMLESS_TYPE = /^(boolean|timestamp)/;
const NUMBER_TYPE = /^(smallint|integer|bigint|numeric|double precision|real)[^[]*$/;

interface Column {
  name: string;
  type: string;
}

export interface Table {
  name: string;
  columns: Column[];
  key: Column[];
}

const textRow = z.record(z.string(), z.string().nullable());
export type Row = z.output<typeof textRow>;

function isExported({ name, type }: Column): boolean {
  // The search text repeats other columns, withheld ones too.
  if (name === "tenant_id" || name === "search_text") return false;
  // Which branches see a row follows from the other columns.
  if (name.endsWith("seen_by")) return false;
  return HARMLESS_TYPE.test(type) || !SECRET_COLUMN.test(name);
}

const tableRow = z.object({
  name: z.string(),
  /** `place` is a column's position in the primary key. */
  columns: z.array(z.object({ name: z.string(), type: z.string(), place: z.int().nullable() })),
});

/** Read from the system catalogue, so that a table added later is exported automatically. */
export async function findTables(ctx: TenantContext): Promise<Table[]> {
  const found = await queryRows(ctx, tableRow)`
    SELECT t.relname::text AS name, jsonb_agg(jsonb_build_object(
      'name', a.attname, 'type', format_type(a.atttypid, a.atttypmod), 'place', array_position(k.conkey, a.attnum))
      ORDER BY a.attnum) AS columns
    FROM pg_class t
      JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped
      LEFT JOIN pg_constraint k ON k.conrelid = t.oid AND k.contype = 'p'
    WHERE t.relnamespace = 'public'::regnamespace AND t.relkind = 'r'
    GROUP BY t.relname HAVING t.relname = 'tenants' OR bool_or(a.attname = 'tenant_id')
    ORDER BY t.relname`;
  return found
    .filter(({ name }) => !TABLES_LEFT_OUT.includes(name))
    .map(({ name, columns }) => ({
      name,
      columns: columns.filter(isExported),
      key: columns.filter(({ place }) => place).sort((a, b) => Number(a.place) - Number(b.place)),
    }));
}

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The rows that follow `after` in the order of the key, each value as text. Instants and arrays are as in JSON. */
export function readRows(ctx: TenantContext, table: Table, after: Row | undefined): Promise<Row[]> {
  const { sql, raw } = Prisma;
  const { name, columns, key } = table;
  const selected = [...new Set([...columns, ...key].map((column) => quoted(column.name)))];
  const asText = raw(selected.map((column) => `to_jsonb(t.${column}) #>> '{}' AS ${column}`).join());
  const keyList = raw(key.map((column) => `t.${quoted(column.name)}`).join());
  const lastKey = after && key.map((column) => sql`${after[column.name]}::text::${raw(column.type)}`);
  return queryRows(ctx, textRow)`
    SELECT ${asText} FROM ${raw(quoted(name))} t
    WHERE t.${raw(name === "tenants" ? "id" : "tenant_id")} = ${ctx.tenant.id}::uuid
      ${lastKey ? sql`AND (${keyList}) > (${Prisma.join(lastKey)})` : Prisma.empty}
    ORDER BY ${keyList} LIMIT ${raw(String(pageSizeOf(table)))}`;
}

export function pageSizeOf({ columns }: Table): number {
  return columns.some(({ type }) => type === "bytea") ? 20 : 500;
}

/** Takes the contact details out of a column of JSON, in the rows that are about a user who does not share them. */
async function withSharedJson(ctx: TenantContext, rows: Row[], column: string): Promise<Row[]> {
  // An entry that names no record, such as a profile change, is about the user who made it.
  const subjectOf = (row: Row): string | null | undefined => row.record_id ?? row.user_id;
  const withholding = await withholdingAmong(ctx, rows.map(subjectOf));
  const without = (json: string): string =>
    JSON.stringify(JSON.parse(json), (field, value) => (CONTACT_FIELDS.includes(field) ? undefined : value));
  return rows.map((row) =>
    withholding.has(subjectOf(row)) ? { ...row, [column]: without(row[column] ?? "null") } : row,
  );
}

function asShared(ctx: TenantContext, table: string, rows: Row[]): Promise<Row[]> {
  if (table === "users") return withSharedContacts(ctx, rows as (Row & { id: string; phone: string | null })[]);
  if (table === "audit_changes") return withSharedJson(ctx, rows, "fields");
  if (table === "audit_entries") return withSharedJson(ctx, rows, "input");
  return withSharedRecipients(ctx, rows);
}

export async function valuesOf(ctx: TenantContext, { name, columns }: Table, stored: Row[]): Promise<Value[][]> {
  const rows = await asShared(ctx, name, stored);
  return rows.map((row) =>
    columns.map(({ name, type }) => {
      const text = row[name] ?? null;
      return text !== null && NUMBER_TYPE.test(type) ? { number: text, decimals: 0 } : text;
    }),
  );
}
