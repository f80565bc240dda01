import type { Customer } from "@tallyship/db/client";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import type { ShipmentType } from "../../../lib/freight/shipment-types";
import { formatAmounts } from "../../../lib/money";
import { AppError } from "../../../lib/refusals";
import { isTeamRole } from "../../../platform/access/role.rules";
import { keyOf, type TenantContext, type UserContext } from "../../../platform/context";
import type { Warning } from "../../../platform/schemas/outputs";
import { type Journey, requireJourney } from "../../company";
import { assertCategoriesOffered, requireCategories } from "../categories/choose";
import { refusal } from "../errors";
import { loadRates } from "../exchange-rates/exchange-rates";
import { linesFor, subtotalOf } from "../invoices/draft";
import { presentLine } from "../invoices/view";
import { applyTerms } from "./apply-terms";
import { dearerRatesWarnings } from "./dearer-rates";
import { type Carriage, ratesOfCustomers, sameScope, sameUnit, tariffFor, tariffsTo, termsOf } from "./find-tariff";
import { lacksDimensions } from "./freight";
import { type Cargo, priceCargo } from "./pricing";
import { type Quote, type QuoteView, quoteOut } from "./schemas";
import { type TariffOffer, type TariffTerms, tariffTerms } from "./terms.schemas";
import type { Working } from "./working.schemas";

export interface QuotedCargo extends Journey {
  type: ShipmentType;
  insured: boolean;
  items: Omit<Cargo, "pieces" | "type" | "insured">[];
}

/** Today's terms on an active route. With a customer, they include that customer's own rates. */
export async function offeredTerms(ctx: TenantContext, carriage: Carriage, customer?: Customer): Promise<TariffOffer> {
  const [{ origin, destination }, tariffs, ownRates] = await Promise.all([
    requireJourney(ctx, carriage),
    tariffsTo(ctx, [carriage.destination_port]),
    ratesOfCustomers(ctx, customer ? [customer.id] : []),
  ]);
  const onOffer = tariffs.filter(({ route }) => route.active);
  const tariff = tariffFor(onOffer, carriage, ctx.companyToday);
  if (!tariff) throw refusal("no_tariff", { origin: origin.name, destination: destination.name });
  return {
    ...termsOf(tariff, customer, ownRates),
    transit_days: tariff.route.transit_days,
    has_unused_rates: ownRates.some((own) => sameScope(own, tariff) && !sameUnit(own, tariff)),
  };
}

/** Prices cargo by the same code as its invoice will. An offer that is still being read shares the round trip. */
export async function quoteAt(
  ctx: TenantContext,
  offered: TariffOffer | Promise<TariffOffer>,
  { type, insured, items }: Omit<QuotedCargo, keyof Journey>,
  locale: Locale,
  customer?: Pick<Customer, "tax_exempt">,
): Promise<QuoteView> {
  const [offer, rateOf, names] = await Promise.all([offered, loadRates(ctx), requireCategories(ctx, items, type)]);
  const { currency } = offer;
  const terms = applyTerms(offer, currency, ctx.tenant.currency, rateOf);
  const cargo = items.map((item) => ({
    ...item,
    ...{ pieces: item.quantity, category_name: names.get(item.category_id ?? ""), type, insured, terms },
  }));
  const charges = priceCargo(cargo, ctx.tenant.currency);
  const sumOf = (kind: Working["kind"]): bigint =>
    subtotalOf(
      charges.filter(({ working }) => working.kind === kind),
      currency,
    );

  const warnings: Warning[] = [];
  if (lacksDimensions(cargo, terms)) warnings.push({ code: "priced_by_weight", message: m.warning_quote_by_weight() });
  if (insured && cargo.some(({ value }) => !value))
    warnings.push({ code: "insured_without_value", message: m.warning_insured_without_value() });
  if (offer.has_unused_rates)
    warnings.push({ code: "customer_rate_unused", message: m.warning_customer_rate_unused() });

  const amounts = {
    base_shipping: sumOf("freight"),
    surcharges: sumOf("surcharge"),
    insurance: sumOf("insurance"),
    handling: sumOf("handling"),
    documentation: sumOf("documentation"),
    total: subtotalOf(charges, currency),
  };
  return {
    currency,
    ...formatAmounts(amounts, currency),
    tax_rate: customer?.tax_exempt ? 0 : ctx.tenant.default_tax_rate,
    estimated_delivery_days: offer.transit_days,
    items: linesFor(charges, locale).map((line) => presentLine(line, currency)),
    warnings,
  };
}

/** Prices new cargo at today's terms. */
export async function quote(
  ctx: TenantContext | UserContext,
  input: QuotedCargo,
  locale: Locale,
  customer?: Customer,
): Promise<QuoteView> {
  const offer = offeredTerms(ctx, input, customer);
  const [view] = await Promise.all([
    quoteAt(ctx, offer, input, locale, customer),
    assertCategoriesOffered(ctx, input.items),
  ]);
  if (!("user" in ctx && isTeamRole(ctx.user.role))) return view;
  return { ...view, warnings: [...view.warnings, ...dearerRatesWarnings(await offer, input, view)] };
}

async function storeTerms(ctx: TenantContext, shipment_id: string, terms: TariffTerms | undefined): Promise<void> {
  await ctx.db.bookedRate.deleteMany({ where: { shipment_id } });
  if (terms) await ctx.db.bookedRate.createMany({ data: { shipment_id, terms: tariffTerms.parse(terms) } });
}

/** Freezes today's tariff terms for a booked shipment, replacing any earlier ones. Its invoice will use them. */
export async function freezeRate(ctx: TenantContext, shipment_id: string): Promise<void> {
  const { customer, ...shipment } = await ctx.db.shipment.findUniqueOrThrow({
    where: keyOf(ctx, shipment_id),
    include: { customer: true },
  });
  const [tariffs, ownRates] = await Promise.all([
    tariffsTo(ctx, [shipment.destination_port]),
    ratesOfCustomers(ctx, [customer.id]),
  ]);
  const tariff = tariffFor(tariffs, shipment, ctx.companyToday);
  await storeTerms(ctx, shipment_id, tariff && termsOf(tariff, customer, ownRates));
}

/**
 * Freezes the `agreed` terms for a shipment, or else today's, and quotes its cargo at them. Null where a tariff or an
 * exchange rate is missing.
 */
export async function freezeQuote(
  ctx: TenantContext,
  shipment_id: string,
  agreed?: TariffOffer,
): Promise<Quote | null> {
  await (agreed ? storeTerms(ctx, shipment_id, agreed) : freezeRate(ctx, shipment_id));
  const { customer, ...shipment } = await ctx.db.shipment.findUniqueOrThrow({
    where: keyOf(ctx, shipment_id),
    include: { customer: true, items: { orderBy: { position: "asc" } } },
  });
  try {
    const offer = agreed ?? offeredTerms(ctx, shipment, customer);
    return quoteOut.parse(await quoteAt(ctx, offer, shipment, customer.language, customer));
  } catch (error) {
    if (error instanceof AppError && ["no_tariff", "exchange_rate_missing"].includes(error.code)) return null;
    throw error;
  }
}
