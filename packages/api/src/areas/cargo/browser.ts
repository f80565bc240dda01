// The part of index.ts that is safe in a browser.

export { FILL_BANDS, FILL_TARGET, fillOf } from "./containers/capacity.rules";
export { containerOut } from "./containers/output.schemas";
export { parcelOut } from "./parcels/schemas";
export { listPickupsInput, pickupOut } from "./pickups/schemas";
export { isOpenPickup, pickupSidesOf, TIME_WINDOW_LABELS, type TimeWindow } from "./pickups/status.rules";
export { offeredQuoteOut } from "./quotes/output.schemas";
export { receiptOut, releaseCheckOut } from "./receipts/schemas";
export { COLLECTABLE_STATUSES } from "./receipts/status.rules";
export { DAMAGE_STAGES } from "./shipments/condition.rules";
export { damageReports } from "./shipments/damage.rules";
export {
  createShipmentInput,
  type ItemInput,
  itemInput,
  MAX_ITEMS,
  MAX_PIECES,
  trackInput,
} from "./shipments/input.schemas";
export { itemOut, shipmentOut, trackingOut } from "./shipments/output.schemas";
export {
  isBefore,
  type JourneyStatus,
  LOADABLE_STATUSES,
  type PieceStatus,
  SHIPMENT_STATUS_LABELS,
  SHIPMENT_STATUSES,
  type ShipmentStatus,
  STAGES,
  type Stage,
  stageOf,
} from "./shipments/status.rules";
export { trackingKey } from "./shipments/tracking-number.rules";
export { type VoyageView, voyageReplyOut } from "./vessels/output.schemas";
