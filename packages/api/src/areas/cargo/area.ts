import type { Area } from "../../platform/areas";
import { older } from "../../platform/as-owner/retention";
import { mergeRouters } from "../../platform/procedures/trpc";
import { aisRouter } from "./ais/router";
import { bookingsRouter } from "./bookings/router";
import { containerDocumentsRouter } from "./containers/documents-router";
import { containersRouter } from "./containers/router";
import { eraseRequests, moveCargo } from "./customer-records";
import { refusal } from "./errors";
import { floorRouter } from "./floor/router";
import { loadPlansRouter } from "./load-plans/router";
import { parcelsRouter } from "./parcels/router";
import { pickupsRouter } from "./pickups/router";
import { convertQuotedValues } from "./quotes/customer-quotes";
import { quotesRouter } from "./quotes/router";
import { quoteLinksRouter, savedQuotesRouter } from "./quotes/saved-router";
import { receiptDocumentsRouter } from "./receipts/documents-router";
import { receiptsRouter } from "./receipts/router";
import { convertRepackedValues } from "./repacking/convert-values";
import { repackingsRouter } from "./repacking/router";
import { shipmentDocumentsRouter } from "./shipments/documents-router";
import { withStoredTrackingNumber } from "./shipments/find-by-tracking-number";
import { shipmentsRouter } from "./shipments/router";
import { convertDeclaredValues } from "./shipments/save-items";
import { vesselsRouter } from "./vessels/router";
import { warehouseDocumentsRouter } from "./warehouse/documents-router";
import { convertBookedValues } from "./warehouse/replaced-booking";
import { warehouseRouter } from "./warehouse/router";
import "./events";

export const cargoRouters = {
  shipments: shipmentsRouter,
  containers: containersRouter,
  floor: floorRouter,
  repackings: repackingsRouter,
  loadPlans: loadPlansRouter,
  quotes: quotesRouter,
  savedQuotes: savedQuotesRouter,
  quoteLinks: quoteLinksRouter,
  receipts: receiptsRouter,
  cargoDocuments: mergeRouters(containerDocumentsRouter, shipmentDocumentsRouter, receiptDocumentsRouter),
  parcels: parcelsRouter,
  pickups: pickupsRouter,
  bookings: bookingsRouter,
  vessels: vesselsRouter,
  ais: aisRouter,
  warehouse: warehouseRouter,
  warehouseDocuments: warehouseDocumentsRouter,
};

export const cargo: Area = {
  hooks: {
    resolveSearch: withStoredTrackingNumber,
    moveCustomerRecords: moveCargo,
    eraseCustomer: eraseRequests,
    async convertBaseAmounts(...conversion) {
      await convertDeclaredValues(...conversion);
      await convertRepackedValues(...conversion);
      await convertBookedValues(...conversion);
      await convertQuotedValues(...conversion);
    },
  },
  expiredRows: {
    // A prospect who never booked is no customer, so their details are not kept for ever.
    quotes: [
      `customer_id IS NULL AND ${older("valid_until", "1 year")}
       AND NOT EXISTS (SELECT FROM bookings b WHERE (b.tenant_id, b.quote_id) = (t.tenant_id, t.id))`,
    ],
  },
  duplicates: {
    shipments_tenant_id_tracking_key_key: () => refusal("tracking_number_exists").on("tracking_number"),
    pieces_tenant_id_barcode_key: () => refusal("barcode_exists").on("items"),
    unclaimed_cargo_tenant_id_reference_key: () => refusal("reference_exists").on("reference"),
    // A device chooses these ids, and may collide with a row that its branch cannot see.
    shipments_pkey: () => refusal("id_reused").on("shipment_id"),
    drop_offs_pkey: () => refusal("id_reused").on("id"),
    unclaimed_cargo_pkey: () => refusal("id_reused").on("id"),
    scans_pkey: () => refusal("id_reused").on("scan_id"),
    vessels_mmsi_key: () => refusal("vessel_exists").on("mmsi"),
    vessels_imo_key: () => refusal("vessel_exists").on("imo"),
    containers_number_key: () => refusal("container_number_exists").on("container_number"),
  },
};
