import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { SHIPMENT_TYPES, type ShipmentType } from "../../../lib/freight/shipment-types";
import { flag, id, optional, text, version } from "../../../platform/schemas/fields";
import { listInput, pageOut } from "../../../platform/schemas/lists";
import { choiceOut, idOut, instantOut, recordOut } from "../../../platform/schemas/outputs";

/** Forms offer them all in one list. */
export const MAX_CATEGORIES = 200;

/** It stands in the title of an invoice line, so it is one line. */
export const printedName = text(60, m.invalid_name_required).overwrite((name) => name.replace(/\s+/g, " "));

export const createCategoryInput = z.object({
  name: printedName.meta({ example: "Batteries" }),
  shipment_type: optional(z.enum(SHIPMENT_TYPES)).meta({ description: "Left out, it serves both types" }),
});
export type CreateCategoryInput = z.output<typeof createCategoryInput>;

export const updateCategoryInput = createCategoryInput
  .partial()
  .extend({ id: id(), version, archived: z.boolean().optional() });
export type UpdateCategoryInput = z.output<typeof updateCategoryInput>;

export const listCategoriesInput = listInput(["name", "created_at"], "asc").extend({
  shipment_type: optional(z.enum(SHIPMENT_TYPES)).meta({ description: "Those that serve this type" }),
  archived: optional(flag).meta({ description: "Lists the archived ones instead" }),
});
export type ListCategoriesInput = z.output<typeof listCategoriesInput>;

const naming = { id: idOut, name: z.string(), shipment_type: choiceOut(SHIPMENT_TYPES).nullable() };

export const categoryOut = z
  .object({ ...recordOut, ...naming, archived_at: instantOut.nullable() })
  .meta({ id: "CargoCategory" });
export type Category = z.output<typeof categoryOut>;
export type CategoryView = z.input<typeof categoryOut>;

export const categoryListOut = pageOut.extend({ cargo_categories: z.array(categoryOut) });

export const categoryChoicesInput = z
  .object({ with_archived: optional(flag).meta({ description: "Adds those that only earlier cargo can have" }) })
  .prefault({});

export const categoryChoiceOut = z.object({ ...naming, archived: z.boolean() });
export type CategoryChoice = z.output<typeof categoryChoiceOut>;

export const categoryChoicesOut = z.object({ cargo_categories: z.array(categoryChoiceOut) });

export function servesType(category: { shipment_type?: ShipmentType | null }, type: ShipmentType): boolean {
  return (category.shipment_type ?? type) === type;
}
