import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import { pageOut } from "../../../platform/schemas/lists";
import {
  choiceOut,
  dateOut,
  idOut,
  instantOut,
  moneyOut,
  numberOut,
  recordOut,
  volumeOut,
  warningsOut,
  weightOut,
} from "../../../platform/schemas/outputs";
import { withBillingChanges } from "../../billing/browser";
import { journeyOut } from "../../company/browser";
import { customerSummaryOut } from "../../customers/browser";
import { BOOKING_STATUSES } from "../bookings/rules";
import { CONTAINER_STATUSES } from "../containers/status.rules";
import { CARGO_CONDITIONS, DAMAGE_STAGES } from "./condition.rules";
import { JOURNEY_STATUSES, PIECE_STATUSES, SHIPMENT_STATUSES } from "./status.rules";

export const EVENT_KINDS = [
  "created",
  "status",
  "loaded",
  "unloaded",
  "departed",
  "arrived",
  "rescheduled",
  "handed_over",
  "correction",
  "dropped_off",
  "stripped",
  "missing",
  "found",
  "written_off",
  "damaged",
  "damage_withdrawn",
  "customer_changed",
  "repacked",
  "repacking_undone",
  "moved_out",
  "moved_in",
] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

const side = numberOut(2).nullable();

export const itemOut = z
  .object({
    id: idOut,
    shipment_id: idOut,
    description: z.string(),
    quantity: z.int(),
    unassigned_quantity: z.int().meta({ description: "Received pieces that are in no container" }),
    weight_kg: weightOut,
    volume_cbm: volumeOut.meta({ description: "Of the whole line: from its sides, or else as given, or else 0" }),
    value: moneyOut.nullable(),
    length_cm: side,
    width_cm: side,
    height_cm: side,
    category_id: idOut.nullable(),
    category_name: z.string().nullable(),
    hs_code: z.string().nullable(),
    vin: z.string().nullable(),
    make: z.string().nullable(),
    model: z.string().nullable(),
    year: z.int().nullable(),
    this_side_up: z.boolean(),
    do_not_stack: z.boolean(),
  })
  .meta({ id: "Item" });
export type Item = z.output<typeof itemOut>;
export type ItemView = z.input<typeof itemOut>;

type WithDefaults<Shape extends Record<string, z.ZodType>> = {
  [Name in keyof Shape]: Shape[Name] extends z.ZodNullable | z.ZodBoolean ? z.ZodDefault<Shape[Name]> : Shape[Name];
};

function withDefaults<Shape extends Record<string, z.ZodType>>(shape: Shape): WithDefaults<Shape>;
function withDefaults(shape: Record<string, z.ZodType>): Record<string, z.ZodType> {
  return Object.fromEntries(
    Object.entries(shape).map(([name, field]) => {
      if (field instanceof z.ZodNullable) return [name, field.default(null)];
      return [name, field instanceof z.ZodBoolean ? field.default(false) : field];
    }),
  );
}

/**
 * An item that is in no shipment yet, and is stored as JSON as it was sent. A field that was left out, or was added to
 * `itemOut` later, reads as null or false. The declared value, tariff code and vehicle details show once it is claimed.
 */
export const unclaimedItemOut = z
  .object(withDefaults(itemOut.shape))
  .omit({ id: true, shipment_id: true, unassigned_quantity: true })
  .omit({ value: true, hs_code: true, make: true, model: true, year: true })
  .extend({ volume_cbm: volumeOut });

const placementOut = z.object({
  status: choiceOut(PIECE_STATUSES),
  last_stage: choiceOut(JOURNEY_STATUSES).optional().meta({ description: "Of missing and written-off pieces" }),
  container_id: idOut.nullable(),
  piece_count: z.int(),
});

const containerSummaryOut = z.object({
  id: idOut,
  container_number: z.string(),
  status: choiceOut(CONTAINER_STATUSES),
  vessel_name: z.string().nullable(),
  voyage: z.string().nullable(),
  estimated_departure: dateOut,
  estimated_arrival: dateOut,
  departed_at: instantOut.nullable(),
  arrived_at: instantOut.nullable(),
});

export const shipmentOut = z
  .object({
    ...recordOut,
    tracking_number: z.string(),
    status: choiceOut(SHIPMENT_STATUSES),
    type: choiceOut(SHIPMENT_TYPES),
    customer_id: idOut,
    customer: customerSummaryOut,
    ...journeyOut,
    consignee: z.object({ name: z.string(), phone: z.string().nullable(), address: z.string().nullable() }).nullable(),
    shipper: z.object({ name: z.string(), address: z.string().nullable() }).nullable(),
    marks: z.string().nullable(),
    insured: z.boolean(),
    special_instructions: z.string().nullable(),
    estimated_delivery: dateOut.nullable(),
    container_id: idOut.nullable().meta({ description: "The container that it was last loaded into" }),
    container_ids: z.array(idOut),
    containers: z.array(containerSummaryOut),
    placement: z.array(placementOut).meta({ description: "How many pieces are where" }),
    items: z.array(itemOut),
    piece_count: z.int(),
    damaged_piece_count: z.int(),
    weight_kg: weightOut,
    volume_cbm: volumeOut,
    total_value: moneyOut,
    quote_number: z.string().nullable().meta({ description: "The stored quote that it was booked from" }),
    archived_at: instantOut.nullable(),
    warnings: warningsOut,
  })
  .meta({ id: "Shipment" });
