import { reads } from "@tallyship/db/reads";
import type { Locale } from "@tallyship/i18n/locales";
import type { UserContext } from "../../../platform/context";
import { findCustomer, quote, quoteAt } from "../../billing";
import { refusal } from "../errors";
import { quotedTerms } from "./quoted-terms";
import type { QuoteInput } from "./schemas";

/** What a booking would cost after a change: at its quote's terms while they hold, and otherwise at today's. */
export async function priceChangedBooking(
  ctx: UserContext,
  input: QuoteInput & { id: string },
  locale: Locale,
): ReturnType<typeof quote> {
  const [shipment] = await ctx.read(reads.selectFrom("shipments").select("customer_id").where("id", "=", input.id));
  if (!shipment) throw refusal("shipment_not_found");
  const customer = await findCustomer(ctx, shipment.customer_id);
  const terms = await quotedTerms(ctx, { ...input, ...shipment });
  return terms ? quoteAt(ctx, terms, input, locale, customer) : quote(ctx, input, locale, customer);
}
