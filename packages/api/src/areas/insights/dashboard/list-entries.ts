import { Prisma } from "@tallyship/db/client";
import { z } from "zod";
import { formatAmounts } from "../../../lib/money";
import { searchTerms } from "../../../lib/search-text";
import type { TenantContext } from "../../../platform/context";
import { type ExportRequest, IDS_PER_BATCH, inOrderOf, lastPage } from "../../../platform/paging/read-page";
import { limitTo, queryRows } from "../../../platform/transactions/query";
import { entriesOf } from "../../billing";
import { periodsUpTo } from "./periods";
import type { EntriesInput, EntriesView } from "./schemas";
import { entriesOut } from "./schemas";

const entryRow = z.object({
  id: z.string(),
  kind: entriesOut.shape.entries.element.shape.kind,
  record_id: z.string(),
  number: z.string(),
  date: z.date(),
  customer_id: z.string(),
  customer_name: z.string(),
  currency: z.string(),
  amount: z.bigint(),
});
type EntryRow = z.output<typeof entryRow>;

const sumRow = z.object({ currency: z.string(), amount: z.string().transform(BigInt), count: z.int() });

export async function listEntries(ctx: TenantContext, input: EntriesInput & ExportRequest): Promise<EntriesView> {
  const { currency, limit } = input;
  const offset = input.cursor ?? input.offset;
  const period = periodsUpTo(ctx.today, input.period).current;
  const conditions = [
    currency ? Prisma.sql`e.currency = ${currency}` : Prisma.sql`true`,
    ...(input.ids ? [Prisma.sql`e.id = ANY(${input.ids}::uuid[])`] : []),
    ...searchTerms(input.search ?? "").map(
      (term) =>
        Prisma.sql`strpos(lower(e.number) || ' ' || (SELECT search_text FROM customers WHERE id = e.customer_id), ${term}) > 0`,
    ),
  ];
  const matching = Prisma.sql`
    SELECT * FROM (${entriesOf(input.figure, period)}) e WHERE ${Prisma.join(conditions, " AND ")}`;
  const order = input.order === "asc" ? Prisma.sql`ASC` : Prisma.sql`DESC`;
  const sorted = Prisma.sql`ORDER BY e.date ${order}, e.at ${order}, e.amount < 0 ${order}, e.number ${order}`;
  const read = (take: number, skip: number): Promise<EntryRow[]> => queryRows(ctx, entryRow)`
    SELECT e.*, (SELECT name FROM customers WHERE id = e.customer_id) AS customer_name
    FROM (${matching} ${sorted} ${limitTo(take)} OFFSET ${skip}) e ${sorted}`;
  const present = (rows: EntryRow[]): EntriesView["entries"] => rows.map((row) => formatAmounts(row, row.currency));
  const exported = (rows: EntryRow[]): EntriesView => ({
    ...lastPage(rows.length),
    period,
    entries: present(rows),
    sums: [],
  });

  if (input.ids) return exported(inOrderOf(input.ids, await read(input.ids.length, 0)));
  for (let skip = 0; input.onIds; skip += IDS_PER_BATCH) {
    const batch = await read(IDS_PER_BATCH, skip);
    await input.onIds(batch.map(({ id }) => id));
    if (batch.length < IDS_PER_BATCH) return exported([]);
  }

  const [rows, sums] = await Promise.all([
    read(limit, offset),
    queryRows(ctx, sumRow)`
      SELECT currency, sum(amount)::text AS amount, count(*)::int AS count FROM (${matching}) e GROUP BY 1 ORDER BY 1`,
  ]);
  const total = sums.reduce((total, { count }) => total + count, 0);
  return {
    period,
    entries: present(rows),
    sums: sums.map((sum) => formatAmounts(sum, sum.currency)),
    total,
    total_capped: false,
    limit,
    offset,
    next_cursor: offset + limit < total ? String(offset + limit) : null,
  };
}