export type Shipment = z.output<typeof shipmentOut>;
export type ShipmentView = z.input<typeof shipmentOut>;

export const shipmentListOut = pageOut.extend({ shipments: z.array(shipmentOut) });
export const shipmentsOut = z.object({ shipments: z.array(shipmentOut) });
export const itemsOut = z.object({ items: z.array(itemOut) });

export const pieceFactsOut = {
  condition: choiceOut(CARGO_CONDITIONS),
  damage: z.string().nullable().meta({ description: "What is wrong with it" }),
  damage_noted: z.enum(DAMAGE_STAGES).nullable(),
  scanned_in_at: instantOut
    .nullable()
    .meta({ description: "Null for a piece that was only assigned to its container" }),
};

export const editedOut = withBillingChanges.extend({
  removed_barcodes: z
    .array(z.string())
    .meta({ description: "The labels that a lower quantity leaves without a piece" }),
});
export type Edited = z.output<typeof editedOut>;

export const accountChangesOut = z.object({
  account_changes: z.array(
    z.object({
      customer: customerSummaryOut,
      currency: z.string(),
      invoiced: moneyOut.meta({ description: "Issued to them, or if negative credited" }),
      credit: moneyOut.meta({ description: "What they had paid for this cargo, which they now hold as credit" }),
    }),
  ),
});
export type AccountChange = z.output<typeof accountChangesOut>["account_changes"][number];

export const piecesOut = z.object({
  pieces: z.array(
    z.object({
      id: idOut,
      item_id: idOut,
      position: z.int(),
      barcode: z.string(),
      invoice_id: idOut
        .nullable()
        .meta({ description: "The invoice that covers it. A customer is not told of a draft" }),
      status: choiceOut(PIECE_STATUSES),
      container_id: idOut.nullable(),
      ...pieceFactsOut,
      photos: z.array(z.object({ id: idOut, name: z.string() })).meta({ description: "At /attachments/{id}/file" }),
      stripped_at: instantOut.nullable().meta({ description: "When it was scanned out at the destination" }),
      shelf: z.string().nullable().meta({ description: "While it waits to be loaded. Null for a customer" }),
    }),
  ),
});

export type ShipmentPiece = z.output<typeof piecesOut>["pieces"][number];

const publicEventOut = z.object({
  kind: choiceOut(EVENT_KINDS),
  status: choiceOut(SHIPMENT_STATUSES),
  location: z.string(),
  occurred_at: instantOut,
  piece_count: z.int().nullable().meta({ description: "Set when it concerns only some of the pieces" }),
  new_piece_count: z
    .custom<number | null>()
    .transform((count) => count ?? undefined)
    .pipe(z.int().optional())
    .optional()
    .meta({ description: "Of a repacking or its undoing: how many pieces `piece_count` became" }),
  estimated_delivery: dateOut.nullable().meta({ description: "The new estimate of a rescheduling" }),
});
export type PublicEvent = z.output<typeof publicEventOut>;

export const eventOut = publicEventOut
  .extend({
    id: idOut,
    recorded_at: instantOut,
    container_number: z.string().nullable(),
    notes: z.string().nullable(),
    reason: z.string().nullable(),
    author: z.object({ id: idOut, name: z.string() }).nullable(),
  })
  .meta({ id: "ShipmentEvent" });
export type ShipmentEvent = z.output<typeof eventOut>;
export type EventView = z.input<typeof eventOut>;

export const timelineOut = z.object({ events: z.array(eventOut) });

/** All that a tracking number reveals: no names, contents, values or notes. */
export const trackingOut = z
  .object({
    tracking_number: z.string(),
    status: choiceOut(SHIPMENT_STATUSES),
    booking_status: z
      .enum(BOOKING_STATUSES)
      .nullable()
      .meta({ description: "Null if it was never booked, or was cancelled other than by declining it" }),
    ...journeyOut,
    piece_count: z.int(),
    placement: z.array(placementOut.omit({ container_id: true })),
    vessel_name: z.string().nullable(),
    estimated_departure: dateOut.nullable(),
    estimated_delivery: dateOut.nullable(),
    departed_at: instantOut.nullable(),
    arrived_at: instantOut.nullable(),
    events: z.array(publicEventOut),
  })
  .meta({ id: "Tracking" });
export type Tracking = z.output<typeof trackingOut>;
export type TrackingView = z.input<typeof trackingOut>;
