import { allOf, type Condition, countOf, many, reads } from "@tallyship/db/reads";
import { sql } from "kysely";
import type { z } from "zod";
import type { TenantContext } from "../../../platform/context";
import { hasText, parentHasText, wordPatterns } from "../../../platform/paging/search";
import { customerSummary } from "../../customers";
import type { UnassignedItemsInput } from "../containers/input.schemas";
import type { unassignedItemsOut } from "../containers/output.schemas";
import { refusal } from "../errors";
import { IS_LOADABLE } from "./conditions";
import { itemRows, presentItem, SHIPMENT_ID } from "./view";

const OLDEST_FIRST = sql`shipments.created_at, shipments.id, shipment_items.position`;

const loadablePieces = reads
  .selectFrom("pieces")
  .where(IS_LOADABLE)
  .where("pieces.shipment_id", "=", SHIPMENT_ID)
  .where("pieces.item_id", "=", sql.ref<string>("shipment_items.id"));

const items = itemRows.innerJoin("shipments", "shipments.id", "shipment_items.shipment_id");

/** Aggregated, because to fill a LIMIT PostgreSQL might read every shipment from the oldest on. */
const waitingIds = items
  .clearSelect()
  .select(sql`array_agg(shipment_items.id ORDER BY ${OLDEST_FIRST})`.as("ids"))
  .where("shipments.archived_at", "is", null)
  .where(sql<boolean>`EXISTS ${loadablePieces.select("pieces.id")}`);

const unassignedItemView = items
  .select(["shipments.tracking_number", "shipments.destination_port", "shipments.customer_id"])
  .select([
    customerSummary("shipments.customer_id").as("customer"),
    loadablePieces.select(countOf().as("count")).$asScalar().as("unassigned"),
  ])
  .orderBy(OLDEST_FIRST);

/** Items with received pieces in no container, oldest first. */
export async function listUnassignedItems(
  ctx: TenantContext,
  { id, customer_id, search, limit, offset }: UnassignedItemsInput,
): Promise<z.input<typeof unassignedItemsOut>> {
  const words = wordPatterns(search).map(
    (pattern): Condition =>
      sql`${hasText("shipments", pattern)} OR ${parentHasText("customers", "shipments.customer_id", pattern)}`,
  );
  const wanted = allOf([await shipmentsMeantBy(ctx, id), customer_id && ofCustomer(customer_id), ...words]);
  const onPage = sql<boolean>`shipment_items.id = ANY(waiting.ids[${offset + 1}::int : ${offset + limit}::int])`;
  const [found] = await ctx.read(
    reads
      .selectFrom(waitingIds.where(wanted).as("waiting"))
      .select([sql<number | null>`cardinality(ids)`.as("total"), many(unassignedItemView.where(onPage)).as("items")]),
  );
  return {
    items: (found?.items ?? []).map((item) => ({
      ...item,
      ...presentItem(ctx, item, item.unassigned),
      item_id: item.id,
    })),
    total: found?.total ?? 0,
    limit,
    offset,
  };
}

function ofCustomer(id: string): Condition {
  return sql`shipments.customer_id = ${id}`;
}

async function shipmentsMeantBy(ctx: TenantContext, id: string): Promise<Condition> {
  const route = reads.selectFrom("containers").innerJoin("routes", "routes.id", "containers.route_id");
  const [meant] = await ctx.read(
    reads.selectNoFrom([
      route.select("destination_port").where("containers.id", "=", id).as("port"),
      reads.selectFrom("customers").select("id").where("id", "=", id).as("customer_id"),
    ]),
  );
  if (meant?.port) return sql`shipments.destination_port = ${meant.port}`;
  if (meant?.customer_id) return ofCustomer(id);
  throw refusal("not_found");
}
