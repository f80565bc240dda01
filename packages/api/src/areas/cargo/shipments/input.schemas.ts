import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import {
  calendarDate,
  code,
  decimal,
  flag,
  id,
  instant,
  measure,
  optional,
  phone,
  reason,
  text,
  version,
  whenBlank,
  wholeNumber,
} from "../../../platform/schemas/fields";
import { inputDoubts } from "../../../platform/schemas/input-doubts";
import { listInput, MAX_PAGE_SIZE } from "../../../platform/schemas/lists";
import { say } from "../../../platform/schemas/validation";
import { portCode } from "../../company/browser";
import { personName } from "../../identity/browser";
import { overrulingVolume } from "./item-size.rules";
import { SHIPMENT_SITUATIONS } from "./situation.rules";
import { INITIAL_STATUSES, SHIPMENT_STATUSES } from "./status.rules";

export const MAX_ITEMS = 500;
export const MAX_PIECES = 10_000;
export const MAX_SIDE_CM = 5000;
export const MAX_VOLUME_CBM = 10_000;

const SIDES = ["length_cm", "width_cm", "height_cm"] as const;
const side = optional(measure({ decimals: 2, max: MAX_SIDE_CM }));
// Accepts any volume that the API returns for an item: from 0 for no volume, up to what the largest sides give.
const lineVolume = optional(measure({ decimals: 4, min: 0, max: (MAX_SIDE_CM / 100) ** 3 * MAX_PIECES })).meta({
  description: `Of the whole line, for cargo without sides: at most ${MAX_VOLUME_CBM}. Sides overrule it`,
});

export const itemInput = z
  .object({
    id: id().optional().meta({ description: "On an update, keeps an existing item and its barcodes" }),
    description: text(500, m.invalid_description_required),
    quantity: wholeNumber(1, MAX_PIECES),
    weight_kg: measure({ decimals: 3, max: 1_000_000 }).meta({ description: "Of the whole line" }),
    value: optional(decimal({ decimals: 4, min: 0, max: 1e12 })).meta({
      description: "Of the whole line, in the base currency",
    }),
    length_cm: side,
    width_cm: side,
    height_cm: side,
    volume_cbm: lineVolume,
    category_id: optional(id()).meta({ description: "A cargo category, which may have rates of its own" }),
    hs_code: optional(
      code(20)
        .regex(/^(\d[ .]?){4,12}$/, say(m.invalid_hs_code))
        .meta({ example: "6309.00" }),
    ),
    // Japanese chassis numbers are shorter than 17 characters and have a hyphen.
    vin: optional(
      code(25)
        .overwrite((value) => value.replace(/\s/g, "").toUpperCase())
        .regex(/^[A-Z0-9-]+$/, say(m.invalid_code_characters))
        .meta({ example: "1HGCM82633A004352" }),
    ),
    make: optional(text(60)),
    model: optional(text(60)),
    year: optional(wholeNumber(1900, 2100)),
    this_side_up: z.boolean().optional().meta({ description: "Its height stays vertical in a load plan" }),
    do_not_stack: z.boolean().optional().meta({ description: "Nothing rests on it in a load plan" }),
  })
  .superRefine((item, context) => {
    const missing = SIDES.filter((name) => !item[name]);
    if (missing.length > 0 && missing.length < SIDES.length) {
      context.addIssue({ code: "custom", path: missing.slice(0, 1), message: m.invalid_dimensions_partial() });
    }
    if (missing.length > 0 && Number(item.volume_cbm) > MAX_VOLUME_CBM) {
      context.addIssue({
        code: "custom",
        path: ["volume_cbm"],
        message: m.invalid_number_max({ max: MAX_VOLUME_CBM }),
      });
    }
    if (item.vin && item.quantity > 1) {
      context.addIssue({ code: "custom", path: ["quantity"], message: m.invalid_vin_quantity() });
    }
  });
export type ItemInput = z.output<typeof itemInput>;

inputDoubts.add(lineVolume, {
  about(sent) {
    const { data: item } = itemInput.safeParse(sent);
    const volume = item && overrulingVolume(item)?.round(4).toFixed();
    return volume ? { code: "volume_overruled", message: m.item_volume_overruled({ volume }) } : undefined;
  },
});

export function listOfItems<Item extends z.ZodType<{ quantity: number }>>(item: Item) {
  return z
    .array(item)
    .min(1, say(m.invalid_items_required))
    .max(MAX_ITEMS)
    .refine((items) => items.reduce((pieces, item) => pieces + item.quantity, 0) <= MAX_PIECES, {
      error: () => m.invalid_too_many_pieces({ max: MAX_PIECES }),
    });
}

export const itemsInput = listOfItems(itemInput);

export const trackingNumber = code(40)
  .min(6, say(m.invalid_tracking_number_short))
  .regex(/^[A-Za-z0-9][\w./-]*$/, say(m.invalid_tracking_number_characters))
  .meta({ example: "TS-JEA-7K3M9Q" });

