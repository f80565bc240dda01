import type { RecordKind } from "@tallyship/api/areas/insights/audit/schemas";
import { m } from "@tallyship/i18n/messages";

interface KindWords {
  label(): string;
  /** The record's name as the object of a sentence. */
  phrase(words: { name: string }): string;
}

export const KINDS: Record<RecordKind, KindWords> = {
  shipment: { label: m.ticket_shipment, phrase: m.audit_the_shipment },
  container: { label: m.label_container, phrase: m.audit_the_container },
  customer: { label: m.label_customer, phrase: m.audit_the_customer },
  invoice: { label: m.pdf_invoice, phrase: m.audit_the_invoice },
  payment: { label: m.audit_payment, phrase: m.audit_the_payment },
  receipt: { label: m.audit_receipt, phrase: m.audit_the_receipt },
  quote: { label: m.quote_result, phrase: m.audit_the_quote },
  ticket: { label: m.audit_ticket, phrase: m.audit_the_ticket },
  vessel: { label: m.label_vessel, phrase: m.audit_the_vessel },
  route: { label: m.label_route, phrase: m.audit_the_route },
  tariff: { label: m.audit_tariff, phrase: m.audit_the_tariff },
  cargo_category: { label: m.audit_cargo_category, phrase: m.audit_the_cargo_category },
  exchange_rate: { label: m.pdf_exchange_rate, phrase: m.audit_the_exchange_rate },
  user: { label: m.customer_user, phrase: m.audit_the_user },
  api_key: { label: m.audit_api_key, phrase: m.audit_the_api_key },
  branch: { label: m.audit_branch, phrase: m.audit_the_branch },
  webhook: { label: m.audit_webhook, phrase: m.audit_the_webhook },
  import: { label: m.audit_import, phrase: m.audit_the_import },
  unclaimed: { label: m.audit_unclaimed, phrase: m.audit_the_unclaimed },
  company: { label: m.settings_company, phrase: m.audit_the_company },
};

/** The tables whose rows are parts of another record. */
export const PARTS: Record<string, () => string> = {
  company_profiles: m.company_information,
  container_limits: m.rules_limits,
  port_positions: m.audit_port_position,
  origin_warehouses: m.origin_warehouse,
  parcels: m.parcel_one,
  access_links: m.access_links,
  shipment_items: m.audit_item,
  bookings: m.booking_title,
  container_costs: m.audit_cost,
  tariff_rates: m.tariff_rate,
  tariff_surcharges: m.surcharge_one,
  customer_rates: m.own_rate_one,
  invoice_lines: m.audit_line,
  credit_notes: m.statement_entry_credit_note,
  refunds: m.audit_refund,
};
