import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { code, id, optional, text, version } from "../../../platform/schemas/fields";
import { listInput, pageOut } from "../../../platform/schemas/lists";
import { choiceOut, recordOut } from "../../../platform/schemas/outputs";
import { portCode } from "../ports/schemas";

/** The languages in which a card can address suppliers. */
export const SUPPLIER_LANGUAGES = ["zh", "ar", "tr", "en", "fr"] as const;
export type SupplierLanguage = (typeof SUPPLIER_LANGUAGES)[number];

export const createWarehouseInput = z.object({
  name: text(100, m.invalid_name_required),
  port: portCode.meta({ description: "The port that its cargo leaves from" }),
  language: z.enum(SUPPLIER_LANGUAGES).meta({ description: "Its suppliers'. Give the other texts in it too" }),
  address: text(500),
  contact_name: optional(text(100)),
  phone: optional(code(100)).meta({ description: "Printed as it is typed, the way that local suppliers dial it" }),
  hours: optional(text(200)),
  notes: optional(text(500)).meta({ description: "Printed on the card" }),
});
export type CreateWarehouseInput = z.output<typeof createWarehouseInput>;

export const updateWarehouseInput = createWarehouseInput.partial().extend({ id: id(), version });
export type UpdateWarehouseInput = z.output<typeof updateWarehouseInput>;

export const listWarehousesInput = listInput(["created_at", "name"], "asc");
export type ListWarehousesInput = z.output<typeof listWarehousesInput>;

export const originWarehouseOut = z
  .object({
    ...recordOut,
    name: z.string(),
    port: z.string(),
    port_name: z.string(),
    language: choiceOut(SUPPLIER_LANGUAGES),
    address: z.string(),
    contact_name: z.string().nullable(),
    phone: z.string().nullable(),
    hours: z.string().nullable(),
    notes: z.string().nullable(),
  })
  .meta({ id: "OriginWarehouse" });
export type OriginWarehouse = z.output<typeof originWarehouseOut>;

export const warehouseListOut = pageOut.extend({ origin_warehouses: z.array(originWarehouseOut) });
