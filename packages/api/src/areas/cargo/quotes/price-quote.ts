import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { getLocale } from "@tallyship/i18n/runtime";
import { hasVolume } from "../../../lib/freight/measures";
import type { ShipmentType } from "../../../lib/freight/shipment-types";
import { big, typedAmount } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import type { TenantContext, UserContext } from "../../../platform/context";
import type { Warning } from "../../../platform/schemas/outputs";
import {
  assertCategoriesOffered,
  dearerRatesWarnings,
  loadRates,
  offeredTerms,
  PRICE_DECIMALS,
  type Quote,
  quoteAt,
  quoteOut,
  requireCategories,
  type TariffOffer,
} from "../../billing";
import { assertBranchServes } from "../../company";
import { requireActiveCustomer } from "../../customers";
import type { ItemInput } from "../shipments/input.schemas";
import type { PreviewQuoteInput, QuoteItem } from "./input.schemas";
import { termsFor } from "./quoted-terms";
import { itemName } from "./rules";
import { itemsOf, type QuoteRow, type StoredItem } from "./view";

export interface PricedQuote {
  items: StoredItem[];
  terms: TariffOffer;
  price: Quote;
}

/** As a shipment's lines. A weight of 0 stands for cargo that is not weighed yet. */
export function asShipmentItems(items: StoredItem[], type: ShipmentType, locale: Locale): ItemInput[] {
  return items.map(({ category_name, ...item }) => ({
    ...item,
    description: itemName({ ...item, category_name }, type, locale),
    weight_kg: item.weight_kg ?? "0",
  }));
}

/** The warnings that only the team is given, and that are not stored. */
export function teamWarnings({ items, terms, price }: PricedQuote, type: ShipmentType): Warning[] {
  return dearerRatesWarnings(terms, { type, items: asShipmentItems(items, type, getLocale()) }, price);
}

function assertChargeable(ctx: TenantContext, items: QuoteItem[], { basis }: TariffOffer): void {
  for (const [index, item] of items.entries()) {
    if (item.value) typedAmount(item.value, ctx.tenant.currency, `items.${index}.value`);
    if (item.weight_kg || basis === "piece") continue;
    if (basis === "kg") throw invalidFields({ [`items.${index}.weight_kg`]: m.invalid_quote_weight() });
    if (!hasVolume(item)) throw invalidFields({ [`items.${index}.volume_cbm`]: m.invalid_quote_volume() });
  }
}

/** A base price in another currency becomes the customer's rate on the route, so that no later exchange rate moves it. */
async function inOwnCurrency(ctx: TenantContext, terms: TariffOffer): Promise<TariffOffer> {
  const { base_price, currency, customer_rates } = terms;
  if (!base_price || currency === ctx.tenant.currency || customer_rates.some((own) => !own.category_id)) return terms;
  const rate = (await loadRates(ctx))(ctx.tenant.currency, currency)
    ?.times(big(base_price))
    .round(PRICE_DECIMALS)
    .toFixed();
  return rate
    ? { ...terms, base_price: null, customer_rates: [...customer_rates, { category_id: null, rate }] }
    : terms;
}

/** At today's terms. A correction of `earlier` keeps its terms, unless it is for other ports, cargo type or customer. */
export async function priceQuote(
  ctx: UserContext,
  input: Omit<PreviewQuoteInput, "quote_id">,
  locale: Locale,
  earlier?: QuoteRow,
): Promise<PricedQuote> {
  await assertBranchServes(ctx, input, "origin_port");
  const customer = input.customer_id ? await requireActiveCustomer(ctx, input.customer_id) : undefined;
  const kept = earlier?.customer_id === (customer?.id ?? null) ? termsFor(input, earlier) : undefined;
  const terms = kept ?? (await inOwnCurrency(ctx, await offeredTerms(ctx, input, customer)));
  assertChargeable(ctx, input.items, terms);

  // A line may keep a category that has been archived since.
  const known = earlier ? itemsOf(earlier).map((item) => item.category_id) : [];
  const chosen = input.items.map((item) => (known.includes(item.category_id) ? {} : item));
  const [names] = await Promise.all([
    requireCategories(ctx, input.items, input.type),
    assertCategoriesOffered(ctx, chosen),
  ]);
  const items = input.items.map((item) => ({ ...item, category_name: names.get(item.category_id ?? "") ?? null }));
  const cargo = { ...input, items: asShipmentItems(items, input.type, locale) };
  return { items, terms, price: quoteOut.parse(await quoteAt(ctx, terms, cargo, locale, customer)) };
}
