import "../../../platform/schemas/validation";
import { m } from "@tallyship/i18n/messages";
import { z } from "zod";

export const TARIFF_BASES = ["wm", "cbm", "kg", "piece"] as const;
export type TariffBasis = (typeof TARIFF_BASES)[number];

export const TARIFF_BASIS_LABELS: Record<TariffBasis, () => string> = {
  wm: m.tariff_basis_wm,
  cbm: m.tariff_basis_cbm,
  kg: m.tariff_basis_kg,
  piece: m.tariff_basis_piece,
};

export const TARIFF_UNIT_LABELS: Record<TariffBasis, typeof m.tariff_unit_wm> = {
  wm: m.tariff_unit_wm,
  cbm: m.tariff_unit_cbm,
  kg: m.tariff_unit_kg,
  piece: m.tariff_unit_piece,
};

export const SURCHARGE_BASES = ["unit", "lot", "percent"] as const;
export type SurchargeBasis = (typeof SURCHARGE_BASES)[number];

export const SURCHARGE_BASIS_LABELS: Record<SurchargeBasis, () => string> = {
  unit: m.surcharge_basis_unit,
  lot: m.surcharge_basis_lot,
  percent: m.surcharge_basis_percent,
};

/** Whose rate prices a line, in order of precedence. */
export const RATE_SOURCES = ["customer_category", "tariff_category", "customer_route", "base_price", "tariff"] as const;
export type RateSource = (typeof RATE_SOURCES)[number];

const customerRate = z.object({ category_id: z.string().nullable(), rate: z.string() });
const tariffRate = customerRate.extend({ from_units: z.string() });
const surcharge = z.object({ name: z.string(), basis: z.enum(SURCHARGE_BASES), amount: z.string() });

/** A tariff's figures for one customer, as bookings store them. A list that is left out reads as empty. */
export const tariffTerms = z.object({
  basis: z.enum(TARIFF_BASES),
  currency: z.string(),
  rate: z.string(),
  minimum_units: z.string(),
  kg_per_cbm: z.string(),
  documentation_fee: z.string(),
  handling_fee: z.string(),
  insurance_percent: z.string(),
  /** The customer's own rate, in the base currency. */
  base_price: z.string().nullable(),
  rates: z.array(tariffRate).default([]),
  surcharges: z.array(surcharge).default([]),
  /** The customer's own rates on the tariff's route, in its currency. */
  customer_rates: z.array(customerRate).default([]),
});
export type TariffTerms = z.output<typeof tariffTerms>;

/** What a quote is priced at. */
export const tariffOffer = tariffTerms.extend({
  transit_days: z.int(),
  /** The customer has a rate on this route in another currency or basis than the tariff's. */
  has_unused_rates: z.boolean().default(false),
});
export type TariffOffer = z.output<typeof tariffOffer>;

export const conversion = z.object({ currency: z.string(), price: z.string(), exchange_rate: z.string() });

const appliedRate = tariffRate.extend({ source: z.enum(RATE_SOURCES), converted_from: conversion.nullable() });
export type AppliedRate = z.output<typeof appliedRate>;

/** The same figures in an invoice's currency. `rate` prices the cargo that none of `rates` does. */
export const appliedTerms = tariffTerms.omit({ customer_rates: true }).extend({
  /** The tariff's and the customer's, in order of precedence. */
  rates: z.array(appliedRate).default([]),
  surcharges: z.array(surcharge.extend({ converted_from: conversion.nullable() })).default([]),
  /** Set when the rate was converted. */
  converted_from: conversion.nullable(),
  /** Turns a declared value into the invoice's currency. Null where no rate was stored. */
  value_rate: z.string().nullable(),
});
export type AppliedTerms = z.output<typeof appliedTerms>;
