import { anyOf, type Condition, countOf, isDateIn, only, reads } from "@tallyship/db/reads";
import { type SelectQueryBuilder, sql } from "kysely";
import { z } from "zod";
import type { TenantContext } from "../context";
import { MAX_EXACT_TOTAL, type Page } from "../schemas/lists";
import { blameCursor, invalidCursor, type Position, readCursor, writeCursor } from "./cursor";
import { type Figure, readTally, seesTallies } from "./tallies";

/** An export asks for one of these in place of a page, so that a row cannot move between its pages. */
export interface ExportRequest {
  /** Receives the ids of the whole list, in order, `IDS_PER_BATCH` at a time. No rows are returned. */
  onIds?(ids: string[]): Promise<void>;
  /** Returns the rows with these ids that are still in the list, in this order. */
  ids?: string[];
}

export const IDS_PER_BATCH = 10_000;

const INSTANT = z.iso.datetime();

export interface PageRequest<Sort extends string> extends ExportRequest {
  limit: number;
  offset: number;
  cursor?: string | null;
  total?: boolean;
  sort: Sort;
  order: "asc" | "desc";
}

interface PageOptions<Sort> {
  /** The sorts that compare only within a currency. */
  amounts?: Sort[];
  /** Holds the list's total, if the request has no filter. The query may then have none of its own either. */
  tally?: Figure;
}

const PAGING_FIELDS = ["limit", "offset", "cursor", "total", "sort", "order"];

function hasFilter(request: object): boolean {
  const isUnset = (field: string, value: unknown): boolean => (field === "archived" ? !value : value == null);
  return Object.entries(request).some(([field, value]) => !PAGING_FIELDS.includes(field) && !isUnset(field, value));
}

type Keyed = { id: string; currency?: string } & Record<string, unknown>;
/** The table's name matters only to the caller's own conditions. */
type List = SelectQueryBuilder<Record<string, Keyed>, string, Keyed>;

interface Sorting {
  /** The columns that the order is by, the id last. */
  keys: string[];
  positionOf(row: Keyed): Position;
  after(position: Position): Condition;
}

function sortingOf({ sort, order }: PageRequest<string>, byCurrency: boolean): Sorting {
  const keys = [...(byCurrency ? ["currency"] : []), sort, "id"];
  const columns = sql.join(keys.map((key) => sql.ref(key)));
  const past = sql.raw(order === "asc" ? ">" : "<");
  const valueIn = (row: Keyed): unknown => (typeof row[sort] === "object" ? row[sort] : String(row[sort]));
  return {
    keys,
    positionOf: (row) => (byCurrency ? [valueIn(row), row.id, row.currency] : [valueIn(row), row.id]),
    after: ([value, id, currency]) =>
      sql`(${columns}) ${past} (${sql.join(byCurrency ? [currency, value, id] : [value, id])})`,
  };
}

/**
 * One page of a list, by offset or by cursor. A cursor holds its place while rows are added and removed. `query` is a
 * view of one table or sub-select, with its filters.
 */
export async function readPage<
  DB,
  Name extends keyof DB,
  Sort extends keyof DB[Name] & string,
  Row extends { id: string } & Record<Sort, unknown>,
>(
  ctx: Pick<TenantContext, "read">,
  request: PageRequest<Sort>,
  query: SelectQueryBuilder<DB, Name, Row>,
  { amounts = [], tally }: PageOptions<NoInfer<Sort>> = {},
): Promise<{ rows: Row[]; page: Page }> {
  const sorting = sortingOf(request, amounts.includes(request.sort));
  const list = query as unknown as List;
  const sorted = (rows: List): List => sorting.keys.reduce((each, key) => each.orderBy(key, request.order), rows);
  const keys = (): List => sorted(list.clearSelect().select(sorting.keys) as List);

  if (request.onIds) {
    await sendIds(ctx, keys(), sorting, request.onIds);
    return { rows: [], page: lastPage(0) };
  }
  if (request.ids) {
    const rows = await ctx.read(list.where("id", "=", anyOf(request.ids)));
    return { rows: inOrderOf(request.ids, rows) as Row[], page: lastPage(rows.length) };
  }

  const { limit, sort, order, cursor } = request;
  const offset = cursor ? 0 : request.offset;
  const from = cursor && readCursor(cursor, `${sort} ${order}`);
  // PostgreSQL would also take words such as "yesterday".
  if (from && isDateIn(keys(), sort) && !INSTANT.safeParse(from[0]).success) throw invalidCursor();
  let wanted = from ? list.where(sorting.after(from)) : list;
  // PostgreSQL would work out the view's columns for every row that it skips.
  if (offset > 0) {
    const ids = keys()
      .clearSelect()
      .select("id")
      .limit(limit + 1)
      .offset(offset);
    wanted = list.clearWhere().where("id", "=", sql<string>`ANY(ARRAY${ids})`);
  }
  const isTallied = tally && request.total !== false && seesTallies(ctx) && !hasFilter(request);
  const [found, tallied] = await Promise.all([
    ctx.read(sorted(wanted).limit(limit + 1)).catch(cursor ? blameCursor : undefined),
    isTallied ? readTally(ctx, tally) : undefined,
  ]);
  const rows = found.slice(0, limit);
  const last = found.length > limit ? rows.at(-1) : undefined;

  const isWholeList = !last && !cursor && offset === 0;
  const counted =
    request.total === false ? null : isWholeList ? rows.length : (tallied ?? (await countUpToCap(ctx, keys())));
  const next_cursor = last ? writeCursor(`${sort} ${order}`, sorting.positionOf(last)) : null;
  return { rows: rows as Row[], page: { ...totalOf(counted), limit, offset, next_cursor } };
}

async function sendIds(
  ctx: Pick<TenantContext, "read">,
  keys: List,
  { after, positionOf }: Sorting,
  onIds: (ids: string[]) => Promise<void>,
): Promise<void> {
  for (let rest = keys; ; ) {
    const batch = await ctx.read(rest.limit(IDS_PER_BATCH));
    await onIds(batch.map(({ id }) => id));
    const last = batch[IDS_PER_BATCH - 1];
    if (!last) return;
    rest = keys.where(after(positionOf(last)));
  }
}

/** Stops just past `MAX_EXACT_TOTAL`. Give `keys` an order, or PostgreSQL may read the oldest history first. */
export async function countUpToCap<DB, Name extends keyof DB, Row>(
  ctx: Pick<TenantContext, "read">,
  keys: SelectQueryBuilder<DB, Name, Row>,
): Promise<number> {
  const capped = keys.limit(MAX_EXACT_TOTAL + 1).as("capped");
  return only(await ctx.read(reads.selectFrom(capped).select(countOf().as("count")))).count;
}

export function totalOf(counted: number | null): Pick<Page, "total" | "total_capped"> {
  return { total: counted && Math.min(counted, MAX_EXACT_TOTAL), total_capped: (counted ?? 0) > MAX_EXACT_TOTAL };
}

export function lastPage(total: number): Page {
  return { total, total_capped: false, limit: total, offset: 0, next_cursor: null };
}

export function inOrderOf<Row extends { id: string }>(ids: string[], rows: Row[]): Row[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}
