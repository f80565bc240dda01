import { COST_CATEGORIES } from "@tallyship/api/areas/billing/costs/schemas";
import { CREDIT_NOTE_KINDS, STORED_INVOICE_KINDS } from "@tallyship/api/areas/billing/invoices/status.rules";
import {
  PAYMENT_METHODS,
  PAYMENT_STATUSES,
  STORED_PAYMENT_METHODS,
} from "@tallyship/api/areas/billing/payments/status.rules";
import { SURCHARGE_BASES, TARIFF_BASES } from "@tallyship/api/areas/billing/tariffs/terms.schemas";
import { BOOKING_SOURCES, EQUIPMENT } from "@tallyship/api/areas/cargo/bookings/rules";
import { CONTAINER_STATUSES } from "@tallyship/api/areas/cargo/containers/status.rules";
import { PARCEL_STATUSES } from "@tallyship/api/areas/cargo/parcels/rules";
import { PICKUP_SIDES, PICKUP_STATUSES, TIME_WINDOWS } from "@tallyship/api/areas/cargo/pickups/status.rules";
import { ID_TYPES, ITEM_CONDITIONS, RECEIPT_STATUSES } from "@tallyship/api/areas/cargo/receipts/status.rules";
import { CARGO_CONDITIONS, DAMAGE_STAGES } from "@tallyship/api/areas/cargo/shipments/condition.rules";
import { EVENT_KINDS } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { JOURNEY_STATUSES, PIECE_STATUSES, SHIPMENT_STATUSES } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { ALERT_KINDS, FIX_SOURCES, VESSEL_STATUSES } from "@tallyship/api/areas/cargo/vessels/status.rules";
import {
  MISSING_STATUSES,
  SCAN_ACTIONS,
  SCAN_RESULTS,
  UNCLAIMED_STATUSES,
} from "@tallyship/api/areas/cargo/warehouse/status.rules";
import { SUPPLIER_LANGUAGES } from "@tallyship/api/areas/company/origin-warehouses/schemas";
import { ACCESS_MODES } from "@tallyship/api/areas/customers/links/state.rules";
import { CUSTOMER_TYPES } from "@tallyship/api/areas/customers/records/schemas";
import { PROFILE_VISIBILITIES } from "@tallyship/api/areas/identity/settings/schemas";
import { USER_STATUSES } from "@tallyship/api/areas/identity/users/schemas";
import { CLASSIFIER_CODES, EQUIPMENT_CODES, TRANSPORT_CODES } from "@tallyship/api/areas/integrations/dcsa/outputs";
import { IMPORT_KINDS, IMPORT_STATUSES } from "@tallyship/api/areas/integrations/imports/schemas";
import { DELIVERY_STATUSES } from "@tallyship/api/areas/integrations/webhooks/attempts.rules";
import { NOTIFICATION_PRIORITIES, NOTIFICATION_TYPES } from "@tallyship/api/areas/messaging/notifications/kinds.rules";
import { CHANNELS, MESSAGE_STATUSES } from "@tallyship/api/areas/messaging/outbox/status.rules";
import {
  TICKET_CATEGORIES,
  TICKET_PRIORITIES,
  TICKET_STATUSES,
} from "@tallyship/api/areas/portal/support/status.rules";
import { CONTAINER_TYPES } from "@tallyship/api/lib/freight/container-types";
import { SHIPMENT_TYPES } from "@tallyship/api/lib/freight/shipment-types";
import { ROLES } from "@tallyship/api/platform/access/role.rules";
import { JOB_STATUSES } from "@tallyship/api/platform/documents/schemas";
import { COLUMN_VALUES } from "@tallyship/db/column-values";
import { LOCALES } from "@tallyship/i18n/locales";
import { expect, test } from "vitest";

