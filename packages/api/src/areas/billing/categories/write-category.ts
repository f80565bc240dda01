import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { SHIPMENT_TYPES, type ShipmentType } from "../../../lib/freight/shipment-types";
import { invalidFields } from "../../../lib/refusals";
import { searchText } from "../../../lib/search-text";
import { assertVersion, NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type TenantContext } from "../../../platform/context";
import type { Deleted } from "../../../platform/schemas/outputs";
import { lockThen } from "../../../platform/transactions/locks";
import { queryRow } from "../../../platform/transactions/query";
import { refusal } from "../errors";
import { getCategory } from "./queries";
import { type CategoryView, type CreateCategoryInput, MAX_CATEGORIES, type UpdateCategoryInput } from "./schemas";

async function assertRoom(ctx: TenantContext): Promise<void> {
  if ((await ctx.db.cargoCategory.count({ where: { archived_at: null } })) >= MAX_CATEGORIES)
    throw invalidFields({ name: m.invalid_too_many({ max: MAX_CATEGORIES }) });
}

export async function createCategory(ctx: TenantContext, input: CreateCategoryInput): Promise<string> {
  await assertRoom(ctx);
  const data = { ...input, search_text: searchText(input.name), created_at: ctx.now };
  return (await ctx.db.cargoCategory.create({ data })).id;
}

function lockCategory(ctx: TenantContext, id: string): Promise<CategoryView> {
  return lockThen(ctx, "cargo_categories", [id], () => getCategory(ctx, id));
}

const useRow = z.object({ is_used: z.boolean() });

/** Whether any cargo or rate of these types has the category. */
async function isUsed(ctx: TenantContext, id: string, types: readonly ShipmentType[]): Promise<boolean> {
  const { is_used } = await queryRow(ctx, useRow)`
    SELECT EXISTS (SELECT FROM (
      SELECT (SELECT type FROM shipments WHERE id = shipment_id) FROM shipment_items WHERE category_id = ${id}::uuid
      UNION ALL SELECT (SELECT shipment_type FROM tariffs WHERE id = tariff_id) FROM tariff_rates WHERE category_id = ${id}::uuid
      UNION ALL SELECT shipment_type FROM customer_rates WHERE category_id = ${id}::uuid
      UNION ALL SELECT type FROM unclaimed_cargo WHERE items @> ${JSON.stringify([{ category_id: id }])}::jsonb
    ) uses WHERE type = ANY(${types}::text[])) AS is_used`;
  return is_used;
}

/** Invoices keep the name that they were priced under. */
export async function updateCategory(ctx: TenantContext, input: UpdateCategoryInput): Promise<void> {
  const { id, version, name, shipment_type, archived } = input;
  const category = await lockCategory(ctx, id);
  assertVersion(category, version);
  const dropped = SHIPMENT_TYPES.filter((type) => shipment_type && type !== shipment_type);
  if (shipment_type && shipment_type !== category.shipment_type && (await isUsed(ctx, id, dropped)))
    throw refusal("category_in_use").on("shipment_type");
  if (archived === false && category.archived_at) await assertRoom(ctx);
  const archived_at = archived === undefined ? undefined : archived ? (category.archived_at ?? ctx.now) : null;
  await ctx.db.cargoCategory.update({
    where: keyOf(ctx, id),
    data: { name, search_text: name && searchText(name), shipment_type, archived_at, ...NEXT_VERSION },
  });
}

export async function deleteCategory(ctx: TenantContext, id: string): Promise<Deleted> {
  await lockCategory(ctx, id);
  const archived = await isUsed(ctx, id, SHIPMENT_TYPES);
  if (archived) await updateCategory(ctx, { id, archived });
  else await ctx.db.cargoCategory.delete({ where: keyOf(ctx, id) });
  return { id, archived };
}
