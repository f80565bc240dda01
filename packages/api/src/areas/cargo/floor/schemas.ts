import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import { code, flag, id, optional, text } from "../../../platform/schemas/fields";
import { listInput, pageOut } from "../../../platform/schemas/lists";
import { choiceOut, dateOut, idOut, instantOut, volumeOut, weightOut } from "../../../platform/schemas/outputs";
import { say } from "../../../platform/schemas/validation";
import { journeyOut, portCode } from "../../company/browser";
import { customerSummaryOut } from "../../customers/browser";
import { MAX_ITEMS, MAX_PIECES } from "../shipments/input.schemas";
import { AGE_BANDS, FLOOR_GROUPINGS } from "./rules";

export const shelfName = text(40);

const floorFilters = z.object({
  origin_port: optional(portCode),
  destination_port: optional(portCode),
  customer_id: optional(id()),
  shelf: optional(shelfName),
  shelved: optional(flag).meta({ description: "False for cargo that has no shelf" }),
  age: optional(z.enum(AGE_BANDS)).meta({ description: "Whole days since a row's oldest piece was received" }),
  unmeasured: optional(flag).meta({ description: "Has pieces with neither sides nor a volume" }),
});
export type FloorFilters = z.output<typeof floorFilters> & { search?: string | null };

const TOTALS_SORTS = ["received_at", "piece_count", "weight_kg", "volume_cbm"] as const;

export const FLOOR_SORTS = [...TOTALS_SORTS, "tracking_number", "customer_name", "destination_port", "shelf"] as const;
export const listFloorInput = listInput(FLOOR_SORTS, "asc").extend(floorFilters.shape);
export type ListFloorInput = z.output<typeof listFloorInput>;

export const GROUP_SORTS = ["name", ...TOTALS_SORTS] as const;
export const floorGroupsInput = listInput(GROUP_SORTS, "asc").extend({
  by: z.enum(FLOOR_GROUPINGS).default("destination"),
  ...floorFilters.shape,
});
export type FloorGroupsInput = z.output<typeof floorGroupsInput>;

/** Some of one shipment's pieces on the floor. */
export const pieceChoice = z.object({
  barcodes: z.array(code(100).toUpperCase()).min(1, say(m.invalid_pieces_required)).max(MAX_PIECES).optional(),
  item_ids: z
    .array(id())
    .min(1, say(m.invalid_pieces_required))
    .max(MAX_ITEMS)
    .optional()
    .meta({ description: "Every piece of these lines that is on the floor" }),
});
export type PieceChoice = z.output<typeof pieceChoice>;

export const setShelfInput = pieceChoice.extend({
  id: id(),
  shelf: optional(shelfName).nonoptional(say(m.invalid_required)).meta({ description: "Null for none" }),
});
export type SetShelfInput = z.output<typeof setShelfInput>;

const totalsOut = {
  piece_count: z.int(),
  weight_kg: weightOut,
  volume_cbm: volumeOut.nullable().meta({ description: "Of the measured pieces. Null if there are none" }),
  unmeasured_piece_count: z.int(),
  received_at: instantOut.meta({ description: "When the oldest piece was received" }),
};

const floorLotOut = z
  .object({
    id: idOut.meta({ description: "Stands for the shipment and the shelf together" }),
    shipment_id: idOut,
    tracking_number: z.string(),
    type: choiceOut(SHIPMENT_TYPES),
    marks: z.string().nullable(),
    customer_id: idOut,
    customer: customerSummaryOut,
    ...journeyOut,
    shelf: z.string().nullable(),
    descriptions: z.array(z.string()),
    unmeasured_descriptions: z.array(z.string()),
    ...totalsOut,
    damaged_piece_count: z.int(),
    age_days: z.int(),
  })
  .meta({ id: "FloorLot" });
export type FloorLot = z.output<typeof floorLotOut>;

export const floorListOut = pageOut.extend({ lots: z.array(floorLotOut) });

const summedOut = z.object({ shipment_count: z.int(), ...totalsOut });
export type FloorTotals = z.output<typeof summedOut>;

const floorGroupOut = summedOut.extend({
  id: idOut,
  key: z.string().nullable().meta({ description: "The port, customer id, shelf or age band. Null for no shelf" }),
  name: z.string(),
});
export type FloorGroup = z.output<typeof floorGroupOut>;

export const floorGroupsOut = pageOut.extend({ groups: z.array(floorGroupOut) });

const roomOut = { room_kg: weightOut, room_cbm: volumeOut };

const floorRouteOut = summedOut.extend({
  ...journeyOut,
  containers: z
    .array(z.object({ id: idOut, container_number: z.string(), estimated_departure: dateOut, ...roomOut }))
    .meta({ description: "Those that are loading on this route, with the room left in each" }),
  ...roomOut,
});
export type FloorRoute = z.output<typeof floorRouteOut>;

export const floorRoutesOut = z.object({ routes: z.array(floorRouteOut) });
