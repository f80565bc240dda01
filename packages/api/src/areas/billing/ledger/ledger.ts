import type { Invoice } from "@tallyship/db/client";
import type { AllocationKind } from "@tallyship/db/column-values";
import { anyOf, reads, within } from "@tallyship/db/reads";
import { sql } from "kysely";
import { z } from "zod";
import { groupBy, unique } from "../../../lib/collections";
import { fillInOrder, least, sumMinor } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import { anyId, queryRows } from "../../../platform/transactions/query";
import { invoicePaymentStatus } from "../invoices/status.rules";
import { sumOf } from "./expressions";

/** Part of a payment's money, allocated either to an invoice or to the customer's credit. */
export interface Holding {
  payment_id: string;
  customer_id: string;
  currency: string;
  invoice_id: string | null;
  from_credit: boolean;
  amount: bigint;
}

/** The current net allocations, oldest payment first. */
export const holdingView = reads
  .selectFrom("allocations")
  .select(["payment_id", "customer_id", "currency", "invoice_id", "from_credit", sumOf("amount").as("amount")])
  .groupBy(["payment_id", "customer_id", "currency", "invoice_id", "from_credit"])
  .having(sql<boolean>`sum(amount) <> 0`)
  .orderBy("payment_id")
  .orderBy("invoice_id")
  .orderBy("from_credit");

/** A null `invoice_id` selects credit. */
export function holdings(
  ctx: TenantContext,
  place: Partial<Pick<Holding, "payment_id" | "customer_id" | "currency" | "invoice_id">>,
): Promise<Holding[]> {
  return ctx.read(holdingView.where((eb) => eb.and(place)));
}

export function creditOf(ctx: TenantContext, customer_id: string, currency?: string): Promise<Holding[]> {
  return holdings(ctx, { customer_id, currency, invoice_id: null });
}

/** Takes `amount` out of these holdings, in order. */
export function take(amount: bigint, from: Holding[]): Holding[] {
  return fillInOrder(amount, from, (holding) => holding.amount).map(([holding, part]) => ({
    ...holding,
    amount: part,
  }));
}

export const amountIn = (parts: Holding[]): bigint => sumMinor(parts.map(({ amount }) => amount));

export function negated(parts: Holding[]): Holding[] {
  return parts.map((part) => ({ ...part, amount: -part.amount }));
}

/**
 * Writes every movement of money, and refreshes the balances of the invoices concerned. The kind `credited` marks money
 * that a credit note freed from an invoice, or that went back onto the invoice when its debt returned.
 */
export async function allocate(ctx: TenantContext, kind: AllocationKind, entries: Holding[]): Promise<void> {
  const data = entries.filter(({ amount }) => amount !== 0n).map((entry) => ({ ...entry, kind, created_at: ctx.now }));
  await ctx.db.allocation.createMany({ data });
  await refreshBalances(ctx, unique(data.flatMap((entry) => entry.invoice_id ?? [])));
}

/** Takes money off an invoice, the newest first, and holds it as its customer's credit. */
export async function moveToCredit(
  ctx: TenantContext,
  invoice: Invoice,
  amount: bigint,
  kind: "moved_to_credit" | "credited",
): Promise<void> {
  if (amount === 0n) return;
  const parts = take(amount, (await holdings(ctx, { invoice_id: invoice.id })).reverse());
  const credit = parts.map((part) => ({ ...part, invoice_id: null, from_credit: false }));
  await allocate(ctx, kind, [...negated(parts), ...credit]);
}

/** These invoices in groups, each of an original invoice and its further invoices. */
async function familiesOf(ctx: TenantContext, invoiceIds: string[]): Promise<Invoice[][]> {
  const named = await ctx.db.invoice.findMany({ where: { id: { in: invoiceIds } } });
  const roots = { in: named.map(({ id, adjusts_invoice_id }) => adjusts_invoice_id ?? id) };
  const bills = await ctx.db.invoice.findMany({
    where: { cancelled_at: null, issued_at: { not: null }, OR: [{ id: roots }, { adjusts_invoice_id: roots }] },
    orderBy: { invoice_number: "asc" },
  });
  return [...groupBy(bills, ({ id, adjusts_invoice_id }) => adjusts_invoice_id ?? id).values()];
}

