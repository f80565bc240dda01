import "../../../platform/schemas/validation";
import { formatMoney, formatNumber, formatPercent } from "@tallyship/i18n/format";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import { big, decimalsOf, formatPrice } from "../../../lib/money";
import { conversion, RATE_SOURCES, SURCHARGE_BASES, TARIFF_BASES } from "./terms.schemas";

const side = z.number().nullable();

const freight = z.object({
  kind: z.literal("freight"),
  shipment_type: z.enum(SHIPMENT_TYPES),
  basis: z.enum(TARIFF_BASES),
  unit: z.enum(["cbm", "tonne", "wm", "kg", "piece"]).meta({ description: "What the quantity counts" }),
  category: z.object({ id: z.string(), name: z.string() }).optional(),
  cargo: z.array(
    z.object({
      tracking_number: z.string().nullable(),
      description: z.string(),
      piece_count: z.int(),
      weight_kg: z.number(),
      length_cm: side,
      width_cm: side,
      height_cm: side,
      volume_cbm: z.number().optional().meta({ description: "Of cargo that is known only by volume" }),
    }),
  ),
  volume_cbm: z.number(),
  weight_kg: z.number(),
  units: z.number().meta({ description: "Of this cargo and what is billed with it, rounded up, at least the minimum" }),
  units_billed_before: z.number().meta({ description: "The line's quantity is `units` less this" }),
  minimum_applied: z.boolean(),
  shortfall: z
    .object({ units: z.number(), minimum_units: z.number() })
    .optional()
    .meta({ description: "What a lot with categories lacks of its minimum. It is part of `units`" }),
  dimensions_missing: z.boolean(),
  rate_source: z.enum(RATE_SOURCES).optional().meta({ description: "Whose rate it is" }),
  size_break: z
    .object({ from_units: z.number(), lot_units: z.number() })
    .optional()
    .meta({ description: "The size from which the rate holds, and the size of the whole lot" }),
  base_price_applied: z.boolean(),
  converted_from: conversion.nullable(),
});
export type FreightWorking = z.output<typeof freight>;

const insurance = z.object({
  kind: z.literal("insurance"),
  insured_value: z.string(),
  value_billed_before: z.string().nullable(),
  percent: z.number(),
});

const surcharge = z.object({
  kind: z.literal("surcharge"),
  name: z.string(),
  basis: z.enum(SURCHARGE_BASES),
  unit: z.enum(TARIFF_BASES).optional().meta({ description: "With basis `unit`: what the quantity counts" }),
  converted_from: conversion.nullish(),
  percent: z.number().optional(),
  freight: z.string().optional().meta({ description: "With basis `percent`: the amount that it is taken of" }),
});
type SurchargeWorking = z.output<typeof surcharge>;

const fee = z.object({ kind: z.enum(["handling", "documentation"]) });
const chargeWorking = z.discriminatedUnion("kind", [freight, surcharge, insurance, fee]);
export type ChargeWorking = z.output<typeof chargeWorking>;

const difference = z.object({
  kind: z.literal("difference"),
  invoice_number: z.string().meta({ description: "The invoice that bills this cargo" }),
  owed: z.string().meta({ description: "What the cargo now comes to at the agreed price, with tax" }),
  billed: z.string().meta({ description: "What stood billed for it, with tax" }),
  allowed: z
    .string()
    .optional()
    .meta({ description: "The discounts and credits that come off those charges, before tax" }),
  charges: z
    .array(z.object({ quantity: z.number(), unit_price: z.string(), working: chargeWorking }))
    .meta({ description: "The tariff's charges for the cargo as it now is" }),
});

/** How a priced line was calculated. It holds figures and no text, so it can be shown in any language. */
export const workingOut = z
  .discriminatedUnion("kind", [freight, surcharge, insurance, fee, difference])
  .meta({ id: "Working" });
export type Working = z.output<typeof workingOut>;

const UNIT_LABELS = {
  cbm: m.working_unit_cbm,
  tonne: m.working_unit_tonne,
  wm: m.working_unit_wm,
  kg: m.working_unit_kg,
  piece: m.working_unit_piece,
};

/** "1.99 CBM" */
export function spellUnits(count: number | string, unit: FreightWorking["unit"], locale: Locale): string {
  return UNIT_LABELS[unit]({ units: formatNumber(locale, count) }, { locale });
}

