import type { Quote as SavedQuote } from "@tallyship/db/client";
import { reads } from "@tallyship/db/reads";
import type { TenantContext, UserContext } from "../../../platform/context";
import { seeingAllCargo } from "../../../platform/tenancy/whole-company";
import { type TariffOffer, tariffOffer } from "../../billing";

type Deal = Pick<SavedQuote, "origin_port" | "destination_port" | "type"> & { customer_id?: string | null };

/** A quote's terms hold for its own ports and type of cargo. Those made for a customer hold for that customer alone. */
export function termsFor(deal: Deal, quote: Deal & Pick<SavedQuote, "terms">): TariffOffer | undefined {
  const holds =
    deal.origin_port === quote.origin_port &&
    deal.destination_port === quote.destination_port &&
    deal.type === quote.type &&
    (!quote.customer_id || deal.customer_id === quote.customer_id);
  return holds ? tariffOffer.parse(quote.terms) : undefined;
}

const acceptedQuotes = reads
  .selectFrom("quotes")
  .innerJoin("bookings", "bookings.quote_id", "quotes.id")
  .select(["origin_port", "destination_port", "type", "customer_id", "terms"]);

/** The terms of the quote that a shipment was booked from, if they hold for what the shipment has become. */
export async function quotedTerms(
  ctx: TenantContext | UserContext,
  shipment: Deal & { id: string },
): Promise<TariffOffer | undefined> {
  const [quote] = await seeingAllCargo(ctx, () => ctx.read(acceptedQuotes.where("shipment_id", "=", shipment.id)));
  return quote && termsFor(shipment, quote);
}
