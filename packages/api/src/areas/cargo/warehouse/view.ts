import { one, type RowOf, reads } from "@tallyship/db/reads";
import { type RawBuilder, sql } from "kysely";
import { measureItem } from "../../../lib/freight/measures";
import type { Journey, NamedEnds } from "../../company";
import { fillOf } from "../containers/capacity.rules";
import { repackedAway, standingRepackings } from "../repacking/net-change";
import { shelf } from "../shipments/shelf";
import type { WarehouseContainerView, WarehousePieceView, WarehouseShipmentView } from "./output.schemas";

// Pieces, shipments and containers as the scanner shows them.

export type PortNamer = (journey: Journey) => Journey & NamedEnds;
type Totals = WarehouseShipmentView["received"];

const NOTHING: Totals = { piece_count: 0, weight_kg: 0, volume_cbm: 0 };

/** The name of the user whose id is in `column`. */
export function userName(column: string): RawBuilder<string> {
  return sql`(SELECT name FROM users WHERE users.id = ${sql.ref(column)})`;
}

const customerName = sql<string>`(SELECT name FROM customers WHERE customers.id = shipments.customer_id)`;

/** Unlike IS NULL, this is never planned as a scan of all the pieces that were ever left without a container. */
export const IN_NO_CONTAINER = sql<boolean>`num_nulls(pieces.container_id) = 1`;

export const pieceView = reads
  .selectFrom("pieces")
  .select(["id", "barcode", "shipment_id", "item_id", "position", "status", "container_id", "last_stage"])
  .select(["condition", "damage", "damage_noted", "scanned_in_at", "stripped_at"])
  .select((eb) => [
    one(
      eb
        .selectFrom("shipment_items")
        .select(["description", "quantity", "weight_kg", "length_cm", "width_cm", "height_cm", "volume_cbm"])
        .whereRef("shipment_items.id", "=", "pieces.item_id"),
    )
      .$notNull()
      .as("item"),
    shelf,
  ]);
type PieceRow = RowOf<typeof pieceView>;

export const piecesInOrder = pieceView.orderBy("shipment_id").orderBy("position");

export function presentPiece<Row extends PieceRow>(piece: Row): Row & WarehousePieceView {
  const { weight_kg, volume_cbm } = measureItem(piece.item, 1);
  const { description } = piece.item;
  const measures = { weight_kg: weight_kg.round(6).toNumber(), volume_cbm: volume_cbm.toNumber() };
  return Object.assign(piece, { description }, measures);
}

/** For a view of pieces: their shipment's tracking number and customer. */
export const ownShipment = one(
  reads
    .selectFrom("shipments")
    .select(["tracking_number", "customer_id", customerName.as("customer_name")])
    .where("id", "=", sql.ref<string>("pieces.shipment_id")),
).$notNull();

export const reportedPieceView = piecesInOrder.select(ownShipment.as("shipment"));
export type ReportedPieceRow = RowOf<typeof reportedPieceView>;

export function reportPiece(
  piece: ReportedPieceRow,
  notes: string | null = null,
): WarehousePieceView & ReportedPieceRow["shipment"] & { notes: string | null } {
  return { ...presentPiece(piece), ...piece.shipment, notes };
}

export const warehouseShipmentView = reads
  .selectFrom("shipments")
  .select(["id", "tracking_number", "status", "type", "customer_id", "consignee_name", "marks", "created_at"])
  .select(["origin_port", "destination_port", "piece_count", "weight_kg", "volume_cbm"])
  .select([
    customerName.as("customer_name"),
    sql<boolean>`shipments.status IN ('booked', 'delayed')
      AND (SELECT true FROM pieces WHERE shipment_id = shipments.id AND pieces.status = 'booked' LIMIT 1) IS NOT NULL`.as(
      "is_awaited",
    ),
    sql<Totals | null>`(SELECT booked FROM drop_offs
      WHERE shipment_id = shipments.id AND booked IS NOT NULL ORDER BY recorded_at DESC LIMIT 1)`.as("booked"),
    sql<string[] | null>`(SELECT array_agg(barcode ORDER BY barcode) FROM retired_labels
      WHERE shipment_id = shipments.id)`.as("retired_barcodes"),
    standingRepackings.as("repackings"),
  ]);
export type WarehouseShipmentRow = RowOf<typeof warehouseShipmentView>;

export function totalsOf(
  shipment: WarehouseShipmentRow,
): Pick<WarehouseShipmentView, "booked" | "received" | "repacked_away"> {
  return shipment.is_awaited
    ? { booked: shipment, received: NOTHING, repacked_away: null }
    : { booked: shipment.booked, received: shipment, repacked_away: repackedAway(shipment.repackings) };
}

export function presentShipment<Row extends WarehouseShipmentRow>(
  shipment: Row,
  named: PortNamer,
): Row & WarehouseShipmentView {
  return { ...shipment, ...named(shipment), ...totalsOf(shipment) };
}

export const pieceWithShipment = pieceView.select(
  one(warehouseShipmentView.where("id", "=", sql.ref<string>("pieces.shipment_id")))
    .$notNull()
    .as("shipment"),
);

export const warehouseContainerView = reads
  .selectFrom("containers")
  .select(["id", "container_number", "type", "status", "estimated_departure", "estimated_arrival", "stripped_at"])
  .select(["max_weight_kg", "max_volume_cbm", "piece_count", "weight_kg", "volume_cbm"])
  .select((eb) =>
    one(
      eb
        .selectFrom("routes")
        .select(["origin_port", "destination_port"])
        .whereRef("routes.id", "=", "containers.route_id"),
    )
      .$notNull()
      .as("route"),
  );

export function presentContainer<Row extends RowOf<typeof warehouseContainerView>>(
  container: Row,
  named: PortNamer,
): Row & WarehouseContainerView {
  return { ...container, ...named(container.route), fill_percentage: fillOf(container).overall };
}
