import type { Invoice, Payment } from "@tallyship/db/client";
import { reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { addDays, type CalendarDate, fromDateColumn, toDateColumn } from "../../../lib/calendar";
import { assertStorable, excess, fillInOrder, spread, typedAmount } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import { searchText } from "../../../lib/search-text";
import { can } from "../../../platform/access/role.rules";
import type { UserContext } from "../../../platform/context";
import type { Warning } from "../../../platform/schemas/outputs";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { nextDocumentNumber } from "../../../platform/transactions/document-numbers";
import { refusal } from "../errors";
import { worthAgainst } from "../exchange-rates/conversion.rules";
import { issueInvoices } from "../invoices/issue-invoices";
import { concessionsOn, discountLeftFor, overLimit } from "../ledger/discounts";
import { assertNotCancelled, lockAccount, lockInvoice } from "../ledger/lock-account";
import { debtOn } from "./debts";
import type { CustomerPaymentInput, PayInvoiceInput } from "./input.schemas";
import { assertNoSurplus, completePayment } from "./settle-payment";
import type { PaymentMethod } from "./status.rules";
import { BACK_DATING_DAYS, startsPending } from "./status.rules";
import { payableInvoices, termsOfPayment } from "./terms-of-payment";

export interface Recorded {
  id: string;
  warnings: Warning[];
}

interface Share {
  invoice: Invoice;
  discount: bigint;
  rate_shortfall: bigint;
}

export async function payInvoice(ctx: UserContext, { id, invoice_id, ...fields }: PayInvoiceInput): Promise<Recorded> {
  const invoice = await lockInvoice(ctx, id);
  if (invoice_id && invoice_id !== id) throw invalidFields({ invoice_id: m.invalid_invoice_mismatch() });
  const taking = takenNow(ctx, fields.method, fields.payment_date);
  assertNotCancelled(invoice);
  return takePayment(ctx, { ...fields, customer_id: invoice.customer_id }, [invoice], taking);
}

/** When, where and by whom money was taken. */
type Taking = Pick<Payment, "payment_date" | "recorded_on" | "cashier_id" | "timezone"> &
  Partial<Pick<Payment, "branch_id" | "replaces_payment_id">> & { isConfirmed: boolean };

function takenNow(ctx: UserContext, method: PaymentMethod, typed: CalendarDate | null | undefined): Taking {
  const date = typed ?? ctx.today;
  if (date > ctx.today) throw invalidFields({ payment_date: m.invalid_future() });
  if (date < addDays(ctx.today, -BACK_DATING_DAYS) && !can(ctx.user.role, "records:correct"))
    throw refusal("payment_too_old", { days: BACK_DATING_DAYS }).on("payment_date");
  return {
    payment_date: toDateColumn(date),
    recorded_on: toDateColumn(ctx.today),
    cashier_id: ctx.user.id,
    timezone: ctx.timezone,
    isConfirmed: !startsPending(method),
  };
}

/** Takes one payment for any number of a customer's invoices. It issues those that are still drafts. */
export async function recordPayment(
  ctx: UserContext,
  input: CustomerPaymentInput,
  taking: Taking = takenNow(ctx, input.method, input.payment_date),
): Promise<Recorded> {
  await lockAccount(ctx, input.customer_id);
  return takePayment(ctx, input, await payableInvoices(ctx, input.invoice_ids, input.customer_id), taking);
}

/** The customer must be locked, and the invoices read since. */
async function takePayment(
  ctx: UserContext,
  input: Omit<CustomerPaymentInput, "invoice_ids">,
  invoices: Invoice[],
  { isConfirmed, ...taking }: Taking,
): Promise<Recorded> {
  const { customer_id, method, transaction_reference, notes, keep_as_credit = false } = input;
  const invoice_currency = invoices[0]?.currency ?? input.invoice_currency ?? input.currency ?? ctx.tenant.currency;
  const { currency, stored_rate, exchange_rate, discount, due } = await termsOfPayment(
    ctx,
    invoices,
    invoice_currency,
    input,
  );

  const amount = typedAmount(input.amount, currency, "amount");
  const pair = { from: invoice_currency, to: currency };
  if (!exchange_rate) throw refusal("exchange_rate_missing", pair).on("exchange_rate");
  if (!stored_rate && !can(ctx.user.role, "prices:override"))
    throw refusal("exchange_rate_needs_manager", pair).on("exchange_rate");

  const worthAt = (rate: string): bigint =>
    worthAgainst(due, amount, { currency, invoice_currency, exchange_rate: rate });
  const converted_amount = worthAt(exchange_rate);
  if (converted_amount === 0n)
    throw invalidFields({ amount: m.invalid_amount_too_small({ currency: invoice_currency }) });
  for (const minor of [amount, converted_amount]) assertStorable(minor, "amount");
  assertNoSurplus(converted_amount, due, invoice_currency, keep_as_credit);

  const shortfall = excess(converted_amount, worthAt(stored_rate ?? exchange_rate));
  const shares = await shareConcessions(ctx, invoices, { worth: converted_amount, discount, shortfall });
  const reference_key = transaction_reference ? searchText(transaction_reference).replace(/\s/g, "") : null;
  const warnings = await repeatWarnings(ctx, reference_key);

  await issueInvoices(ctx, invoices);
  const receipt_number = await nextDocumentNumber(ctx, "PAY", fromDateColumn(taking.payment_date));
  const payment = await ctx.db.payment.create({
    select: { id: true, receipt_number: true, customer_id: true, invoice_currency: true, converted_amount: true },
    data: {
      ...{ receipt_number, customer_id, method, currency, amount, exchange_rate, invoice_currency, converted_amount },
      ...{ discount, keep_as_credit, transaction_reference, reference_key, notes },
      status: "pending",
      remaining_balance: due + discount,
      ...taking,
      search_text: searchText(receipt_number, transaction_reference),
      created_at: ctx.now,
    },
  });
  await ctx.db.paymentInvoice.createMany({
    data: shares.map(({ invoice, ...given }, position) => ({
      ...given,
      position,
      payment_id: payment.id,
      invoice_id: invoice.id,
    })),
  });
  await ctx.publish({ type: "payment.created", payment_id: payment.id });
  const debts = shares.map(({ invoice, discount }) => debtOn(invoice.id, invoice.amount_due, discount));
  if (isConfirmed) await completePayment(ctx, payment, debts, keep_as_credit);
  return { id: payment.id, warnings };
}

/**
 * Splits the cashier's concessions between the invoices, and checks each against the role's discount limit. A discount
 * is shared by the amount due on each invoice. The loss from a favourable exchange rate is shared by the amount paid on
 * each, since an invoice that gets none of the money gains nothing from the rate.
 */
async function shareConcessions(
  ctx: UserContext,
  invoices: Invoice[],
  { worth, discount, shortfall }: Record<"worth" | "discount" | "shortfall", bigint>,
): Promise<Share[]> {
  const owed = invoices.map((invoice) => invoice.amount_due);
  const discounts = spread(discount, owed);
  const debts = owed.map((due, index) => ({ due: due - (discounts[index] ?? 0n) }));
  const paid = new Map(fillInOrder(worth, debts, ({ due }) => due));
  const shortfalls = spread(
    shortfall,
    debts.map((debt) => paid.get(debt) ?? 0n),
  );
  const shares = invoices.map((invoice, index) => ({
    invoice,
    discount: discounts[index] ?? 0n,
    rate_shortfall: shortfalls[index] ?? 0n,
  }));

  const shortfallCounts = shortfall > 0n && !can(ctx.user.role, "prices:override");
  if (discount === 0n && !shortfallCounts) return shares;
  const field = discount > 0n ? "discount" : "exchange_rate";
  // The limit is a percentage of an invoice, so a payment without invoices allows no concession.
  if (invoices.length === 0) throw overLimit(ctx, field);

  const givenOn = await concessionsOn(ctx, invoices);
  for (const share of shares.filter(({ discount, rate_shortfall }) => discount + rate_shortfall > 0n)) {
    const before = givenOn(share.invoice);
    const given = {
      discounts: before.discounts + share.discount,
      shortfalls: before.shortfalls + share.rate_shortfall,
    };
    if (discountLeftFor(ctx, share.invoice, given) < 0n) throw overLimit(ctx, field);
  }
  return shares;
}

/**
 * The same transfer may be presented at two branches, so all are searched. A payment is named only if the caller may
 * see it.
 */
async function repeatWarnings(ctx: UserContext, reference_key: string | null): Promise<Warning[]> {
  if (!reference_key) return [];
  const earlier = reads
    .selectFrom("payments")
    .select("receipt_number")
    .where("reference_key", "=", reference_key)
    .where("status", "not in", ["failed", "void"]);
  const find = async () => (await ctx.read(earlier.limit(1)))[0];
  const seen = await find();
  if (!seen && !(ctx.user.branch_id && (await seeingAllBranches(ctx, find)))) return [];
  const message = seen ? m.warning_reference_repeated(seen) : m.warning_reference_repeated_elsewhere();
  return [{ code: "reference_repeated", field: "transaction_reference", message }];
}
