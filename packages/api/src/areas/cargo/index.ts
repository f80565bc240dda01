// All that other areas may use.

export { AWAITING_SAILING, expectedSailing, WITH_SAILING } from "./bookings/booked-sailing";
export { bookingIsIn } from "./bookings/conditions";
export { bookingsExport } from "./bookings/exports";
export * from "./browser";
export { containerIsIn, unsailedByFill } from "./containers/conditions";
export { containersExport } from "./containers/exports";
export { getContainer, listContainers } from "./containers/queries";
export { floorExport } from "./floor/exports";
export { hasCourierNumber } from "./parcels/courier-numbers";
export { parcelsExport } from "./parcels/exports";
export { parcelView } from "./parcels/queries";
export { pickupsExport } from "./pickups/exports";
export { listPickups } from "./pickups/queries";
export { pickupView, presentPickups } from "./pickups/view";
export { quotesExport } from "./quotes/exports";
export { quotePresenter, quoteView } from "./quotes/view";
export { deliveryReceiptsExport } from "./receipts/exports";
export { waitingPieces } from "./receipts/holds";
export { getReceipt } from "./receipts/queries";
export { releaseCheck } from "./receipts/release-check";
export { presentReceipt, receiptView } from "./receipts/view";
export { hasPiece, maybeUninvoiced, shipmentIsIn } from "./shipments/conditions";
export { editCargo } from "./shipments/edit-shipment";
export { shipmentsExport } from "./shipments/exports";
export { findByTrackingNumber, withStoredTrackingNumber } from "./shipments/find-by-tracking-number";
export type { ShipmentView } from "./shipments/output.schemas";
export { sharedDamage } from "./shipments/piece-photos";
export { getShipments } from "./shipments/queries";
export {
  type ImportedShipment,
  removeImportedShipments,
  shipmentSaver,
  TRACKING_KEYS,
} from "./shipments/save-imported";
export { byTrackingNumber, findTracking } from "./shipments/track-shipment";
export { readShipmentViews, shipmentView } from "./shipments/view";
export { basisOf, findAlerts } from "./vessels/alerts";
export { vesselsExport } from "./vessels/exports";
export { announcedVoyage } from "./vessels/voyages";
export { missingPiecesExport, unclaimedCargoExport } from "./warehouse/exports";
