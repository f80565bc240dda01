import { countOf, many, type Read, type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import { groupBy } from "../../../lib/collections";
import { measureItem } from "../../../lib/freight/measures";
import { formatPrice, sum } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import { categoryName } from "../../billing";
import { portNamer } from "../../company";
import { customerSummary } from "../../customers";
import type { ItemView, ShipmentView } from "./output.schemas";
import { isLoadable, PIECE_STATUSES, type PieceStatus } from "./status.rules";
import { vinWarnings } from "./vin.rules";

export const SHIPMENT_ID = sql.ref<string>("shipments.id");
export const ownPieces = reads.selectFrom("pieces").where("shipment_id", "=", SHIPMENT_ID);

/** How many of a shipment's pieces are in each state and place. */
export const pieceCounts = many(
  ownPieces
    .select(["item_id", "status", "last_stage", "container_id", "condition", countOf().as("count")])
    .groupBy(["item_id", "status", "last_stage", "container_id", "condition"]),
);
type PieceCount = RowOf<typeof shipmentView>["piece_counts"][number];

export const containerSummaries = reads
  .selectFrom("containers")
  .select(["id", "container_number", "status", "vessel_name", "voyage"])
  .select(["estimated_departure", "estimated_arrival", "departed_at", "arrived_at"]);

export const itemRows = rowsOf("shipment_items", "tenant_id").select(categoryName("shipment_items.category_id"));

export const shipmentView = rowsOf("shipments", "search_text", "tracking_key", "bare_key", "tenant_id").select([
  customerSummary("shipments.customer_id").as("customer"),
  many(itemRows.where("shipment_id", "=", SHIPMENT_ID).orderBy("position")).as("items"),
  pieceCounts.as("piece_counts"),
  many(
    containerSummaries
      .where("id", "=", sql<string>`ANY(ARRAY${ownPieces.select("container_id")})`)
      .orderBy("estimated_departure"),
  ).as("containers"),
]);
type ShipmentRow = RowOf<typeof shipmentView>;

export async function readShipmentViews(ctx: TenantContext, query: Read<ShipmentRow>): Promise<ShipmentView[]> {
  return presentShipments(ctx, await ctx.read(query));
}

export async function presentShipments(ctx: TenantContext, shipments: ShipmentRow[]): Promise<ShipmentView[]> {
  const named = await portNamer(ctx, shipments);
  return shipments.map((shipment) => {
    const { items, piece_counts, consignee_name: name, consignee_phone: phone, consignee_address: address } = shipment;
    const unassigned = (id: string): number => piecesIn(piece_counts.filter((c) => c.item_id === id && isLoadable(c)));
    return Object.assign(shipment, named(shipment), {
      consignee: name ? { name, phone, address } : null,
      shipper: shipment.shipper_name ? { name: shipment.shipper_name, address: shipment.shipper_address } : null,
      container_ids: shipment.containers.map(({ id }) => id),
      placement: placementOf(piece_counts),
      damaged_piece_count: piecesIn(piece_counts.filter(({ condition }) => condition === "damaged")),
      items: items.map((item) => presentItem(ctx, item, unassigned(item.id))),
      total_value: formatPrice(sum(items.map((item) => item.value ?? 0)), ctx.tenant.currency),
      warnings: vinWarnings(items),
    });
  });
}

export function presentItem(ctx: TenantContext, item: RowOf<typeof itemRows>, unassigned_quantity: number): ItemView {
  const value = item.value && formatPrice(item.value, ctx.tenant.currency);
  return { ...item, value, volume_cbm: measureItem(item).volume_cbm, unassigned_quantity };
}

function piecesIn(counts: PieceCount[]): number {
  return counts.reduce((total, { count }) => total + count, 0);
}

export function placementOf(counts: PieceCount[]): ShipmentView["placement"] {
  const places = [...groupBy(counts, (count) => `${count.status} ${count.last_stage} ${count.container_id}`).values()];
  const stage = ({ status }: { status: PieceStatus }): number => PIECE_STATUSES.indexOf(status);
  return places
    .map((place) => ({
      status: place[0].status,
      last_stage: place[0].last_stage ?? undefined,
      container_id: place[0].container_id,
      piece_count: piecesIn(place),
    }))
    .sort((a, b) => stage(a) - stage(b));
}
