import { allOf, type Condition, type Read, reads, type Table } from "@tallyship/db/reads";
import { type RawBuilder, sql } from "kysely";
import { searchTerms } from "../../lib/search-text";
import { runHooks } from "../areas";
import type { TenantContext } from "../context";
import { MAX_EXACT_TOTAL } from "../schemas/lists";

type Typed = string | null | undefined;
type Reader = Pick<TenantContext, "read">;

/** A LIKE pattern for each word sought. */
export function wordPatterns(search: Typed): string[] {
  return searchTerms(search ?? "").map((term) => `%${term.replace(/[\\%_]/g, "\\$&")}%`);
}

/** Whether the `search_text` of this table or alias matches. */
export function hasText(table: string, pattern: string): Condition {
  return sql`${sql.ref(`${table}.search_text`)} LIKE ${pattern}`;
}

/** The same of the row that `column` points to. Unlike EXISTS, this is never planned as a scan of that whole table. */
export function parentHasText(parent: Table, column: string, pattern: string): Condition {
  return sql`(SELECT search_text FROM ${sql.table(parent)} parent WHERE parent.id = ${sql.ref(column)}) LIKE ${pattern}`;
}

export function hasEachWord(table: string, search: Typed): Condition {
  return allOf(wordPatterns(search).map((pattern) => hasText(table, pattern)));
}

// Those conditions alone would read a company's whole history to find a rare word. The functions below add one that
// names every record that could match, found through the trigram indexes. They change no result.

/** A word in more records than this needs no index, since the newest matches soon fill the page and its count. */
const MOST_IDS = MAX_EXACT_TOTAL;
const HAS_TRIGRAM = /[\p{L}\p{N}]{3}/u;

export type Searchable =
  | `${"shipment" | "customer" | "container" | "invoice" | "payment" | "ticket" | "message" | "quote"}s`
  | "credit_notes"
  | "delivery_receipts";

/** Null for too many. */
type Ids = string[] | null;
type LookUp = [column: string, find: (pattern: string) => Promise<Ids>];

async function idsWithText(ctx: Reader, table: Searchable | "routes", pattern: string): Promise<Ids> {
  const ids = sql<Ids>`ids_with_text(${sql.lit(table)}, ${pattern}, ${sql.lit(MOST_IDS)})`;
  const [row] = await ctx.read(reads.selectNoFrom(ids.as("ids")));
  return row?.ids ?? null;
}

/** Lets a list also find its records by the text of others that they are linked to. */
export interface LinkedSearch {
  to: Searchable;
  where(pattern: string): Condition;
  /** The `id` of each record that is linked to these others. */
  query(ids: string[]): Read<{ id: string }>;
}

async function idsWithLinkedText(ctx: Reader, link: LinkedSearch, pattern: string): Promise<Ids> {
  const others = await idsWithText(ctx, link.to, pattern);
  if (!others?.length) return others;
  const linked = sql<{ id: string }>`${link.query(others)}`.as("linked");
  const rows = await ctx.read(
    reads
      .selectFrom(linked)
      .select("id")
      .limit(MOST_IDS + 1),
  );
  return rows.length > MOST_IDS ? null : rows.map(({ id }) => id);
}

/** The end of a reference such as TS-JEA-7KQ2M9. The index is slow for the start, which every record shares. */
function serialOf(pattern: string): string[] {
  const [, serial] = /-[a-z\d]+-([a-z\d]{5,}%)$/.exec(pattern) ?? [];
  return serial ? [`%${serial}`] : [];
}

/** Narrows by the first word that is rare enough, trying the longest first. Each look-up gives a column's values. */
async function narrowing(patterns: string[], lookUps: LookUp[]): Promise<Condition | undefined> {
  const words = patterns.filter((own) => HAS_TRIGRAM.test(own)).sort((a, b) => b.length - a.length);
  for (const pattern of [...words.flatMap(serialOf), ...words]) {
    const found = await Promise.all(lookUps.map(([, find]) => find(pattern)));
    const among = lookUps.map(([column], index) => sql`${sql.ref(column)} = ANY(${found[index]})`);
    if (!found.includes(null)) return sql`${sql.join(among, sql` OR `)}`;
  }
  return undefined;
}

/** Widens a search to the records that `keyed` names. They are looked up first, so that most searches keep their plan. */
export async function orByKey(
  ctx: Reader,
  search: Typed,
  byWords: Promise<Condition>,
  keyed: (search: string) => RawBuilder<string[]>,
): Promise<Condition> {
  if (!search) return byWords;
  const [found, [row]] = await Promise.all([byWords, ctx.read(reads.selectNoFrom(keyed(search).as("ids")))]);
  return row?.ids.length ? sql`(${found} OR id = ANY(${row.ids}))` : found;
}

/** Each word must be in the record's own text. */
export async function foundByText(ctx: Reader, table: Searchable, search: Typed): Promise<Condition> {
  const own: LookUp = [`${table}.id`, (pattern) => idsWithText(ctx, table, pattern)];
  return allOf([hasEachWord(table, search), await narrowing(wordPatterns(search), [own])]);
}

/**
 * A list's search: each word must be in the record's own text, its customer's (for a container, its route's), or the
 * `linked` records'.
 */
export async function foundBySearch(
  ctx: TenantContext,
  table: Exclude<Searchable, "customers">,
  typed: Typed,
  linked?: LinkedSearch,
): Promise<Condition> {
  const [search = typed] = typed ? await runHooks("resolveSearch", ctx, typed) : [];
  const patterns = wordPatterns(search);
  const [parent, link] =
    table === "containers" ? (["routes", "route_id"] as const) : (["customers", "customer_id"] as const);
  const words = patterns.map((pattern): Condition => {
    const places = [
      hasText(table, pattern),
      parentHasText(parent, `${table}.${link}`, pattern),
      linked?.where(pattern),
    ];
    return sql`${sql.join(places.filter(Boolean), sql` OR `)}`;
  });
  const lookUps: LookUp[] = [
    [`${table}.${link}`, (pattern) => idsWithText(ctx, parent, pattern)],
    [`${table}.id`, (pattern) => idsWithText(ctx, table, pattern)],
  ];
  if (linked) lookUps.push([`${table}.id`, (pattern) => idsWithLinkedText(ctx, linked, pattern)]);
  return allOf([...words, await narrowing(patterns, lookUps)]);
}
