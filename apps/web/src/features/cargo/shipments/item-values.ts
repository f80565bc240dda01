import { itemInput } from "@tallyship/api/areas/cargo/shipments/input.schemas";
import type { Item } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { isVolumeOnly, type MeasuredItem } from "@tallyship/api/lib/freight/measures";
import { m } from "@tallyship/i18n/messages";
import type { z } from "zod";

export type ItemValues = z.input<typeof itemInput>;
export type ItemField = Exclude<keyof ItemValues, "id">;

/** In the audit log's order. A field that the API adds to an item does not compile until it has a label here. */
export const ITEM_FIELD_LABELS: Record<ItemField, () => string> = {
  description: m.label_description,
  quantity: m.label_quantity,
  weight_kg: m.item_weight,
  length_cm: m.item_length,
  width_cm: m.item_width,
  height_cm: m.item_height,
  volume_cbm: m.item_volume,
  value: m.item_declared_value,
  category_id: m.item_category,
  hs_code: m.item_hs_code,
  vin: m.item_vin,
  make: m.item_make,
  model: m.item_model,
  year: m.item_year,
  this_side_up: m.item_this_side_up,
  do_not_stack: m.item_do_not_stack,
};

/** Optional fields need no blank value. */
export const BLANK_ITEM = { description: "", quantity: "1", weight_kg: "" } satisfies ItemValues;
export const BLANK_VEHICLE = { vin: "", make: "", model: "", year: "" } satisfies Partial<ItemValues>;

/** Spread over an item, these clear the fields that a form hides for goods, and for cars. */
export const NO_VEHICLE: Record<keyof typeof BLANK_VEHICLE, null> = { vin: null, make: null, model: null, year: null };
export const NO_HANDLING = { this_side_up: undefined, do_not_stack: undefined } satisfies Partial<ItemValues>;

/** A stored item as form values. A volume calculated from the dimensions was never typed, so it stays blank. */
export function itemValuesOf(item: Item): ItemValues {
  return { ...item, volume_cbm: isVolumeOnly(item) ? item.volume_cbm : null };
}

/** The valid measures of a line that is still being typed. */
export function readMeasures(item: Partial<ItemValues>): MeasuredItem {
  const read = (field: keyof MeasuredItem): number => Number(itemInput.shape[field].safeParse(item[field]).data ?? 0);
  return {
    quantity: read("quantity") || 1,
    weight_kg: read("weight_kg"),
    length_cm: read("length_cm"),
    width_cm: read("width_cm"),
    height_cm: read("height_cm"),
    volume_cbm: read("volume_cbm"),
  };
}
