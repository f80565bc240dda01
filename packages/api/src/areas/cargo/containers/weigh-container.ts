import { countOf, one, reads } from "@tallyship/db/reads";
import { formatNumber } from "@tallyship/i18n/format";
import { getLocale } from "@tallyship/i18n/runtime";
import { sql } from "kysely";
import { unique } from "../../../lib/collections";
import { addMeasures, type Measures, measureColumns, measureItem } from "../../../lib/freight/measures";
import { big, type Exact } from "../../../lib/money";
import { assertCan } from "../../../platform/access/guards";
import { keyOf, type UserContext } from "../../../platform/context";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { refusal } from "../errors";
import { listCustomersAboard } from "./container-customers";
import type { ContainerRow } from "./queries";

type Load = Measures & { shipment_count: number };

const SIZES = ["weight_kg", "length_cm", "width_cm", "height_cm", "volume_cbm"] as const;

/** This runs at every scan. So it has no join, whose plan is poor in a new database, and makes no Decimal objects. */
const countedItems = reads
  .selectFrom("pieces")
  .select((eb) => [
    "shipment_id",
    countOf().as("pieces"),
    one(
      eb
        .selectFrom("shipment_items")
        .select(["quantity", ...SIZES.map((size) => sql<string>`${sql.ref(size)}::text`.as(size))])
        .whereRef("shipment_items.id", "=", "pieces.item_id"),
    )
      .$notNull()
      .as("item"),
  ])
  .groupBy(["shipment_id", "item_id"]);

async function loadOf(ctx: UserContext, containerId: string): Promise<Load> {
  // In a sub-select, the id is hidden from the planner, which then keeps one plan for all containers.
  const items = await ctx.read(countedItems.where("container_id", "=", sql<string>`(SELECT ${containerId}::uuid)`));
  return {
    ...addMeasures(items.map(({ item, pieces }) => measureItem(item, pieces))),
    shipment_count: unique(items.map(({ shipment_id }) => shipment_id)).length,
  };
}

/**
 * Totals the load after a change, and refuses the change if it exceeds a limit. `container` is the locked row from
 * before the change. A manager can override the volume limit with a reason, since soft cargo compresses, but never the
 * weight limit.
 */
export async function weighContainer(
  ctx: UserContext,
  container: ContainerRow,
  volumeReason?: string | null,
): Promise<void> {
  // Cargo of branches that the caller cannot see still counts towards the load.
  const load = await seeingAllBranches(ctx, () => loadOf(ctx, container.id));

  if (load.weight_kg.gt(big(container.max_weight_kg)))
    throw refusal("over_weight_limit", figures(load.weight_kg, container.max_weight_kg));
  if (load.volume_cbm.gt(big(container.max_volume_cbm)) && load.volume_cbm.gt(big(container.volume_cbm))) {
    if (!volumeReason) throw refusal("over_volume_limit", figures(load.volume_cbm, container.max_volume_cbm));
    assertCan(ctx, "records:correct");
  }

  await seeingAllBranches(ctx, () =>
    ctx.db.container.updateMany({ where: { id: container.id }, data: loadColumns(load) }),
  );
  await listCustomersAboard(ctx, container.id);
}

/** Totals a load that has already sailed. If it weighs more than the limit, the limit is raised to match. */
export async function recountContainer(ctx: UserContext, container: ContainerRow): Promise<void> {
  const load = loadColumns(await loadOf(ctx, container.id));
  const max_weight_kg = container.max_weight_kg.lt(load.weight_kg) ? load.weight_kg : undefined;
  await ctx.db.container.update({ where: keyOf(ctx, container.id), data: { ...load, max_weight_kg } });
  await listCustomersAboard(ctx, container.id);
}

function loadColumns(load: Load): ReturnType<typeof measureColumns> & { shipment_count: number } {
  return { ...measureColumns(load), shipment_count: load.shipment_count };
}

function figures(total: Exact, limit: Exact): { total: string; limit: string } {
  const show = (value: Exact): string => formatNumber(getLocale(), big(value).toFixed(), 4);
  return { total: show(total), limit: show(limit) };
}
