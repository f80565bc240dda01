import { anyOf, reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { unique } from "../../../lib/collections";
import type { ShipmentType } from "../../../lib/freight/shipment-types";
import { invalidFields } from "../../../lib/refusals";
import type { TenantContext } from "../../../platform/context";
import { refusal } from "../errors";
import { categoryChoices } from "./queries";
import { type CategoryChoice, servesType } from "./schemas";

// Checks of the categories that a request names. They run no statement for lines without one.

type Line = { category_id?: string | null };

async function findChosen(ctx: TenantContext, lines: Line[], query = categoryChoices): Promise<CategoryChoice[]> {
  const ids = unique(lines.flatMap(({ category_id }) => category_id ?? []));
  return ids.length > 0 ? ctx.read(query.where("id", "=", anyOf(ids))) : [];
}

/** Each line's category must exist and serve the type. Returns their names, by id. `list` is the lines' field. */
export async function requireCategories(
  ctx: TenantContext,
  lines: Line[],
  type: ShipmentType,
  list: string | null = "items",
): Promise<Map<string, string>> {
  const found = await findChosen(ctx, lines);
  for (const [index, { category_id }] of lines.entries()) {
    if (!category_id) continue;
    const field = list ? `${list}.${index}.category_id` : "category_id";
    const category = found.find(({ id }) => id === category_id);
    if (!category) throw refusal("category_not_found").on(field);
    if (!servesType(category, type)) throw invalidFields({ [field]: m.invalid_category_type(category) });
  }
  return new Map(found.map(({ id, name }) => [id, name]));
}

/**
 * Refuses an archived category, unless the shipment has it already. Cargo that was recorded earlier, such as by an
 * offline scanner, is not checked.
 */
export async function assertCategoriesOffered(
  ctx: TenantContext,
  items: Line[] = [],
  shipmentId?: string,
): Promise<void> {
  const archived = categoryChoices.where("archived_at", "is not", null);
  const kept = (id: string) =>
    reads
      .selectFrom("shipment_items")
      .select("category_id")
      .where("shipment_id", "=", id)
      .where("category_id", "is not", null);
  const [category] = await findChosen(
    ctx,
    items,
    shipmentId ? archived.where("id", "not in", kept(shipmentId)) : archived,
  );
  if (!category) return;
  const index = items.findIndex(({ category_id }) => category_id === category.id);
  throw invalidFields({ [`items.${index}.category_id`]: m.invalid_category_archived(category) });
}