// Forms and API schemas keep their own lists, in their own order, because a browser may not import the database package.
const LISTS = {
  "tariffs.shipment_type": SHIPMENT_TYPES,
  "tariffs.basis": TARIFF_BASES,
  "tariff_surcharges.basis": SURCHARGE_BASES,
  "cargo_categories.shipment_type": SHIPMENT_TYPES,
  "customer_rates.shipment_type": SHIPMENT_TYPES,
  "customer_rates.basis": TARIFF_BASES,
  "invoices.kind": STORED_INVOICE_KINDS,
  "credit_notes.kind": CREDIT_NOTE_KINDS,
  "payments.method": STORED_PAYMENT_METHODS,
  "payments.status": PAYMENT_STATUSES,
  "cash_counts.method": PAYMENT_METHODS,
  "container_costs.category": COST_CATEGORIES,
  "shipments.type": SHIPMENT_TYPES,
  "shipments.status": SHIPMENT_STATUSES,
  "pieces.status": PIECE_STATUSES,
  "pieces.last_stage": JOURNEY_STATUSES,
  "pieces.condition": CARGO_CONDITIONS,
  "pieces.damage_noted": DAMAGE_STAGES,
  "shipment_events.kind": EVENT_KINDS,
  "shipment_events.status": SHIPMENT_STATUSES,
  "containers.type": CONTAINER_TYPES,
  "containers.status": CONTAINER_STATUSES,
  "bookings.source": BOOKING_SOURCES,
  "bookings.equipment": EQUIPMENT,
  "quotes.type": SHIPMENT_TYPES,
  "pickup_requests.side": PICKUP_SIDES,
  "pickup_requests.status": PICKUP_STATUSES,
  "pickup_requests.time_window": TIME_WINDOWS,
  "delivery_receipts.status": RECEIPT_STATUSES,
  "delivery_receipts.recipient_id_type": ID_TYPES,
  "receipt_items.condition": ITEM_CONDITIONS,
  "drop_offs.condition": CARGO_CONDITIONS,
  "unclaimed_cargo.status": UNCLAIMED_STATUSES,
  "unclaimed_cargo.type": SHIPMENT_TYPES,
  "unclaimed_cargo.condition": CARGO_CONDITIONS,
  "parcels.status": PARCEL_STATUSES,
  "origin_warehouses.language": SUPPLIER_LANGUAGES,
  "scans.action": [...SCAN_ACTIONS, "strip"],
  "scans.result": SCAN_RESULTS,
  "refused_scans.action": SCAN_ACTIONS,
  "missing_pieces.status": MISSING_STATUSES,
  "vessels.status": VESSEL_STATUSES,
  "vessels.position_source": FIX_SOURCES,
  "vessel_positions.source": FIX_SOURCES,
  "alert_marks.kind": ALERT_KINDS,
  "customers.type": CUSTOMER_TYPES,
  "customers.language": LOCALES,
  "access_links.mode": ACCESS_MODES,
  "users.role": ROLES,
  "users.status": USER_STATUSES,
  "users.language": LOCALES,
  "users.profile_visibility": PROFILE_VISIBILITIES,
  "imports.kind": IMPORT_KINDS,
  "imports.status": IMPORT_STATUSES,
  "webhook_deliveries.status": DELIVERY_STATUSES,
  "journey_events.code": [...TRANSPORT_CODES, ...EQUIPMENT_CODES],
  "journey_events.classifier": CLASSIFIER_CODES,
  "document_jobs.status": JOB_STATUSES,
  "messages.language": LOCALES,
  "messages.channel": CHANNELS,
  "messages.status": MESSAGE_STATUSES,
  "notifications.type": NOTIFICATION_TYPES,
  "notifications.priority": NOTIFICATION_PRIORITIES,
  "tickets.category": TICKET_CATEGORIES,
  "tickets.priority": TICKET_PRIORITIES,
  "tickets.status": TICKET_STATUSES,
};

/** The API neither takes nor gives these, so it has no list of its own. */
const INTERNAL = ["allocations.kind", "messages.purpose"];

test("every column with @values is paired with the API's list", () => {
  const unpaired = Object.keys(COLUMN_VALUES).filter((column) => !(column in LISTS) && !INTERNAL.includes(column));
  expect(unpaired, "Add these columns to LISTS in tests/column-values.test.ts, or to INTERNAL").toEqual([]);
});

test.each(Object.entries(LISTS))("%s takes the values that the API lists", (column, values) => {
  expect(COLUMN_VALUES[column].toSorted()).toEqual(values.toSorted());
});
