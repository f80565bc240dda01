import type { Payment } from "@tallyship/db/client";
import { allOf, anyOf, type Condition, given, type Read, reads, rowsOf } from "@tallyship/db/reads";
import { type Expression, sql } from "kysely";
import type { TenantContext, UserContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { foundBySearch, type LinkedSearch, parentHasText } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { refusal } from "../errors";
import { between, idsConcerning } from "../invoices/filters";
import { anyFrom } from "../ledger/expressions";
import type { ListPaymentsInput } from "./input.schemas";
import type { PaymentView } from "./output.schemas";
import { paymentView, presentPayment, readPaymentViews } from "./view";

const paymentRows = rowsOf("payments");

export async function findPayment(ctx: TenantContext, id: string): Promise<Payment> {
  const [payment] = await ctx.read(paymentRows.where("id", "=", id));
  if (!payment) throw refusal("payment_not_found");
  return payment;
}

export async function getPayment(ctx: UserContext, id: string): Promise<PaymentView> {
  const [payment] = await readPaymentViews(ctx, paymentView.where("id", "=", id));
  if (!payment) throw refusal("payment_not_found");
  return payment;
}

export function getPayments(ctx: UserContext, ids: string[]): Promise<PaymentView[]> {
  return readPaymentViews(ctx, paymentView.where("id", "=", anyOf(ids)).orderBy("id"));
}

/** The payments that were taken for an invoice whose id `=` this, or whose credit was applied to one. */
function idsTowards(invoice: string | Expression<string>): Read<{ id: string }> {
  return reads
    .selectFrom("payment_invoices")
    .select("payment_id as id")
    .where("invoice_id", "=", invoice)
    .union(reads.selectFrom("allocations").select("payment_id as id").where("invoice_id", "=", invoice));
}

export function towards(invoice: string | Expression<string>): Condition {
  return sql`payments.id = ${anyFrom(idsTowards(invoice))}`;
}

const BY_INVOICE: LinkedSearch = {
  to: "invoices",
  where: (pattern) => sql`(SELECT bool_or(${parentHasText("invoices", "link.invoice_id", pattern)})
    FROM (SELECT invoice_id FROM payment_invoices WHERE payment_id = payments.id
      UNION SELECT invoice_id FROM allocations WHERE payment_id = payments.id) link)`,
  query: (ids) => idsTowards(anyOf(ids)),
};

export async function listPayments(
  ctx: UserContext,
  input: ListPaymentsInput,
): Promise<Page & { payments: PaymentView[] }> {
  const { customer_id, cashier_id, status, method, currency, invoice_id } = input;
  const found = await foundBySearch(ctx, "payments", input.search, BY_INVOICE);
  const payments = paymentView.where((eb) =>
    allOf([
      eb.and(given({ customer_id, cashier_id, status, method, currency })),
      between("payments.payment_date", input),
      invoice_id && towards(invoice_id),
      ...idsConcerning(input).map((ids) => towards(anyFrom(ids))),
      found,
    ]),
  );
  const { rows, page } = await readPage(ctx, input, payments, { amounts: ["amount"], tally: "payments" });
  return { ...page, payments: rows.map((payment) => presentPayment(ctx, payment)) };
}
