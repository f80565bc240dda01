import type { Prisma } from "@tallyship/db/client";
import { big, decimalsOf } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import { PRICE_DECIMALS, type TariffOffer } from "../../billing";
import { isQuoteOf } from "./queries";
import { itemsOf, quoteView } from "./view";
import { contactColumns, saveQuote } from "./write-quote";

/** An erased customer's quotes lose their contact and their link, and can no longer be accepted. */
export async function eraseQuotes(ctx: TenantContext, customer_id: string): Promise<void> {
  const noContact = await contactColumns(ctx, null);
  for (const quote of await ctx.read(quoteView(ctx).where(isQuoteOf(customer_id)))) {
    const withdrawn_at = quote.withdrawn_at ?? (quote.status === "expired" ? null : ctx.now);
    await saveQuote(ctx, quote, { ...noContact, sealed_token: null, withdrawn_at });
  }
  // A removed contact's quotes are deleted with it, so a booking that is now another customer's lets go of its quote.
  const where: Prisma.BookingWhereInput = {
    accepted: { customer_id },
    shipment: { customer_id: { not: customer_id } },
  };
  await ctx.db.booking.updateMany({ where, data: { quote_id: null } });
}

/** For a change of the base currency, in which declared values and a base price are stored. */
export async function convertQuotedValues(ctx: TenantContext, currency: string, rate: string): Promise<void> {
  const converted = (amount: string | null | undefined, decimals: number): string | null =>
    amount ? big(amount).times(rate).round(decimals).toFixed() : null;
  for (const quote of await ctx.read(quoteView(ctx))) {
    const [items, terms] = [itemsOf(quote), quote.terms as TariffOffer];
    if (!terms.base_price && items.every(({ value }) => !value)) continue;
    await saveQuote(ctx, quote, {
      items: items.map((item) => ({ ...item, value: converted(item.value, decimalsOf(currency)) })),
      terms: { ...terms, base_price: converted(terms.base_price, PRICE_DECIMALS) },
    });
  }
}