/** Short enough to print as a barcode that a phone can scan. */
export const pieceBarcode = code(100)
  .toUpperCase()
  .regex(/^[A-Z0-9-]{6,24}$/, say(m.invalid_barcode))
  .meta({ example: "P7K3M9Q2XW4H" });

const shipmentFields = z.object({
  customer_id: id(m.invalid_customer_required),
  origin_port: portCode,
  destination_port: portCode,
  type: z.enum(SHIPMENT_TYPES).optional(),
  tracking_number: optional(trackingNumber).meta({ description: "Generated from the origin when left out" }),
  items: itemsInput,
  consignee: z.object({ name: personName, phone: optional(phone), address: optional(text(500)) }).nullish(),
  shipper: z
    .object({ name: personName, address: optional(text(500)) })
    .nullish()
    .meta({ description: "The supplier, where the customer is not the shipper" }),
  marks: optional(text(200)).meta({ description: "What is written on the packages" }),
  insured: z.boolean().optional(),
  special_instructions: optional(text(2000)),
  estimated_delivery: optional(calendarDate()).meta({ description: "In a container, follows its estimated arrival" }),
});

export const createShipmentInput = shipmentFields.extend({ status: z.enum(INITIAL_STATUSES).default("received") });
export type CreateShipmentInput = z.output<typeof createShipmentInput>;

export const updateShipmentInput = shipmentFields.partial().extend({ id: id(), version });
export type UpdateShipmentInput = z.output<typeof updateShipmentInput>;

export const changeCustomerInput = z.object({
  id: id(),
  version,
  customer_id: shipmentFields.shape.customer_id,
  reason,
});
export type ChangeCustomerInput = z.output<typeof changeCustomerInput>;

const itemOfShipment = z.object({ id: id(), item_id: id(), version });

export const splitItemInput = itemOfShipment.extend({
  quantity: optional(wholeNumber(1, MAX_PIECES)).meta({ description: "How many of its last pieces get the new line" }),
  barcodes: z.array(code(100).toUpperCase()).min(1).max(MAX_PIECES).optional().meta({ description: "Or which ones" }),
});
export type SplitItemInput = z.output<typeof splitItemInput>;

export const joinItemInput = itemOfShipment.extend({
  into_item_id: id().meta({ description: "A line of the same shipment, with the same size and weight a piece" }),
});
export type JoinItemInput = z.output<typeof joinItemInput>;

export const statusUpdateInput = z.object({
  id: id(),
  version,
  status: z.enum(SHIPMENT_STATUSES),
  location: text(200, m.invalid_location_required).meta({ description: "Shown on the public tracking page" }),
  notes: optional(text(2000)).meta({ description: "Seen by the team only" }),
  reason: optional(reason).meta({ description: "Needed for a correction" }),
  occurred_at: optional(instant),
});
export type StatusUpdateInput = z.output<typeof statusUpdateInput>;

export const volumeReason = optional(reason).meta({ description: "Lets a manager pass the volume limit" });
const containerId = id(m.invalid_container_required);
const shipmentIds = z
  .array(id(), whenBlank(m.invalid_shipments_required))
  .min(1, say(m.invalid_shipments_required))
  .max(MAX_PAGE_SIZE);
const fromContainer = optional(id()).meta({ description: "For a split shipment: only the pieces in this container" });

export const assignInput = z.object({ id: id(), container_id: containerId, reason: volumeReason });
export const unassignInput = z.object({ id: id(), container_id: fromContainer });

export const bulkAssignInput = z.object({ shipment_ids: shipmentIds, container_id: containerId, reason: volumeReason });
export type BulkAssignInput = z.output<typeof bulkAssignInput>;

export const bulkUnassignInput = z.object({ shipment_ids: shipmentIds, container_id: fromContainer });
export type BulkUnassignInput = z.output<typeof bulkUnassignInput>;

export const trackInput = z.object({ code: text(100) });

export const listShipmentsInput = listInput(
  ["created_at", "tracking_number", "status", "piece_count", "weight_kg", "volume_cbm"],
  "desc",
).extend({
  status: optional(z.enum(SHIPMENT_STATUSES)),
  type: optional(z.enum(SHIPMENT_TYPES)),
  customer_id: optional(id()),
  container_id: optional(id()),
  origin_port: optional(portCode),
  destination_port: optional(portCode),
  unassigned: optional(flag).meta({ description: "Has received pieces that are in no container" }),
  archived: optional(flag),
  situation: optional(z.enum(SHIPMENT_SITUATIONS)).meta({ description: "As the dashboard counts them" }),
  from: optional(calendarDate()).meta({ description: "Created on or after this day" }),
  to: optional(calendarDate()).meta({ description: "Created on or before this day" }),
});
export type ListShipmentsInput = z.output<typeof listShipmentsInput>;
