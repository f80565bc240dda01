import { formatMoney } from "@tallyship/i18n/format";
import { m } from "@tallyship/i18n/messages";
import { getLocale } from "@tallyship/i18n/runtime";
import { big, formatMinor, roundToMinor } from "../../../lib/money";
import type { Warning } from "../../../platform/schemas/outputs";
import { subtotalOf } from "../invoices/draft";
import { applyTerms } from "./apply-terms";
import { type Cargo, priceCargo } from "./pricing";
import type { QuoteView } from "./schemas";
import type { TariffTerms } from "./terms.schemas";

/**
 * Warns when a customer's own rates cost them more than the tariff alone, as they can at a size break. It is for the
 * team only, so it is never stored with a price, which the customer can read.
 */
export function dearerRatesWarnings(
  agreed: TariffTerms,
  { type, items }: Pick<Cargo, "type"> & { items: Omit<Cargo, "pieces" | "type" | "insured">[] },
  { currency, total, insurance }: Pick<QuoteView, "currency" | "total" | "insurance">,
): Warning[] {
  if (!agreed.base_price && agreed.customer_rates.length === 0) return [];
  // Insurance is the same at any rate. Without it and the base price, nothing needs an exchange rate.
  const terms = applyTerms({ ...agreed, base_price: null, customer_rates: [] }, currency, currency, () => big(1));
  const cargo = items.map((item) => ({ ...item, pieces: item.quantity, type, insured: false, terms }));
  const listed = subtotalOf(priceCargo(cargo, currency), currency) + roundToMinor(insurance, currency);
  if (listed >= roundToMinor(total, currency)) return [];
  const amount = formatMoney(getLocale(), formatMinor(listed, currency), currency);
  return [{ code: "tariff_cheaper", message: m.warning_tariff_cheaper({ amount }) }];
}