/** Pays `debts` from the money that credit notes freed from `sources`, as far as it is still unspent credit. */
async function payFromFreed(ctx: TenantContext, sources: Invoice[], debts: Invoice[], since?: Date): Promise<void> {
  const owing = debts.flatMap(({ id, amount_due }) => (amount_due > 0n ? { id, due: amount_due } : []));
  if (owing.length === 0) return;
  const freed = holdingView
    .where("invoice_id", "=", anyOf(sources.map(({ id }) => id)))
    .where("kind", "=", "credited")
    .where(within(sql.ref("created_at"), { gte: since }));
  for (const moved of groupBy(
    await ctx.read(freed),
    ({ payment_id, from_credit }) => payment_id + from_credit,
  ).values()) {
    const [source] = moved;
    const credit = await holdings(ctx, { payment_id: source.payment_id, invoice_id: null });
    const parts = fillInOrder(least(-amountIn(moved), amountIn(credit)), owing, ({ due }) => due);
    for (const [debt, amount] of parts) debt.due -= amount;
    const onInvoices = parts.map(([{ id }, amount]) => ({ ...source, invoice_id: id, amount }));
    await allocate(ctx, "credited", [...negated(take(amountIn(onInvoices), credit)), ...onInvoices]);
  }
}

/**
 * Moves money that credit notes freed from these invoices back onto them, where they owe something again. Otherwise
 * undoing a correction would leave paid cargo on hold, while the customer has a credit of the same amount.
 */
export async function returnFreedCredit(ctx: TenantContext, invoiceIds: string[], since?: Date): Promise<void> {
  if (invoiceIds.length === 0) return;
  for (const family of await familiesOf(ctx, invoiceIds)) await payFromFreed(ctx, family, family, since);
}

/**
 * When a charge moves between invoices of one customer and currency, the money freed from one pays the other. Credit
 * that was freed earlier stays credit, even if it has paid a further invoice of its own family in between. Otherwise
 * undoing the move would not give it back.
 */
export async function carryFreedCredit(ctx: TenantContext, fromIds: string[], ontoIds: string[]): Promise<void> {
  if (ontoIds.length === 0) return;
  const families = await familiesOf(ctx, fromIds);
  const bills = families.flat();
  const moved = await ctx.read(
    holdingView.where("invoice_id", "=", anyOf(bills.map(({ id }) => id))).where("kind", "=", "credited"),
  );
  const hasFreed = (some: Invoice[]): boolean =>
    amountIn(moved.filter(({ invoice_id }) => some.some(({ id }) => id === invoice_id))) < 0n;
  const sources = families.flatMap((family) =>
    family.filter((bill) => !bill.adjusts_invoice_id || hasFreed([bill]) || !hasFreed(family)),
  );
  const debts = bills.filter(({ id }) => ontoIds.includes(id));
  await payFromFreed(ctx, sources, debts, ctx.now);
}

const refreshedRow = z.object({
  id: z.string(),
  issued_at: z.date().nullable(),
  cancelled_at: z.date().nullable(),
  amount_paid: z.bigint(),
  amount_due: z.bigint(),
  due_before: z.bigint(),
});

/** An invoice that credit notes alone have cleared does not count, since nobody paid it. */
function isNewlyPaid(invoice: z.output<typeof refreshedRow>): boolean {
  return invoice.due_before > 0n && invoice.amount_paid > 0n && invoicePaymentStatus(invoice) === "paid";
}

/** Works out what is paid, credited and due on issued invoices from the ledger. */
export async function refreshBalances(ctx: TenantContext, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const refreshed = await queryRows(ctx, refreshedRow)`
    UPDATE invoices i SET
      amount_paid = paid.amount,
      amount_credited = credited.amount,
      amount_due = i.total - credited.amount - paid.amount,
      version = i.version + 1
    FROM invoices before,
      LATERAL (SELECT coalesce(sum(amount), 0) AS amount FROM allocations WHERE invoice_id = before.id) paid,
      LATERAL (SELECT coalesce(sum(total), 0) AS amount FROM credit_notes
        WHERE invoice_id = before.id AND voided_at IS NULL) credited
    WHERE before.id = ${anyId(ids)} AND i.id = before.id
    RETURNING i.id, i.issued_at, i.cancelled_at, i.amount_paid, i.amount_due, before.amount_due AS due_before`;
  const invoice_ids = refreshed.filter(isNewlyPaid).map(({ id }) => id);
  if (invoice_ids.length > 0) await ctx.publish({ type: "invoice.paid", invoice_ids });
}
