import { z } from "zod";
import { documentInput, option } from "../../../platform/documents/schemas";
import { id, optional } from "../../../platform/schemas/fields";
import { originWarehouseOut } from "../../company/browser";

export const CARD_FORMATS = ["pdf", "png"] as const;
export type CardFormat = (typeof CARD_FORMATS)[number];

export const markCardInput = documentInput.extend({
  format: option(CARD_FORMATS).meta({ description: "`pdf` by default" }),
  warehouse_id: optional(id()).meta({ description: "Needed where the company has several origin warehouses" }),
});
export type MarkCardInput = z.output<typeof markCardInput>;

export const shippingMarkOut = z.object({
  shipping_mark: z.string(),
  origin_warehouses: z.array(originWarehouseOut).meta({ description: "Each has its own card" }),
});
export type ShippingMark = z.output<typeof shippingMarkOut>;
