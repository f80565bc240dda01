import { one, type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import { type RawBuilder, sql } from "kysely";
import { toDateColumn } from "../../../lib/calendar";
import type { TenantContext } from "../../../platform/context";
import type { Quote, TariffOffer } from "../../billing";
import { portNamer } from "../../company";
import { customerSummary } from "../../customers";
import { presentStoredPrice } from "../bookings/view";
import type { QuoteItem } from "./input.schemas";
import type { ListedQuoteView } from "./output.schemas";
import { isReachable, type QuoteStatus } from "./rules";

const booking = reads
  .selectFrom("bookings")
  .innerJoin("shipments", "shipments.id", "bookings.shipment_id")
  .select(["shipments.id", "tracking_number", "shipments.status", "confirmed_at"])
  .select(customerSummary("shipments.customer_id").as("customer"))
  .where("bookings.quote_id", "=", sql.ref<string>("quotes.id"));

const customer = reads
  .selectFrom("customers")
  .select(["id", "code", "name", "phone", "language", "archived_at"])
  .where("customers.id", "=", sql.ref<string>("quotes.customer_id"));

const quoteRows = rowsOf("quotes", "tenant_id", "search_text", "token_hash").select([
  one(customer).as("customer"),
  one(booking).as("booking"),
]);

export function statusToday(ctx: TenantContext): RawBuilder<QuoteStatus> {
  return sql`coalesce(outcome_of_quote(quotes.id), CASE WHEN quotes.withdrawn_at IS NOT NULL THEN 'withdrawn'
    WHEN quotes.valid_until < ${toDateColumn(ctx.companyToday)} THEN 'expired' ELSE 'open' END)`;
}

export const quoteView = (ctx: TenantContext) => quoteRows.select(statusToday(ctx).as("status"));
export type QuoteRow = RowOf<ReturnType<typeof quoteView>>;

export type ContactColumns = Pick<QuoteRow, "contact_name" | "contact_phone" | "contact_email">;

export function contactOf(quote: ContactColumns): Record<"name" | "phone" | "email", string | null> | null {
  const { contact_name: name, contact_phone: phone, contact_email: email } = quote;
  return name || phone || email ? { name, phone, email } : null;
}

export type StoredItem = QuoteItem & { category_name: string | null };

export const itemsOf = (quote: Pick<QuoteRow, "items">): StoredItem[] => quote.items as StoredItem[];

export async function quotePresenter(
  ctx: TenantContext,
  quotes: QuoteRow[],
): Promise<(quote: QuoteRow) => ListedQuoteView> {
  const named = await portNamer(ctx, quotes);
  return (quote) => {
    const { items: lines, ...figures } = presentStoredPrice(quote.price as Quote);
    const { basis, kg_per_cbm } = quote.terms as TariffOffer;
    const [items, contact] = [itemsOf(quote), contactOf(quote)];
    return {
      ...quote,
      ...named(quote),
      ...figures,
      lines,
      items,
      contact,
      basis,
      max_kg_per_cbm: basis === "wm" && items.some((item) => !item.weight_kg) ? Number(kg_per_cbm) : null,
      needs_contact: !quote.customer_id && !isReachable(contact),
    };
  };
}
