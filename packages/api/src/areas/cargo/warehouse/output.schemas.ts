import { z } from "zod";
import { CONTAINER_TYPES } from "../../../lib/freight/container-types";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import { pageOut } from "../../../platform/schemas/lists";
import {
  choiceOut,
  dateOut,
  idOut,
  instantOut,
  volumeOut,
  warningsOut,
  weightOut,
} from "../../../platform/schemas/outputs";
import { attachmentOut, journeyOut } from "../../company/browser";
import { CONTAINER_STATUSES } from "../containers/status.rules";
import { courierNumberOut } from "../parcels/schemas";
import { CARGO_CONDITIONS } from "../shipments/condition.rules";
import { pieceFactsOut, shipmentOut, unclaimedItemOut } from "../shipments/output.schemas";
import { JOURNEY_STATUSES, PIECE_STATUSES, SHIPMENT_STATUSES } from "../shipments/status.rules";
import { MISSING_STATUSES, SCAN_ACTIONS, SCAN_RESULTS, UNCLAIMED_STATUSES } from "./status.rules";

const words = z.string().nullable();

const totalsOut = z.object({ piece_count: z.int(), weight_kg: weightOut, volume_cbm: volumeOut });
export type Totals = z.output<typeof totalsOut>;

export const warehousePieceOut = z
  .object({
    id: idOut,
    barcode: z.string(),
    shipment_id: idOut,
    item_id: idOut,
    description: z.string(),
    status: z.enum(PIECE_STATUSES),
    container_id: idOut.nullable(),
    last_stage: choiceOut(JOURNEY_STATUSES).nullable().meta({ description: "Where a missing piece should be" }),
    ...pieceFactsOut,
    weight_kg: z.number(),
    volume_cbm: z.number(),
    shelf: words.meta({ description: "While it waits to be loaded" }),
    stripped_at: instantOut.nullable().meta({ description: "When it was scanned out at the destination" }),
  })
  .meta({ id: "WarehousePiece" });
export type WarehousePiece = z.output<typeof warehousePieceOut>;
export type WarehousePieceView = z.input<typeof warehousePieceOut>;

export const warehouseShipmentOut = z
  .object({
    id: idOut,
    tracking_number: z.string(),
    status: choiceOut(SHIPMENT_STATUSES),
    type: choiceOut(SHIPMENT_TYPES),
    customer_id: idOut,
    customer_name: z.string(),
    consignee_name: words,
    marks: words,
    ...journeyOut,
    booked: totalsOut.nullable().meta({ description: "What was announced, where it began as a booking" }),
    received: totalsOut.meta({ description: "All zero while a booking waits for its cargo" }),
    repacked_away: totalsOut
      .nullish()
      .meta({ description: "What repacking took off `received`. The two add up to the cargo as it came" }),
    retired_barcodes: z.array(z.string()).nullish().meta({ description: "Labels that repacking has replaced" }),
  })
  .meta({ id: "WarehouseShipment" });
export type WarehouseShipment = z.output<typeof warehouseShipmentOut>;
export type WarehouseShipmentView = z.input<typeof warehouseShipmentOut>;

const intakeShipmentOut = warehouseShipmentOut.extend({
  category_ids: z.array(idOut.nullable()).meta({
    description:
      "Those of a booking's lines. Once received, the last line's, and the booking's if it had several. Null is general cargo. Empty without categories",
  }),
});
export type IntakeShipment = z.output<typeof intakeShipmentOut>;

export const warehouseContainerOut = z
  .object({
    id: idOut,
    container_number: z.string(),
    type: choiceOut(CONTAINER_TYPES),
    status: choiceOut(CONTAINER_STATUSES),
    ...journeyOut,
    estimated_departure: dateOut,
    estimated_arrival: dateOut,
    stripped_at: instantOut.nullable().meta({ description: "When stripping was finished" }),
    max_weight_kg: weightOut,
    max_volume_cbm: volumeOut,
    ...totalsOut.shape,
    fill_percentage: z.number().meta({ description: "Measured: the larger of the weight and volume shares" }),
  })
  .meta({ id: "WarehouseContainer" });
export type WarehouseContainer = z.output<typeof warehouseContainerOut>;
export type WarehouseContainerView = z.input<typeof warehouseContainerOut>;

