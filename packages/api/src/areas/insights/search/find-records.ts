import { allOf, type Condition } from "@tallyship/db/reads";
import { sql } from "kysely";
import { searchTerms, withoutSentenceMarks } from "../../../lib/search-text";
import type { TenantContext } from "../../../platform/context";
import { foundByText, hasEachWord, hasText, wordPatterns } from "../../../platform/paging/search";
import { hasCourierNumber, trackingKey, withStoredTrackingNumber } from "../../cargo";
import { RECORD_KINDS, RESULTS_PER_KIND, type RecordKind, type SearchResult } from "./schemas";
import { type Candidate, EXPECTED_PARCELS, SOURCES, UNCLAIMED_CARGO } from "./sources";

/** How many records that contain the phrase are searched for an exact match of name or number. */
const MAX_CANDIDATES = 200;

const plain = (text: string): string => searchTerms(text).join(" ");

function hasPhrase(table: string, search: string): Condition {
  const text = wordPatterns(search)
    .map((pattern) => pattern.slice(1, -1))
    .join(" ");
  const places = [`${text} %`, `% ${text} %`, `%${text}`].map((pattern) => hasText(table, pattern));
  return sql.join(places, sql` OR `).$castTo<boolean>();
}

async function findOfKind(ctx: TenantContext, kind: RecordKind, search: string): Promise<SearchResult[]> {
  const { table, view, byReference, byKey, isArchivable } = SOURCES[kind];
  const hasWords = table === "vessels" ? hasEachWord(table, search) : await foundByText(ctx, table, search);
  const reference = {
    typed: search,
    upper: trackingKey(withoutSentenceMarks(search)),
    phrase: allOf([hasWords, hasPhrase(table, search)]),
  };
  const [keyed, candidates, loose] = await Promise.all([
    byKey ? ctx.read(view.where(byKey(search)).limit(RESULTS_PER_KIND)) : [],
    ctx.read(view.where(byReference(reference)).limit(MAX_CANDIDATES)),
    ctx.read(view.where(allOf([hasWords, isArchivable && sql`archived_at IS NULL`])).limit(RESULTS_PER_KIND)),
  ]);

  const sought = plain(search);
  const isExact = ({ names }: Candidate): boolean => names?.some((name) => name && plain(name) === sought) ?? true;
  const exact = [...candidates.filter(isExact), ...keyed];
  return [...exact, ...loose]
    .filter((record, index, all) => all.findIndex(({ id }) => id === record.id) === index)
    .slice(0, RESULTS_PER_KIND)
    .map((record) => ({ ...record, kind, exact: exact.includes(record) }));
}

async function findAtWarehouse(ctx: TenantContext, number: string): Promise<SearchResult[]> {
  const [parcels, lots] = await Promise.all([
    ctx.read(EXPECTED_PARCELS.where(hasCourierNumber(number)).limit(RESULTS_PER_KIND)),
    ctx.read(UNCLAIMED_CARGO.where(hasCourierNumber(number)).limit(RESULTS_PER_KIND)),
  ]);
  return [
    ...lots.map((lot) => ({ ...lot, kind: "unclaimed" as const, exact: true })),
    ...parcels.map((parcel) => ({ ...parcel, kind: "parcel" as const, exact: true })),
  ];
}

/**
 * A few records of each kind: exact matches of number or name first, then titles that contain the text, then the rest.
 */
export async function findRecords(ctx: TenantContext, typed: string): Promise<SearchResult[]> {
  const search = await withStoredTrackingNumber(ctx, typed);
  const sought = plain(search);
  if (!sought) return [];
  const results = await Promise.all([
    ...RECORD_KINDS.map((kind) => findOfKind(ctx, kind, search)),
    findAtWarehouse(ctx, search),
  ]);
  const rank = ({ exact, title }: SearchResult): number => (exact ? 0 : plain(title ?? "").includes(sought) ? 1 : 2);
  return results.flat().sort((a, b) => rank(a) - rank(b));
}
