import { formatMoney, formatPercent } from "@tallyship/i18n/format";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import type { Tariff } from "./schemas";
import { TARIFF_UNIT_LABELS } from "./terms.schemas";
import { spellUnits } from "./working.schemas";

// A tariff's figures in words, for its list, its export and the price list.

type Unit = Pick<Tariff, "currency" | "basis">;

/** "USD 320.00 per CBM" */
export function spellRate(rate: string, { currency, basis }: Unit, locale: Locale): string {
  const unit = TARIFF_UNIT_LABELS[basis]({}, { locale });
  return `${formatMoney(locale, rate, currency)} ${m.tariff_per({ unit }, { locale })}`;
}

/** What cargo with no category is called. */
export function generalCategory(type: Tariff["shipment_type"]): string {
  return type === "cars" ? m.category_general_cars() : m.category_general();
}

/** "From 5 CBM" */
export function spellLotSize(from_units: number, { basis }: Unit, locale: Locale): string {
  return m.rate_from_size({ size: spellUnits(from_units, basis, locale) }, { locale });
}

export function spellSurcharge({ basis, amount }: Tariff["surcharges"][number], unit: Unit, locale: Locale): string {
  if (basis === "unit") return spellRate(amount, unit, locale);
  return basis === "lot" ? formatMoney(locale, amount, unit.currency) : formatPercent(locale, amount, 4);
}

/** Each further rate and each surcharge, as what it is for and its price. */
export function spellExtras(tariff: Tariff, locale: Locale): Record<"rates" | "surcharges", [string, string][]> {
  return {
    rates: tariff.rates.map(({ category_name, category_archived, from_units, rate }) => [
      [
        category_archived ? m.category_archived_name({ name: category_name ?? "" }, { locale }) : category_name,
        from_units > 0 && spellLotSize(from_units, tariff, locale),
      ]
        .filter(Boolean)
        .join(" · "),
      formatMoney(locale, rate, tariff.currency),
    ]),
    surcharges: tariff.surcharges.map((surcharge) => [surcharge.name, spellSurcharge(surcharge, tariff, locale)]),
  };
}
