import type { Area } from "../../platform/areas";
import { mergeRouters } from "../../platform/procedures/trpc";
import { aisRouter } from "./ais/router";
import { bookingsRouter } from "./bookings/router";
import { containerDocumentsRouter } from "./containers/documents-router";
import { containersRouter } from "./containers/router";
import { eraseRequests, moveCargo } from "./customer-records";
import { refusal } from "./errors";
import { loadPlansRouter } from "./load-plans/router";
import { parcelsRouter } from "./parcels/router";
import { pickupsRouter } from "./pickups/router";
import { quotesRouter } from "./quotes/router";
import { receiptDocumentsRouter } from "./receipts/documents-router";
import { receiptsRouter } from "./receipts/router";
import { shipmentDocumentsRouter } from "./shipments/documents-router";
import { withStoredTrackingNumber } from "./shipments/find-by-tracking-number";
import { shipmentsRouter } from "./shipments/router";
import { convertDeclaredValues } from "./shipments/save-items";
import { vesselsRouter } from "./vessels/router";
import { warehouseDocumentsRouter } from "./warehouse/documents-router";
import { warehouseRouter } from "./warehouse/router";
import "./events";

export const cargoRouters = {
  shipments: shipmentsRouter,
  containers: containersRouter,
  loadPlans: loadPlansRouter,
  quotes: quotesRouter,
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
    convertBaseAmounts: convertDeclaredValues,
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
