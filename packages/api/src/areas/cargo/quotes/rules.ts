import { formatNumber } from "@tallyship/i18n/format";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { SHIPMENT_TYPE_LABELS, type ShipmentType } from "../../../lib/freight/shipment-types";

/** `cancelled` is a quote that was accepted, and whose booking was then cancelled. */
export const QUOTE_STATUSES = ["open", "won", "expired", "withdrawn", "cancelled"] as const;
export type QuoteStatus = (typeof QUOTE_STATUSES)[number];

export const QUOTE_STATUS_LABELS: Record<QuoteStatus, () => string> = {
  open: m.quotes_status_open,
  won: m.quotes_status_won,
  expired: m.quotes_status_expired,
  withdrawn: m.quotes_status_withdrawn,
  cancelled: m.quotes_status_cancelled,
};

/** Why a quote cannot be accepted, in words for the person who was given it. */
export const CLOSED_NOTICES: Partial<Record<QuoteStatus, typeof m.quotes_notice_expired>> = {
  expired: m.quotes_notice_expired,
  withdrawn: m.quotes_notice_withdrawn,
  cancelled: m.quotes_notice_cancelled,
};

export const DEFAULT_VALID_DAYS = 14;
export const MAX_VALID_DAYS = 365;

export const quotePath = (token: string): `/${string}` => `/quote/${token}`;

interface Contact {
  name?: string | null;
  phone?: string | null;
  email?: string | null;
}

/** A booking needs a name and a way to reach its customer. */
export function isReachable<Known extends Contact>(contact: Known | null): contact is Known & { name: string } {
  return !!contact?.name && !!(contact.phone || contact.email);
}

/** A line with no description goes by its category, or else by the type of cargo. */
export function itemName(
  item: { description?: string | null; category_name?: string | null },
  type: ShipmentType,
  locale: Locale,
): string {
  const typeLabel = SHIPMENT_TYPE_LABELS[type] as typeof m.shipment_type_goods;
  return item.description ?? item.category_name ?? typeLabel({}, { locale });
}

/** One warning is about a customer's other rates, and only the team may read it. */
export const isForProspect = ({ code }: { code: string }): boolean => code !== "customer_rate_unused";

/** What can make the invoice differ from the quote. */
export function priceConditions({ max_kg_per_cbm }: { max_kg_per_cbm: number | null }, locale: Locale): string[] {
  const weight = max_kg_per_cbm && formatNumber(locale, max_kg_per_cbm);
  return [
    m.quotes_condition_measured({}, { locale }),
    ...(weight ? [m.quotes_condition_heavy({ weight }, { locale })] : []),
  ];
}
