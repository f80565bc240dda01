import type Big from "big.js";
import { big, formatMinor, formatPrice, roundToMinor } from "../../../lib/money";
import { refusal } from "../errors";
import type { RateFinder } from "../exchange-rates/conversion.rules";
import { type AppliedRate, type AppliedTerms, RATE_SOURCES, type TariffTerms } from "./terms.schemas";

export const PRICE_DECIMALS = 10;

type RankedRate = Omit<AppliedRate, "converted_from">;

/** The rates that come before the base price or the general rate. A base price overrules the general size breaks. */
function inOrderOfPrecedence({ rates, customer_rates, base_price }: TariffTerms): RankedRate[] {
  const own = customer_rates.map(
    (rate): RankedRate => ({
      ...rate,
      from_units: "0",
      source: rate.category_id ? "customer_category" : "customer_route",
    }),
  );
  const listed = rates
    .filter(({ category_id }) => category_id || !base_price)
    .map((rate): RankedRate => ({ ...rate, source: rate.category_id ? "tariff_category" : "tariff" }));
  const rank = ({ source }: RankedRate): number => RATE_SOURCES.indexOf(source);
  return [...own, ...listed].sort((a, b) => rank(a) - rank(b) || big(b.from_units).cmp(a.from_units));
}

/** A tariff in the currency of an invoice or quote. A customer's base price replaces its general rate. */
export function applyTerms(
  agreed: TariffTerms,
  currency: string,
  baseCurrency: string,
  rateOf: RateFinder,
): AppliedTerms {
  const { customer_rates, ...terms } = agreed;
  const rateFrom = (from: string): Big => {
    const rate = rateOf(from, currency);
    if (!rate) throw refusal("exchange_rate_missing", { from, to: currency });
    return rate;
  };
  const fee = (amount: string): string =>
    big(amount).eq(0)
      ? "0"
      : formatMinor(roundToMinor(big(amount).times(rateFrom(terms.currency)), currency), currency);
  const converted = (price: string, from = terms.currency): Pick<AppliedRate, "rate" | "converted_from"> => {
    const exchange_rate = rateFrom(from).toFixed();
    return {
      rate: big(price).times(exchange_rate).round(PRICE_DECIMALS).toFixed(),
      converted_from: from === currency ? null : { currency: from, price: formatPrice(price, from), exchange_rate },
    };
  };
  // A route rate leaves the base price no cargo to price, so it must not need an exchange rate.
  const base_price = customer_rates.some(({ category_id }) => !category_id) ? null : terms.base_price;
  return {
    ...terms,
    ...(base_price ? converted(base_price, baseCurrency) : converted(terms.rate)),
    currency,
    base_price,
    rates: inOrderOfPrecedence(agreed).map((each) => ({ ...each, ...converted(each.rate) })),
    surcharges: terms.surcharges.map(({ name, basis, amount }) => {
      if (basis !== "unit")
        return { name, basis, amount: basis === "lot" ? fee(amount) : amount, converted_from: null };
      const { rate, converted_from } = converted(amount);
      return { name, basis, amount: rate, converted_from };
    }),
    documentation_fee: fee(terms.documentation_fee),
    handling_fee: fee(terms.handling_fee),
    value_rate: rateOf(baseCurrency, currency)?.toFixed() ?? null,
  };
}

/** The rate for a category's cargo in a lot of this size. With no category, it is the lot's general rate. */
export function rateFor(terms: AppliedTerms, category_id: string | null, lotUnits: Big): AppliedRate {
  const { rates, rate, converted_from, base_price } = terms;
  const fits = (each: AppliedRate): boolean =>
    (each.category_id ?? category_id) === category_id && lotUnits.gte(each.from_units);
  const source = base_price ? "base_price" : "tariff";
  return rates.find(fits) ?? { category_id: null, from_units: "0", rate, converted_from, source };
}
