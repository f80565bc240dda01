import { formatDate, formatDay, formatPercent } from "@tallyship/i18n/format";
import { LOCALES, type Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { withLocale } from "@tallyship/i18n/request-locale";
import { isolate } from "@tallyship/pdf/bidi";
import type { QuoteProps } from "@tallyship/pdf/props/billing";
import type { TenantContext } from "../../../platform/context";
import type { PreparedDocument } from "../../../platform/documents/prepared-document";
import { chargesOf } from "../../billing";
import { currentSeller, portName, prepare, sellerParty } from "../../company";
import { type OfferedQuote, offeredQuoteOut } from "./output.schemas";
import { CLOSED_NOTICES, isForProspect, itemName, priceConditions, quotePath } from "./rules";
import { type QuoteRow, quotePresenter } from "./view";

type Line = OfferedQuote["lines"][number];

/** Cargo with no description was named after its type, in the language of whoever made the quote. */
function inLanguage(line: Line, locale: Locale): Line {
  const { working } = line;
  if (working?.kind !== "freight") return line;
  const typeName = (language: Locale): string => itemName({}, working.shipment_type, language);
  const cargo = working.cargo.map((each) =>
    LOCALES.map(typeName).includes(each.description) ? { ...each, description: typeName(locale) } : each,
  );
  return { ...line, working: { ...working, cargo } };
}

/** It may be forwarded, so it gives the customer's name and none of their other details. */
export async function prepareQuote(
  ctx: TenantContext,
  row: QuoteRow,
  token: string | null,
  locale: Locale,
): Promise<PreparedDocument> {
  const [present, seller] = await Promise.all([quotePresenter(ctx, [row]), currentSeller(ctx)]);
  const quote = offeredQuoteOut.parse(withLocale(locale, () => present(row)));
  const { quote_number, currency, total, tax_rate, status } = quote;
  const options = { locale };
  const items = quote.lines.map((line) => ({ ...inLanguage(line, locale), tax_rate }));
  const warnings = quote.warnings.filter(isForProspect).map(({ message }) => message);
  const taxNote = m.quote_before_tax({ percent: isolate(formatPercent(locale, tax_rate, 4)) }, options);
  const props: QuoteProps = {
    locale,
    issuer: sellerParty(seller, locale),
    ...chargesOf({ currency, items, subtotal: total, discount: "0", taxes: [], total }, locale),
    number: quote_number,
    name: row.customer?.name ?? row.contact_name,
    origin: portName(locale, quote.origin),
    destination: portName(locale, quote.destination),
    issueDate: formatDay(locale, quote.created_at, ctx.tenant.timezone),
    validUntil: formatDate(locale, quote.valid_until),
    transit: m.count_days({ count: quote.estimated_delivery_days }, options),
    trackingNumber: status === "won" ? row.booking?.tracking_number : undefined,
    caution: CLOSED_NOTICES[status]?.({}, options),
    notes: [...(tax_rate > 0 ? [taxNote] : []), ...priceConditions(quote, locale), ...warnings].join("\n"),
    acceptUrl: token && status === "open" ? ctx.link(quotePath(token)) : undefined,
    conditions: seller.terms,
  };
  return prepare(ctx, quote_number, { document: "quote", props });
}
