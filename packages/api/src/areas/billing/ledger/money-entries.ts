import { Prisma } from "@tallyship/db/client";
import { z } from "zod";
import { addDays, type CalendarDate, toDateColumn } from "../../../lib/calendar";
import type { TenantContext } from "../../../platform/context";
import { queryRows } from "../../../platform/transactions/query";
import { PAID_OUTSIDE_BRANCH } from "./expressions";
import type { MoneyFigure } from "./schemas";

// "Invoiced" and "Collected" are defined here, and every dashboard tile, report and export adds up these entries. The
// database keeps running all-time totals of the same entries, and a test checks that the two agree.

export interface Scope {
  from?: CalendarDate | null;
  to?: CalendarDate | null;
  customer_id?: string | null;
  /** Limits the entries to these invoices, and payments to the part allocated to them. */
  invoice_ids?: string[];
}

const { sql, raw, empty } = Prisma;

function within({ from, to, customer_id }: Scope, dateColumn: string, customerColumn = "customer_id"): Prisma.Sql {
  return sql`${from ? sql`AND ${raw(dateColumn)} >= ${from}::date` : empty}
    ${to ? sql`AND ${raw(dateColumn)} <= ${to}::date` : empty}
    ${customer_id ? sql`AND ${raw(customerColumn)} = ${customer_id}::uuid` : empty}`;
}

/**
 * Invoices less credit notes. A credit note is dated the day it is created, so the `created_at` bounds only serve an
 * index.
 */
function invoiced(scope: Scope): Prisma.Sql {
  const { from, to, invoice_ids } = scope;
  const among = (column: string): Prisma.Sql =>
    invoice_ids ? sql`AND ${raw(column)} = ANY(${invoice_ids}::uuid[])` : empty;
  return sql`
    SELECT 'invoice' AS kind, id, id AS record_id, invoice_number AS number, issue_date AS date, customer_id,
      currency, total AS amount, issued_at AS at
    FROM invoices WHERE issued_at IS NOT NULL AND kind <> 'opening_balance' ${within(scope, "issue_date")} ${among("id")}
    UNION ALL
    SELECT 'credit_note', id, id, credit_note_number, issue_date, customer_id, currency, -total, created_at
    FROM credit_notes WHERE voided_at IS NULL ${within(scope, "issue_date")} ${among("invoice_id")}
      AND (SELECT kind FROM invoices WHERE invoices.id = invoice_id) IS DISTINCT FROM 'opening_balance'
      ${from ? sql`AND created_at >= ${toDateColumn(addDays(from, -1))}` : empty}
      ${to ? sql`AND created_at <= ${toDateColumn(addDays(to, 2))}` : empty}`;
}

/** Payments less refunds. A fully refunded payment is included, and its refund cancels it out. */
function collected(scope: Scope): Prisma.Sql {
  const payments = (amount: Prisma.Sql): Prisma.Sql => sql`
    SELECT 'payment' AS kind, id, id AS record_id, receipt_number AS number, payment_date AS date, customer_id,
      invoice_currency AS currency, ${amount} AS amount, created_at AS at
    FROM payments WHERE status IN ('completed', 'refunded') AND method <> 'opening_balance'
      ${within(scope, "payment_date")}`;
  if (scope.invoice_ids) {
    const onInvoices = sql`FROM allocations WHERE invoice_id = ANY(${scope.invoice_ids}::uuid[])`;
    return sql`${payments(sql`(SELECT sum(amount) ${onInvoices} AND payment_id = payments.id)`)}
      AND id = ANY(ARRAY(SELECT payment_id ${onInvoices}))`;
  }
  return sql`${payments(sql`converted_amount - ${raw(PAID_OUTSIDE_BRANCH)}`)}
    UNION ALL
    SELECT 'refund', r.id, p.id, r.refund_number, r.refund_date, p.customer_id, p.invoice_currency,
      -r.converted_amount, r.created_at
    FROM refunds r JOIN payments p ON p.id = r.payment_id
    WHERE r.voided_at IS NULL ${within(scope, "r.refund_date", "p.customer_id")}`;
}

/** Signed amounts in the invoices' currency. Opening balances are left out, since they count in the previous books. */
export function entriesOf(figure: MoneyFigure, scope: Scope): Prisma.Sql {
  return figure === "invoiced" ? invoiced(scope) : collected(scope);
}

/** A sum of minor units is read as text, because it can exceed 64 bits. */
const minorSum = z.string().transform(BigInt);
const figuresRow = z.object({ currency: z.string(), invoiced: minorSum, credited: minorSum, collected: minorSum });
export type Figures = z.output<typeof figuresRow>;

/** One row for each currency that has an entry. */
export function figuresOf(ctx: TenantContext, scope: Scope): Promise<Figures[]> {
  return queryRows(ctx, figuresRow)`
    SELECT currency,
      coalesce(sum(amount) FILTER (WHERE kind IN ('invoice', 'credit_note')), 0)::text AS invoiced,
      coalesce(-sum(amount) FILTER (WHERE kind = 'credit_note'), 0)::text AS credited,
      coalesce(sum(amount) FILTER (WHERE kind IN ('payment', 'refund')), 0)::text AS collected
    FROM ((${invoiced(scope)}) UNION ALL (${collected(scope)})) entry GROUP BY 1 ORDER BY 1`;
}