export const snapshotOut = z.object({
  taken_at: instantOut,
  truncated: z.boolean().meta({ description: "True when a list was cut, so that an unknown code may still be ours" }),
  tracking_prefix: z.string(),
  routes: z.array(z.object({ id: idOut, ...journeyOut })),
  customers: z.array(
    z.object({
      id: idOut,
      name: z.string(),
      code: z.string(),
      shipping_mark: z.string(),
      former_marks: z.array(z.string()),
      phone: words,
      other_phones: words,
      last_route: z.object({ origin_port: z.string(), destination_port: z.string() }).nullable(),
      last_category_id: idOut.nullable(),
    }),
  ),
  shipments: z.array(intakeShipmentOut).meta({ description: "Those not yet sailed, and those of `pieces`" }),
  containers: z.array(warehouseContainerOut),
  pieces: z.array(warehousePieceOut),
  settled_scans: z
    .array(
      z.object({ container_id: idOut, barcode: z.string(), action: choiceOut(SCAN_ACTIONS), occurred_at: instantOut }),
    )
    .meta({ description: "The caller's latest refused scans that need nothing more, which a device can forget" }),
  courier_numbers: z
    .array(courierNumberOut)
    .meta({ description: "Of expected parcels, of drop-offs that have not sailed, and of unclaimed cargo" }),
  categories: z.array(z.object({ id: idOut, name: z.string(), shipment_type: choiceOut(SHIPMENT_TYPES).nullable() })),
});
export type Snapshot = z.output<typeof snapshotOut>;

const digest = z.string().meta({ description: "Changes whenever the record does", example: "9f86d081884c7d65" });
const lists = snapshotOut.shape;

export const changesOut = snapshotOut.extend({
  outcome: z.enum(["changes", "whole", "retry"]).meta({
    description: "`changes`: the lists hold only new and changed records. `whole`: they replace the device's",
  }),
  retry_cells: z.int().nullable().meta({ description: "With `retry`: the size of the sketch to send instead" }),
  removed: z.array(digest).meta({ description: "The digests of the device's records that have changed or gone" }),
  routes: z.array(lists.routes.element.extend({ digest })),
  customers: z.array(lists.customers.element.extend({ digest })),
  shipments: z.array(intakeShipmentOut.extend({ created_at: instantOut, digest })),
  containers: z.array(warehouseContainerOut.extend({ digest })),
  pieces: z.array(warehousePieceOut.extend({ position: z.int(), digest })),
  settled_scans: z.array(lists.settled_scans.element.extend({ id: idOut, digest })),
  courier_numbers: z.array(courierNumberOut.extend({ digest })),
  categories: z.array(lists.categories.element.extend({ digest })),
});
export type Changes = z.output<typeof changesOut>;

const intakeOut = {
  id: idOut,
  ...totalsOut.shape,
  condition: choiceOut(CARGO_CONDITIONS),
  supplier_reference: words,
  shelf: words,
  key_count: z.int().nullable(),
  notes: words,
  photos: z.array(attachmentOut.pick({ id: true, name: true })).meta({ description: "At /attachments/{id}/file" }),
  author_name: z.string(),
  occurred_at: instantOut,
  recorded_at: instantOut,
};

export const dropOffOut = z.object({ ...intakeOut, shipment_id: idOut }).meta({ id: "DropOff" });
export type DropOff = z.output<typeof dropOffOut>;
export type DropOffView = z.input<typeof dropOffOut>;

const comparedOut = {
  booked: warehouseShipmentOut.shape.booked,
  difference: totalsOut.nullable().meta({ description: "All that was received, less what was booked" }),
};

export const dropOffListOut = z.object({ drop_offs: z.array(dropOffOut), ...comparedOut });

export const receivedOut = dropOffOut.extend({
  shipment: shipmentOut,
  pieces: z.array(warehousePieceOut).meta({ description: "Those of this drop-off" }),
  ...comparedOut,
  warnings: warningsOut,
});
export type Received = z.output<typeof receivedOut>;
export type ReceivedView = z.input<typeof receivedOut>;

export const unclaimedOut = z
  .object({
    ...intakeOut,
    reference: z.string(),
    status: choiceOut(UNCLAIMED_STATUSES),
    type: choiceOut(SHIPMENT_TYPES),
    origin_port: z.string(),
    origin: journeyOut.origin,
    destination_port: words,
    destination: journeyOut.destination.nullable(),
    marks: words,
    damage: words,
    items: z.array(unclaimedItemOut.extend({ barcodes: z.array(z.string()) })),
    shipment: z.object({ id: idOut, tracking_number: z.string() }).nullable().meta({ description: "Once claimed" }),
    settled_at: instantOut.nullable().meta({ description: "When it was claimed or disposed of" }),
    disposal_reason: words,
    warnings: warningsOut,
  })
  .meta({ id: "UnclaimedCargo" });
