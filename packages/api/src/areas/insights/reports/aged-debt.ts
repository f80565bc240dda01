import { z } from "zod";
import { groupBy, unique } from "../../../lib/collections";
import { formatAmounts, sumMinor } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import { dayOut } from "../../../platform/schemas/outputs";
import { queryRows } from "../../../platform/transactions/query";
import { AGE_BANDS, type AgeBand, ageBand } from "../../billing/browser";
import { byCurrency } from "./by-currency";
import type { AgedDebtReport } from "./schemas";

const debtRow = z.object({
  customer_id: z.string(),
  customer_name: z.string(),
  customer_code: z.string(),
  currency: z.string(),
  due_date: dayOut,
  amount: z.string().transform(BigInt),
});
type Debt = z.output<typeof debtRow> & { band: AgeBand };

type Aged = Pick<AgedDebtReport["currencies"][number], "amount_due" | "overdue" | "ageing">;

function age(debts: Debt[], currency: string): Aged {
  const ageing = Object.fromEntries(AGE_BANDS.map((band) => [band, 0n])) as Record<AgeBand, bigint>;
  for (const { band, amount } of debts) ageing[band] += amount;
  const amount_due = sumMinor(Object.values(ageing));
  return {
    ...formatAmounts({ amount_due, overdue: amount_due - ageing.current }, currency),
    ageing: formatAmounts(ageing, currency),
  };
}

/** What is owed today, whenever it was invoiced. */
export async function agedDebtReport(ctx: TenantContext): Promise<AgedDebtReport> {
  // The condition is that of the index `invoices_owed_by_customer`, and must stay free of parameters to use it.
  const rows = await queryRows(ctx, debtRow)`
    SELECT debt.*, c.name AS customer_name, c.code AS customer_code
    FROM (
      SELECT customer_id, currency, to_char(due_date, 'YYYY-MM-DD') AS due_date, sum(amount_due)::text AS amount
      FROM invoices WHERE issued_at IS NOT NULL AND cancelled_at IS NULL AND amount_due > 0
      GROUP BY 1, 2, invoices.due_date
    ) debt JOIN customers c ON c.id = debt.customer_id
    ORDER BY c.name, c.id`;
  const days = unique(rows.map(({ due_date }) => due_date));
  const bands = new Map(days.map((day) => [day, ageBand(day, ctx.companyToday)]));
  const debts = rows.map((row) => Object.assign(row, { band: bands.get(row.due_date) as AgeBand }));

  const currencies = byCurrency(ctx, debts).map(([currency, all]) => ({
    currency,
    ...age(all, currency),
    customers: [...groupBy(all, (debt) => debt.customer_id).values()]
      .map((own) => ({ own, due: sumMinor(own.map(({ amount }) => amount)) }))
      .sort((a, b) => Number(b.due - a.due))
      .map(({ own }) => Object.assign(age(own, currency), own[0])),
  }));
  return { date: ctx.companyToday, currencies };
}
