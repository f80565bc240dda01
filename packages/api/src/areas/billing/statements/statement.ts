import { Prisma } from "@tallyship/db/client";
import { type RowOf, reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { fromDateColumn } from "../../../lib/calendar";
import { unique } from "../../../lib/collections";
import { formatAmounts, formatMinor, sumMinor } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import type { TenantContext } from "../../../platform/context";
import { queryRows } from "../../../platform/transactions/query";
import { OPEN } from "../invoices/filters";
import { PAID_OUTSIDE_BRANCH, sumOf } from "../ledger/expressions";
import { creditOf, type Holding } from "../ledger/ledger";
import { findCustomer } from "../ledger/lock-account";
import { AGE_BANDS, type AgeBand, ageBand } from "./ageing.rules";
import type { Balance, StatementInput, StatementView } from "./schemas";
import { ENTRY_KINDS } from "./schemas";

const dueByDay = reads
  .selectFrom("invoices")
  .select(["currency", "due_date", sumOf("amount_due").as("amount_due")])
  .where(OPEN)
  .groupBy(["currency", "due_date"]);

type Standing = [open: RowOf<typeof dueByDay>[], credits: Holding[]];

function readStanding(ctx: TenantContext, customerId: string): Promise<Standing> {
  return Promise.all([ctx.read(dueByDay.where("customer_id", "=", customerId)), creditOf(ctx, customerId)]);
}

/** A customer's balance today in each currency with a debt or credit. */
export async function balancesOf(ctx: TenantContext, customerId: string): Promise<Balance[]> {
  return balancesFrom(ctx, await readStanding(ctx, customerId));
}

function balancesFrom(ctx: TenantContext, [open, credits]: Standing, alsoIn: string[] = []): Balance[] {
  return unique([...alsoIn, ...[...open, ...credits].map(({ currency }) => currency)])
    .sort()
    .map((currency) => {
      const ageing = Object.fromEntries(AGE_BANDS.map((band) => [band, 0n])) as Record<AgeBand, bigint>;
      for (const invoice of open)
        if (invoice.currency === currency)
          ageing[ageBand(fromDateColumn(invoice.due_date), ctx.companyToday)] += invoice.amount_due;
      const amount_due = sumMinor(Object.values(ageing));
      const credit = sumMinor(credits.filter((held) => held.currency === currency).map(({ amount }) => amount));
      return {
        ...formatAmounts(
          { currency, amount_due, overdue: amount_due - ageing.current, credit, balance: amount_due - credit },
          currency,
        ),
        ageing: formatAmounts(ageing, currency),
      };
    });
}

const entryRow = z.object({
  kind: z.enum(ENTRY_KINDS),
  id: z.string(),
  number: z.string(),
  date: z.date(),
  invoice_id: z.string().nullable(),
  payment_id: z.string().nullable(),
  currency: z.string(),
  amount: z.bigint(),
  paid_currency: z.string(),
  paid_amount: z.bigint(),
});

/** Every document that changed what the customer owes, in the currency of the invoices, oldest first. */
function entriesOf(ctx: TenantContext, customerId: string): Promise<z.output<typeof entryRow>[]> {
  return queryRows(ctx, entryRow)`
    SELECT CASE kind WHEN 'opening_balance' THEN kind ELSE 'invoice' END AS kind,
      id, invoice_number AS number, issue_date AS date, id AS invoice_id, NULL::uuid AS payment_id,
      currency, total AS amount, currency AS paid_currency, total AS paid_amount, issued_at AS at, 1 AS step
    FROM invoices WHERE customer_id = ${customerId}::uuid AND issued_at IS NOT NULL
    UNION ALL
    SELECT 'credit_note', id, credit_note_number, issue_date, invoice_id, NULL, currency, -total, currency, total, created_at, 2
    FROM credit_notes WHERE customer_id = ${customerId}::uuid AND voided_at IS NULL
    UNION ALL
    SELECT CASE method WHEN 'opening_balance' THEN method ELSE 'payment' END,
      id, receipt_number, payment_date, NULL, id, invoice_currency,
      ${Prisma.raw(PAID_OUTSIDE_BRANCH)} - converted_amount, currency, amount, settled_at, 3
    FROM payments WHERE customer_id = ${customerId}::uuid AND status IN ('completed', 'refunded')
    UNION ALL
    SELECT 'refund', r.id, r.refund_number, r.refund_date, NULL, p.id, p.invoice_currency, r.converted_amount, p.currency, r.amount,
      r.created_at, 4
    FROM refunds r JOIN payments p ON p.id = r.payment_id WHERE p.customer_id = ${customerId}::uuid AND r.voided_at IS NULL
    ORDER BY date, at, step, number`;
}

export async function statementOf(
  ctx: TenantContext,
  { id, from = null, to = null }: StatementInput,
): Promise<StatementView> {
  const [customer, history, standing] = await Promise.all([
    findCustomer(ctx, id),
    entriesOf(ctx, id),
    readStanding(ctx, id),
  ]);
  if (from && to && to < from) throw invalidFields({ to: m.invalid_period() });
  const balances = balancesFrom(
    ctx,
    standing,
    history.map(({ currency }) => currency),
  );

  const currencies = balances.map((today) => {
    const { currency } = today;
    const own = history.filter((entry) => entry.currency === currency && (!to || fromDateColumn(entry.date) <= to));
    const earlier = own.filter((entry) => from && fromDateColumn(entry.date) < from);
    const opening_balance = sumMinor(earlier.map(({ amount }) => amount));
    let balance = opening_balance;
    const entries = own.slice(earlier.length).map(({ paid_currency, paid_amount, ...entry }) => {
      balance += entry.amount;
      const handed_over =
        paid_currency === currency
          ? null
          : { currency: paid_currency, amount: formatMinor(paid_amount, paid_currency) };
      return { ...formatAmounts({ ...entry, balance }, currency), handed_over };
    });
    return { ...today, entries, ...formatAmounts({ opening_balance, closing_balance: balance }, currency) };
  });
  return { customer_id: id, customer, from, to, currencies };
}
