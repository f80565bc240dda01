import { RECORD_KINDS, type RecordKind, type VisitInput } from "@tallyship/api/areas/insights/search/schemas";
import type { Params } from "./url-state";

export const RECORD_PAGES = {
  shipment: "/admin/shipments/$id",
  container: "/admin/containers/$id",
  customer: "/admin/customers/$id",
  invoice: "/admin/invoices/$id",
  payment: "/admin/payments/$id",
  receipt: "/admin/receipts/$id",
  vessel: "/admin/maritime/$id",
  quote: "/admin/bookings/quotes/$id",
  ticket: "/admin/tickets/$id",
} as const satisfies Record<RecordKind, string>;

/** The record whose page is at this path. */
export function recordAt(pathname: string): VisitInput | undefined {
  const [, folder, id] = /^(.*)\/([0-9a-f-]{36})$/.exec(pathname) ?? [];
  const kind = RECORD_KINDS.find((kind) => RECORD_PAGES[kind] === `${folder}/$id`);
  return kind && id ? { kind, id } : undefined;
}

// These have no page of their own, and open in a tab of the Warehouse page.

type WarehouseTab = { to: "/admin/warehouse"; search: Params };

export function parcelPage(courierNumber: string): WarehouseTab {
  return { to: "/admin/warehouse", search: { tab: "parcels", search: courierNumber } };
}

export function unclaimedPage(id: string): WarehouseTab {
  return { to: "/admin/warehouse", search: { tab: "unclaimed", dialog: "view", record: id } };
}
