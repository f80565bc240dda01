import { type Condition, countOf, reads } from "@tallyship/db/reads";
import { type RawBuilder, sql } from "kysely";
import { groupBy } from "../../../lib/collections";
import { formatAmounts, sumMinor } from "../../../lib/money";
import { isTeamRole } from "../../../platform/access/role.rules";
import type { UserContext } from "../../../platform/context";
import { PAID_OUTSIDE_BRANCH } from "../ledger/expressions";
import { figuresOf } from "../ledger/money-entries";
import { RECEIVED_STATUSES } from "../payments/status.rules";
import { concerning, matching, OPEN, withStatus } from "./filters";
import type { InvoiceFilters } from "./input.schemas";
import type { InvoiceStats } from "./output.schemas";
import { INVOICE_STATUSES, type InvoiceStatus, OPENING_BALANCE } from "./status.rules";

type Amount = "invoiced" | "credited" | "collected" | "outstanding" | "late";

/** Each source gives some of the figures for a currency, and the results are their sums. */
type Share = { currency: string } & Partial<Record<InvoiceStatus, number> & Record<Amount, string | bigint>>;

/** It is read as text, because it can exceed 64 bits. */
function total(amount: RawBuilder<unknown>, filter: Condition = sql`true`): RawBuilder<string> {
  return sql`coalesce(sum(${amount}) FILTER (WHERE ${filter}), 0)::text`;
}

/** Counts every status, and adds up what is due, in one pass over the invoices. */
function standing({ companyToday }: UserContext) {
  return reads
    .selectFrom("invoices")
    .select(INVOICE_STATUSES.map((status) => countOf(withStatus(status, companyToday)).as(status)))
    .select([
      "currency",
      total(sql`amount_due`, OPEN).as("outstanding"),
      total(sql`amount_due`, withStatus("overdue", companyToday)).as("late"),
    ])
    .groupBy("currency");
}

const tallies = reads
  .selectFrom("invoice_tallies")
  .select([
    "currency",
    sql<number>`sum(paid)::int`.as("paid"),
    sql<number>`sum(cancelled)::int`.as("cancelled"),
    total(sql`invoiced - credited`).as("invoiced"),
    total(sql`credited`).as("credited"),
  ])
  .groupBy("currency");

const heldAsCredit = reads
  .selectFrom("allocations")
  .select(["currency", total(sql`amount`).as("collected")])
  .where("invoice_id", "is", null)
  .groupBy("currency");

const lessImportedCredit = reads
  .selectFrom("payments")
  .select([
    "invoice_currency as currency",
    total(sql`${sql.raw(PAID_OUTSIDE_BRANCH)} - converted_amount`).as("collected"),
  ])
  .where("method", "=", OPENING_BALANCE)
  .where("status", "in", RECEIVED_STATUSES)
  .groupBy("invoice_currency");

const companyTallies = tallies.select(total(sql`collected`).as("collected"));
const branchTallies = tallies.select(total(sql`amount_paid`).as("collected"));

/**
 * The past comes from the running totals that the database keeps, so only open invoices and drafts are read. All that a
 * branch collected is now on its invoices or held as credit, which gives the same as `figuresOf` without asking of each
 * payment how much went to other branches.
 */
function ofWhole(ctx: UserContext): Promise<Share[]>[] {
  const invoices = standing(ctx);
  const past = ctx.user.branch_id
    ? [ctx.read(branchTallies), ctx.read(heldAsCredit), ctx.read(lessImportedCredit)]
    : [ctx.read(companyTallies)];
  return [...past, ctx.read(invoices.where(OPEN)), ctx.read(invoices.where(withStatus("draft", ctx.companyToday)))];
}

function ofChosen(ctx: UserContext, filters: InvoiceFilters): Promise<Share[]>[] {
  const ofCargo = async (): Promise<Share[]> => {
    const named = await ctx.read(reads.selectFrom("invoices").select("id").where(concerning(filters)));
    return figuresOf(ctx, { ...filters, invoice_ids: named.map(({ id }) => id) });
  };
  return [
    ctx.read(standing(ctx).where(matching(filters))),
    filters.shipment_id || filters.container_id ? ofCargo() : figuresOf(ctx, filters),
  ];
}

export async function invoiceStats(ctx: UserContext, filters: InvoiceFilters): Promise<InvoiceStats> {
  const isWhole = isTeamRole(ctx.user.role) && !Object.values(filters).some(Boolean);
  const shares = (await Promise.all(isWhole ? ofWhole(ctx) : ofChosen(ctx, filters))).flat();

  const by_status = {} as InvoiceStats["by_status"];
  for (const status of INVOICE_STATUSES) by_status[status] = shares.reduce((all, each) => all + (each[status] ?? 0), 0);
  const currencies = [...groupBy(shares, ({ currency }) => currency)]
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([currency, own]) => {
      const sum = (amount: Amount): bigint => sumMinor(own.map((share) => BigInt(share[amount] ?? 0)));
      const amounts = {
        invoiced: sum("invoiced"),
        credited: sum("credited"),
        collected: sum("collected"),
        outstanding: sum("outstanding"),
        overdue: sum("late"),
      };
      return Object.values(amounts).some(Boolean) ? formatAmounts({ currency, ...amounts }, currency) : [];
    });
  return { total: Object.values(by_status).reduce((all, count) => all + count), by_status, currencies };
}
