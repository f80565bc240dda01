import type { CalendarDate } from "../../lib/calendar";
import type { TenantContext } from "../context";
import { nextNumber } from "./counters";

/**
 * Invoices, payments, refunds, credit notes, delivery receipts, tickets, opening balances and quotes.
 * A write that needs several takes them in this order.
 */
export type Series = "INV" | "PAY" | "REF" | "CN" | "DR" | "TKT" | "OB" | "QT";

/**
 * The next numbers of a series, such as INV-2027-00001, without gaps and from 1 again each year.
 * Other callers wait until this transaction ends, and a rollback gives the numbers back.
 */
export async function nextDocumentNumbers(
  ctx: TenantContext,
  series: Series,
  date: CalendarDate,
  count: number,
): Promise<string[]> {
  const name = `${series}-${date.slice(0, 4)}`;
  const last = await nextNumber(ctx, name, count);
  return Array.from({ length: count }, (_, index) => `${name}-${String(last - count + index + 1).padStart(5, "0")}`);
}

export async function nextDocumentNumber(ctx: TenantContext, series: Series, date = ctx.today): Promise<string> {
  const [number] = await nextDocumentNumbers(ctx, series, date, 1);
  return number as string;
}
