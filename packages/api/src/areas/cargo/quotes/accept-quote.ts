import { isDeepStrictEqual } from "node:util";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { invalidFields } from "../../../lib/refusals";
import { assertVersion } from "../../../platform/access/guards";
import type { TenantContext, UserContext } from "../../../platform/context";
import { type Quote, tariffOffer } from "../../billing";
import { createContact, requireActiveCustomer } from "../../customers";
import { bookShipment } from "../bookings/book-shipment";
import type { BookingSource } from "../bookings/rules";
import { refusal } from "../errors";
import type { AcceptQuoteInput } from "./input.schemas";
import { asShipmentItems } from "./price-quote";
import { lockQuote } from "./queries";
import { isReachable } from "./rules";
import { contactOf, itemsOf, type QuoteRow } from "./view";
import { assertOpen, contactColumns, saveQuote } from "./write-quote";

interface Acceptance extends Pick<AcceptQuoteInput, "customer_id" | "contact"> {
  source: BookingSource;
  locale: Locale;
}

/** A prospect becomes a contact only now. Their name stays on the quote, where a search finds it. */
async function customerFor(ctx: TenantContext, quote: QuoteRow, acceptance: Acceptance): Promise<string> {
  const { customer_id, locale } = acceptance;
  if (quote.customer_id) {
    if (customer_id && customer_id !== quote.customer_id)
      throw invalidFields({ customer_id: m.invalid_quote_other_customer() });
    return quote.customer_id;
  }
  if (customer_id) {
    const { name } = await requireActiveCustomer(ctx, customer_id);
    await saveQuote(ctx, quote, { contact_name: quote.contact_name ?? name });
    return customer_id;
  }
  const contact = acceptance.contact ?? contactOf(quote);
  if (!isReachable(contact)) throw invalidFields({ contact: m.invalid_contact_required() });
  await saveQuote(ctx, quote, await contactColumns(ctx, contact));
  return createContact(ctx, { ...contact, language: locale });
}

/** Books an open quote at its own prices, and returns the customer's id. `quote` is the locked row. */
export async function bookQuote(ctx: TenantContext, quote: QuoteRow, acceptance: Acceptance): Promise<string> {
  const { id, quote_number, origin_port, destination_port, type, insured } = quote;
  const customer_id = await customerFor(ctx, quote, acceptance);
  const items = asShipmentItems(itemsOf(quote), type, quote.customer?.language ?? acceptance.locale);
  const accepted = { id, quote_number, terms: tariffOffer.parse(quote.terms), price: quote.price as Quote };
  await bookShipment(
    ctx,
    { customer_id, origin_port, destination_port, type, insured, items },
    { source: acceptance.source, accepted },
  );
  return customer_id;
}

/** Accepting a won quote saves nothing, so it succeeds only with the details that the quote was booked with. */
export async function assertRepeated(
  ctx: TenantContext,
  quote: QuoteRow,
  { customer_id, contact }: Pick<Acceptance, "customer_id" | "contact">,
): Promise<void> {
  if (customer_id) {
    if (quote.booking && quote.booking.customer?.id !== customer_id) throw refusal("quote_already_accepted");
  } else if (contact && !quote.customer_id) {
    const sent = contactOf(await contactColumns(ctx, contact));
    if (!isDeepStrictEqual(sent, contactOf(quote))) throw refusal("quote_already_accepted");
  }
}

/** For the team, whose booking needs no confirmation. Accepting it again changes nothing. */
export async function acceptQuote(ctx: UserContext, input: AcceptQuoteInput, locale: Locale): Promise<void> {
  const quote = await lockQuote(ctx, input.id);
  if (quote.status === "won") return assertRepeated(ctx, quote, input);
  assertOpen(quote);
  assertVersion(quote, input.version);
  await bookQuote(ctx, quote, { ...input, source: "staff", locale });
}
