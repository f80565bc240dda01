import { big, formatMinor, formatPrice } from "../../../lib/money";
import { withoutCredentials } from "./given-values.rules";
import type { RowChange } from "./net-changes.rules";
import type { AuditValue } from "./schemas";

const MINOR_UNITS = /^(amount(_\w+)?|\w+_(amount|fee)|total|discount)$/;
const PRICES = ["tariffs.rate", "customer_rates.rate", "invoice_lines.unit_price"];
const BASE_PRICES = ["customers.base_price", "shipment_items.value"];

export function isNumberField(field: string): boolean {
  return /(_kg|_cm|_cbm|_limit|_percent|_units|_override|_count|rate|quantity)$/.test(field);
}

export const isPortField = (field: string): boolean => /(^|_)port$/.test(field);

/** The ids of records, and the codes of ports, that a stored value stands for. */
export function referencesIn(field: string, stored: string): { ids: string[]; ports: string[] } {
  return {
    ids: field.endsWith("_id") ? [stored] : [],
    ports: field === "ports" ? JSON.parse(stored) : isPortField(field) ? [stored] : [],
  };
}

/** A stored value as the rest of the API would give it. `side` is 0 for the old one, and 1 for the new. */
export function readValue(change: RowChange, field: string, side: 0 | 1, baseCurrency: string): AuditValue | null {
  const { table_name, fields } = change;
  const stored = fields[field]?.[side];
  if (stored == null) return null;

  const column = `${table_name}.${field}`;
  const currencyField = column === "payments.discount" ? "invoice_currency" : "currency";
  const currency = fields[currencyField]?.[side] ?? change.currency ?? baseCurrency;
  // It is a price or a percentage, by its basis.
  if (column === "tariff_surcharges.amount") return { value: big(stored).toFixed() };
  if (MINOR_UNITS.test(field)) return { value: formatMinor(BigInt(stored), currency), currency };
  if (PRICES.includes(column)) return { value: formatPrice(stored, currency), currency };
  if (BASE_PRICES.includes(column)) return { value: formatPrice(stored, baseCurrency), currency: baseCurrency };
  if (isNumberField(field)) return { value: big(stored).toFixed() };
  if (field.endsWith("_at")) return { value: new Date(stored).toISOString() };
  if (field === "url") return { value: withoutCredentials(stored) };
  if (field === "events") return { value: JSON.parse(stored).join(", ") };
  return { value: field === "ports" ? referencesIn(field, stored).ports.join(", ") : stored };
}
