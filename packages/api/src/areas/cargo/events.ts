import type { CalendarDate } from "../../lib/calendar";
import type { ContainerStatus } from "./containers/status.rules";
import type { PickupStatus } from "./pickups/status.rules";
import type { EventKind } from "./shipments/output.schemas";
import type { PieceStatus, ShipmentStatus } from "./shipments/status.rules";

/** Containers that were updated together. A customer gets one notification for the whole batch. */
export type Batch = { id: string; container_ids: string[] };

export type CargoEvent =
  | { type: "shipment.created"; shipment_id: string; status: ShipmentStatus }
  // One event for many shipments, so that a full container's departure queues no more jobs than an almost empty one's.
  | {
      type: "shipment.status_changed";
      changes: { shipment_id: string; status: ShipmentStatus; previous: ShipmentStatus }[];
    }
  // A shipment's status is that of its least advanced piece, so either can change without the other.
  | {
      type: "shipment.pieces_moved";
      cause: EventKind;
      to: PieceStatus;
      moves: { shipment_id: string; from: PieceStatus }[];
      /** The shipments whose lost pieces had their `last_stage` changed. */
      lost?: string[];
    }
  // The shipment's last piece was scanned out, found or written off.
  | { type: "shipment.ready"; shipment_id: string }
  | { type: "shipment.condition_changed"; shipment_id: string; is_damaged: boolean }
  // Some pieces of these shipments went missing, or were found or written off.
  | { type: "shipment.whereabouts_changed"; shipment_ids: string[]; is_missing: boolean }
  | { type: "shipment.customer_changed"; shipment_id: string; from_customer_id: string }
  // Deleted or archived.
  | { type: "shipment.removed"; shipment_id: string; customer_id: string }
  | { type: "container.created"; container_id: string }
  | { type: "container.status_changed"; container_id: string; status: ContainerStatus; previous: ContainerStatus }
  | { type: "container.stripped"; container_id: string }
  | { type: "container.departed"; container_id: string; batch?: Batch }
  | { type: "container.arrived"; container_id: string; batch?: Batch }
  | {
      type: "container.rolled_over";
      container_id: string;
      previous_arrival: CalendarDate;
      estimated_arrival: CalendarDate;
      batch?: Batch;
    }
  | { type: "parcel.announced"; parcel_id: string }
  // Only for cargo that has a courier number.
  | { type: "unclaimed.received"; unclaimed_id: string }
  | { type: "vessel.moved"; vessel_ids: string[] }
  | { type: "receipt.signed"; receipt_id: string }
  | { type: "receipt.voided"; receipt_id: string }
  | { type: "booking.created" | "booking.confirmed"; shipment_id: string }
  | { type: "booking.changed" | "booking.cancelled"; shipment_id: string; by_customer: boolean }
  | { type: "pickup.requested"; pickup_id: string }
  | { type: "pickup.changed"; pickup_id: string; by_customer: boolean }
  | { type: "pickup.status_changed"; pickup_id: string; status: PickupStatus; by_customer: boolean };

declare module "../../platform/jobs/events" {
  interface EventsByArea {
    cargo: CargoEvent;
  }
}
