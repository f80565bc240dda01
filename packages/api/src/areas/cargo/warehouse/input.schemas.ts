import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import { isSketch, MAX_CELLS, sketchLength } from "../../../lib/set-sketch";
import { code, id, instant, optional, reason, text, wholeNumber } from "../../../platform/schemas/fields";
import { listInput } from "../../../platform/schemas/lists";
import { say } from "../../../platform/schemas/validation";
import { portCode } from "../../company/browser";
import { CARGO_CONDITIONS } from "../shipments/condition.rules";
import { labelsInput } from "../shipments/document.schemas";
import {
  itemInput,
  listOfItems,
  MAX_PIECES,
  pieceBarcode,
  trackingNumber,
  volumeReason,
} from "../shipments/input.schemas";
import { MISSING_STATUSES, SCAN_ACTIONS, UNCLAIMED_STATUSES } from "./status.rules";

const deviceId = optional(id()).meta({
  description: "Made by the caller. Sent again with the same contents it is recorded once, and with others refused",
});
const realTime = optional(instant).meta({ description: "When it happened. A time in the future counts as now" });
const notes = optional(text(2000)).meta({ description: "Seen by the team only" });
const damage = optional(text(300)).meta({
  description: "What is wrong. The customer reads it, and documents print it",
});
const scannedText = text(500).meta({ description: "As it was scanned or typed. A label's QR code is read too" });

export const receivedItemInput = itemInput
  .safeExtend({
    barcodes: z.array(pieceBarcode).nullish().meta({ description: "One for each piece. Generated when left out" }),
    damaged_quantity: optional(wholeNumber(0, MAX_PIECES)).meta({
      description: "How many of its first pieces are damaged. By default all of them, if `condition` is `damaged`",
    }),
  })
  .superRefine(({ barcodes, quantity, damaged_quantity }, context) => {
    if ((damaged_quantity ?? 0) > quantity)
      context.addIssue({ code: "custom", path: ["damaged_quantity"], message: m.invalid_too_many({ max: quantity }) });
    if (barcodes && barcodes.length !== quantity)
      context.addIssue({ code: "custom", path: ["barcodes"], message: m.invalid_barcode_count() });
  });
export type ReceivedItemInput = z.output<typeof receivedItemInput>;

const cargoFields = {
  id: deviceId,
  type: z.enum(SHIPMENT_TYPES).optional(),
  items: listOfItems(receivedItemInput),
  marks: optional(text(200)).meta({ description: "What is written on the packages" }),
  condition: z.enum(CARGO_CONDITIONS).default("good"),
  damage,
  supplier_reference: optional(text(100)).meta({ description: "The courier's number, or the supplier's own" }),
  shelf: optional(text(40)),
  key_count: optional(wholeNumber(0, 99)).meta({ description: "Keys that came with a car" }),
  notes,
  occurred_at: realTime,
};

const ownerFields = {
  shipment_id: optional(id()).meta({
    description: "A booking or an unsailed shipment gains the cargo. An unknown id becomes that of a new shipment",
  }),
  customer_id: optional(id()).meta({
    description: "For a new shipment, as are the ports, type and tracking number. A known shipment must be theirs",
  }),
  destination_port: optional(portCode),
  tracking_number: optional(trackingNumber),
};

export const receiveInput = z.object({ ...cargoFields, ...ownerFields, origin_port: optional(portCode) });
export type ReceiveInput = z.output<typeof receiveInput>;

export const moveDropOffInput = z.object({
  id: id(),
  shipment_id: optional(id()).meta({ description: "A booking or an unsailed shipment of the same ports and type" }),
  customer_id: optional(id()).meta({
    description: "Without `shipment_id`, they get a new shipment. With it, the shipment must be theirs",
  }),
});
export type MoveDropOffInput = z.output<typeof moveDropOffInput>;

export const photoInput = z.object({ id: id(), photo_id: deviceId, occurred_at: realTime });
export type PhotoInput = z.output<typeof photoInput>;

export const lotLabelsInput = labelsInput.omit({ item_id: true, repacking_id: true });
export type LotLabelsInput = z.output<typeof lotLabelsInput>;

export const createUnclaimedInput = z.object({
  ...cargoFields,
  reference: optional(
    code(24)
      .toUpperCase()
      .min(4)
      .regex(/^[A-Z0-9-]+$/, say(m.invalid_code_characters))
      .meta({ example: "U-7K3M9Q" }),
  ).meta({ description: "Generated when left out" }),
  origin_port: portCode.meta({ description: "Where it lies" }),
  destination_port: optional(portCode),
});
export type CreateUnclaimedInput = z.output<typeof createUnclaimedInput>;

export const listUnclaimedInput = listInput(["occurred_at", "reference", "piece_count"], "desc").extend({
  status: optional(z.enum(UNCLAIMED_STATUSES)),
});
export type ListUnclaimedInput = z.output<typeof listUnclaimedInput>;

export const claimInput = z.object({ id: id(), ...ownerFields });
export type ClaimInput = z.output<typeof claimInput>;

export const disposeInput = z.object({ id: id(), reason });
export type DisposeInput = z.output<typeof disposeInput>;

export const changesInput = z.object({
  sketch: optional(z.string().max(sketchLength(MAX_CELLS)).refine(isSketch)).meta({
    description: "Sums up the digests that the device holds, as the guide to cargo describes. Left out, all is sent",
  }),
});

export const lookUpInput = z.object({ code: scannedText });

export const scanInput = z.object({
  id: id().meta({ description: "The container" }),
  scan_id: deviceId,
  barcode: scannedText,
  action: z.enum(SCAN_ACTIONS),
  stripping: z.boolean().nullish().meta({
    description:
      "With `unload`: true at the destination, false to take a piece back out. Left out, the container's status decides",
  }),
  damaged: z.boolean().nullish().meta({ description: "Sets the piece's condition. A later scan can change it" }),
  damage,
  notes,
  reason: volumeReason,
  occurred_at: optional(instant).meta({
    description: "When it happened, for a scan that is sent afterwards. If that is refused, the office is shown it",
  }),
});
export type ScanInput = z.output<typeof scanInput>;

export const settleScansInput = z.object({
  id: id().meta({ description: "The container" }),
  scan_ids: z.array(id()).min(1, say(m.invalid_pieces_required)).max(MAX_PIECES),
  outcome: z.enum(["accept", "dismiss"]).meta({ description: "Whether the records change to follow the scans" }),
  reason,
});
export type SettleScansInput = z.output<typeof settleScansInput>;

export const finishStrippingInput = z.object({ id: id(), occurred_at: realTime });
export type FinishStrippingInput = z.output<typeof finishStrippingInput>;

export const listMissingInput = listInput(["occurred_at"], "desc").extend({
  status: optional(z.enum(MISSING_STATUSES)),
  shipment_id: optional(id()),
  container_id: optional(id()),
});
export type ListMissingInput = z.output<typeof listMissingInput>;

const pieceId = id().meta({ description: "The piece" });

/** For marking a piece missing, and found. */
export const pieceNoteInput = z.object({ id: pieceId, notes, occurred_at: realTime });
export type PieceNoteInput = z.output<typeof pieceNoteInput>;

export const conditionInput = z.object({
  id: pieceId,
  condition: z.enum(CARGO_CONDITIONS),
  damage,
  on_receipt: z.boolean().optional().meta({ description: "It was already damaged when it was received" }),
});
export type ConditionInput = z.output<typeof conditionInput>;

export const writeOffInput = z.object({ id: pieceId, reason });
export type WriteOffInput = z.output<typeof writeOffInput>;