/** What a priced line is for: "Sea freight". */
export function chargeName(working: Working, locale: Locale): string {
  if (working.kind === "difference") return m.charge_difference(working, { locale });
  if (working.kind === "surcharge") return working.name;
  if (working.kind === "freight") {
    const name = (working.shipment_type === "cars" ? m.charge_vehicles : m.charge_freight)({}, { locale });
    const detail = working.cargo.length === 0 ? m.charge_shortfall({}, { locale }) : working.category?.name;
    return detail ? `${name} · ${detail}` : name;
  }
  const names = { insurance: m.charge_insurance, handling: m.charge_handling, documentation: m.charge_documentation };
  return names[working.kind]({}, { locale });
}

const CONVERTED_PRICE_DIGITS = 6;

/** A converted rate is calculated with ten decimals. It is shown rounded, beside the original price. */
export function shownPrice(
  { working, unit_price }: { working: Working | null; unit_price: string },
  currency: string,
): string {
  if (!working || !("converted_from" in working) || !working.converted_from) return unit_price;
  const price = big(unit_price);
  return formatPrice(price.round(Math.max(decimalsOf(currency), CONVERTED_PRICE_DIGITS - 1 - price.e)), currency);
}

type Phrase = string | false | null | undefined;

function describeConversion({ converted_from: from }: FreightWorking | SurchargeWorking, locale: Locale): Phrase {
  if (!from) return undefined;
  const price = formatMoney(locale, from.price, from.currency);
  return m.working_converted({ price, rate: formatNumber(locale, from.exchange_rate, 8) }, { locale });
}

function describeSource({ rate_source, base_price_applied, category }: FreightWorking, locale: Locale): Phrase {
  const sources = {
    customer_category: m.working_customer_category,
    tariff_category: m.working_tariff_category,
    customer_route: m.working_customer_route,
    base_price: m.working_base_price,
    tariff: category && m.working_general_rate,
  };
  return sources[rate_source ?? (base_price_applied ? "base_price" : "tariff")]?.({}, { locale });
}

function describeFreight(working: FreightWorking, locale: Locale): Phrase[] {
  const options = { locale };
  const units = (count: number): string => spellUnits(count, working.unit, locale);
  const lotUnits = (count: number): string => spellUnits(count, working.basis, locale);
  const { shortfall, size_break } = working;
  const weight = formatNumber(locale, working.weight_kg);
  // Only an invoice names its cargo's shipments. A quote or a booking prices what the customer says they have.
  const describeSize = working.cargo.some((each) => each.tracking_number) ? m.working_measured : m.working_declared;
  return [
    working.basis !== "piece" &&
      working.cargo.length > 0 &&
      !working.dimensions_missing &&
      describeSize({ volume: formatNumber(locale, working.volume_cbm, 4), weight }, options),
    working.dimensions_missing && m.working_no_dimensions({ weight }, options),
    shortfall
      ? m.working_shortfall({ units: units(shortfall.units), minimum: units(shortfall.minimum_units) }, options)
      : working.minimum_applied && m.working_minimum({ units: units(working.units) }, options),
    working.units_billed_before > 0 &&
      m.working_billed_before({ units: units(working.units), before: units(working.units_billed_before) }, options),
    describeSource(working, locale),
    size_break &&
      m.working_size_break({ from: lotUnits(size_break.from_units), lot: lotUnits(size_break.lot_units) }, options),
    describeConversion(working, locale),
  ];
}

/** A line's working as short phrases: first "1.99 CBM × USD 320.00", then whatever else decided it. */
export function describeWorking(
  { working, quantity, unit_price }: { working: Working | null; quantity: number; unit_price: string },
  currency: string,
  locale: Locale,
): string[] {
  const options = { locale };
  const money = (amount: string): string => formatMoney(locale, amount, currency);
  const product = (unit: FreightWorking["unit"]): string =>
    `${spellUnits(quantity, unit, locale)} × ${money(shownPrice({ working, unit_price }, currency))}`;
  const share = (percent: number, value: string): string =>
    m.working_insurance({ percent: formatPercent(locale, percent, 4), value: money(value) }, options);

  function phrases(): Phrase[] {
    switch (working?.kind) {
      case "freight":
        return [product(working.unit), ...describeFreight(working, locale)];
      case "surcharge":
        if (working.unit) return [product(working.unit), describeConversion(working, locale)];
        return [working.freight ? share(working.percent ?? 0, working.freight) : m.working_once_a_lot({}, options)];
      case "insurance": {
        const { percent, insured_value, value_billed_before: before } = working;
        return [share(percent, insured_value), before && m.working_insured_before({ value: money(before) }, options)];
      }
      case "difference":
        return [m.working_difference({ owed: money(working.owed), billed: money(working.billed) }, options)];
      default:
        return [];
    }
  }
  return phrases().filter((phrase) => typeof phrase === "string");
}