export type Unclaimed = z.output<typeof unclaimedOut>;
export type UnclaimedView = z.input<typeof unclaimedOut>;

export const unclaimedListOut = pageOut.extend({ unclaimed_cargo: z.array(unclaimedOut) });

export const lookUpOut = z.object({
  kind: z.enum(["piece", "shipment", "unclaimed", "mark", "courier_number", "unknown"]),
  code: z.string(),
  piece: warehousePieceOut.nullable(),
  shipment: warehouseShipmentOut.nullable().meta({ description: "Also for a piece" }),
  unclaimed: unclaimedOut.nullable(),
  customer: lists.customers.element.nullable().meta({ description: "Whose shipping mark it is, or was" }),
  courier_numbers: z.array(courierNumberOut),
  open_shipments: z.array(intakeShipmentOut).meta({ description: "Those of the customers above that have not sailed" }),
});
export type LookUp = z.output<typeof lookUpOut>;

export const scanOut = z.object({
  scan_id: idOut,
  result: choiceOut(SCAN_RESULTS).meta({ description: "A `scan_id` that is sent again gets its first result" }),
  over: z.boolean().meta({ description: "It came out of a container that it was not recorded in" }),
  astray: z.boolean().meta({ description: "It is over and does not belong here, so it must be set aside" }),
  piece: warehousePieceOut,
  shipment: warehouseShipmentOut,
  container: warehouseContainerOut,
  warnings: warningsOut,
});
export type Scan = z.output<typeof scanOut>;
export type ScanView = z.input<typeof scanOut>;

const ofShipment = { tracking_number: z.string(), customer_name: z.string() };

export const partlyAboardOut = z.object({
  shipments: z.array(
    z.object({
      id: idOut,
      ...ofShipment,
      piece_count: z.int().meta({ description: "Without those written off" }),
      aboard: z.int(),
      elsewhere: z.int().meta({ description: "In other containers" }),
      left_behind: z.array(warehousePieceOut).meta({ description: "In no container, whether waiting or missing" }),
    }),
  ),
});
export type PartlyAboard = z.output<typeof partlyAboardOut>["shipments"][number];

const reportedPieceOut = warehousePieceOut.extend({ ...ofShipment, notes: words });
export type ReportedPiece = z.output<typeof reportedPieceOut>;

export const loadingCheckOut = z.object({
  scanned: z.int().meta({ description: "Pieces aboard that were scanned in" }),
  never_scanned: z.array(reportedPieceOut).meta({ description: "The others. Empty if nothing was scanned" }),
  refused_scans: z
    .array(
      z.object({
        id: idOut,
        action: choiceOut(SCAN_ACTIONS),
        piece: reportedPieceOut,
        author_name: z.string(),
        occurred_at: instantOut,
      }),
    )
    .meta({ description: "Scans that were made but could not be recorded, and that the records still contradict" }),
});
export type LoadingCheck = z.output<typeof loadingCheckOut>;

export const strippingOut = z.object({
  container: warehouseContainerOut,
  expected: z.int().meta({ description: "Pieces that were recorded aboard" }),
  out: z.int().meta({ description: "How many of those were scanned out or handed over" }),
  short: z.array(reportedPieceOut).meta({ description: "The others. Finishing marks them missing" }),
  over: z.array(reportedPieceOut),
  damaged: z.array(reportedPieceOut),
  shipments: z.array(
    z.object({
      id: idOut,
      ...ofShipment,
      expected: z.int(),
      out: z.int(),
      stripped_at: instantOut.nullable().meta({ description: "When its latest piece was scanned out" }),
    }),
  ),
});
export type Stripping = z.output<typeof strippingOut>;
export type StrippingView = z.input<typeof strippingOut>;

export const missingPieceOut = z
  .object({
    id: idOut,
    status: choiceOut(MISSING_STATUSES),
    piece_id: idOut,
    barcode: z.string(),
    description: z.string(),
    shipment_id: idOut,
    customer_id: idOut,
    ...ofShipment,
    container_id: idOut.nullable().meta({ description: "The container that it should have been in" }),
    container_number: words,
    location: z.string(),
    notes: words,
    author_name: z.string(),
    occurred_at: instantOut,
    settled_at: instantOut.nullable().meta({ description: "When it was found or written off" }),
    settled_by_name: words,
    resolution: words.meta({ description: "The note on finding it, or the reason for writing it off" }),
  })
  .meta({ id: "MissingPiece" });
export type MissingPiece = z.output<typeof missingPieceOut>;
export type MissingPieceView = z.input<typeof missingPieceOut>;

export const missingListOut = pageOut.extend({ missing_pieces: z.array(missingPieceOut) });
