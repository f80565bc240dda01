import { m } from "@tallyship/i18n/messages";

/** The lists that can be exported, and their titles. */
export const EXPORTED_LISTS = {
  shipments: m.nav_shipments,
  containers: m.nav_containers,
  bookings: m.nav_bookings,
  quotes: m.quotes_title,
  pickups: m.pickups_title,
  deliveryReceipts: m.handover_receipts,
  floor: m.floor_title,
  unclaimedCargo: m.receive_unclaimed,
  parcels: m.parcels_title,
  missingPieces: m.receive_missing,
  routes: m.nav_routes,
  vessels: m.maritime_vessels,
  invoices: m.invoices_title,
  creditNotes: m.export_credit_notes,
  payments: m.payments_title,
  moneyEntries: m.reports_revenue,
  tariffs: m.tariff_title,
  exchangeRates: m.fx_title,
  customers: m.nav_customers,
  tickets: m.ticket_inbox,
  users: m.nav_team,
  colleagues: m.profile_colleagues,
  messages: m.outbox_title,
  optOuts: m.opt_outs_title,
  apiKeys: m.api_keys_title,
  webhookDeliveries: m.webhooks_log,
  audit: m.audit_title,
} satisfies Record<string, () => string>;
export type ExportedList = keyof typeof EXPORTED_LISTS;

/** As it stands in the export's path and in its file's name. */
export function slugOf(list: ExportedList): string {
  return list.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
