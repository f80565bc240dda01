import { countOf, reads } from "@tallyship/db/reads";
import { expressionBuilder, type RawBuilder, sql } from "kysely";
import type { Exact } from "../../../lib/money";
import { IS_LOADABLE } from "../shipments/conditions";
import { LOADABLE_STATUSES } from "../shipments/status.rules";
import { ownPieces } from "../shipments/view";

// A lot is one shipment's pieces on one shelf. The floor is found from the shipments that have not sailed, by their
// indexed status, so it costs the same however long the history is.

const eb = expressionBuilder();

export const instantOf = (value: RawBuilder<unknown>) => eb.cast<Date>(value, "timestamptz");

/** A row's id, where it stands for several records. */
export const idFrom = (key: RawBuilder<unknown>): RawBuilder<string> => sql`md5(${key})::uuid`;

const parts = ownPieces
  .select(["item_id", "drop_off_id", "shelf", countOf().as("pieces")])
  .select(countOf(sql`condition = 'damaged'`).as("damaged"))
  .where(IS_LOADABLE)
  .groupBy(["item_id", "drop_off_id", "shelf"]);

/** As `measureItem` computes it, but null where it is not known. */
const VOLUME = sql`coalesce(item.length_cm * item.width_cm * item.height_cm * part.pieces * 0.000001,
  item.volume_cbm * part.pieces / item.quantity)`;
const IS_UNMEASURED = sql`item.length_cm IS NULL AND item.volume_cbm IS NULL`;

/** For pieces that came in no drop-off. An intake that was corrected back to `booked` does not count. */
const FIRST_RECEIVED = sql`(SELECT min(occurred_at) FROM shipment_events e
  WHERE e.shipment_id = shipments.id AND e.status NOT IN ('booked', 'delayed', 'cancelled') AND e.sequence > (
    SELECT coalesce(max(sequence), 0) FROM shipment_events WHERE shipment_id = shipments.id AND status = 'booked'))`;

const shelves = reads
  .selectFrom(parts.as("part"))
  .innerJoin("shipment_items as item", "item.id", "part.item_id")
  .leftJoin("drop_offs", "drop_offs.id", "part.drop_off_id")
  .select([
    sql<string>`upper(coalesce(part.shelf, drop_offs.shelf, ''))`.as("shelf"),
    sql<number>`sum(part.pieces)::int`.as("piece_count"),
    sql<number>`sum(part.damaged)::int`.as("damaged_piece_count"),
    sql<Exact>`sum(item.weight_kg * part.pieces / item.quantity)`.as("weight_kg"),
    sql<Exact>`coalesce(sum(${VOLUME}), 0)`.as("volume_cbm"),
    sql<number>`coalesce(sum(part.pieces) FILTER (WHERE ${IS_UNMEASURED}), 0)::int`.as("unmeasured_piece_count"),
    sql<string[]>`array_agg(DISTINCT item.description)`.as("descriptions"),
    sql<string[]>`coalesce(array_agg(DISTINCT item.description) FILTER (WHERE ${IS_UNMEASURED}), '{}')`.as(
      "unmeasured_descriptions",
    ),
    instantOf(sql`min(coalesce(drop_offs.occurred_at, ${FIRST_RECEIVED}, shipments.created_at))`).as("received_at"),
  ])
  .groupBy(sql`1`);

const lots = reads
  .selectFrom("shipments")
  .innerJoinLateral(shelves.as("lot"), (join) => join.onTrue())
  .selectAll("lot")
  .select(["shipments.id as shipment_id", "tracking_number", "type", "marks", "customer_id"])
  .select(["origin_port", "destination_port", idFrom(sql`shipments.id || lot.shelf`).as("id")])
  .select(sql<string>`(SELECT name FROM customers WHERE customers.id = shipments.customer_id)`.as("customer_name"))
  .where("shipments.status", "in", [...LOADABLE_STATUSES, "delayed"])
  .where("shipments.archived_at", "is", null);

export const floor = reads.selectFrom(lots.as("floor"));

/** For a query that groups the floor. */
export const SUMS = [
  sql<number>`count(DISTINCT shipment_id)::int`.as("shipment_count"),
  sql<number>`sum(piece_count)::int`.as("piece_count"),
  sql<Exact>`sum(weight_kg)`.as("weight_kg"),
  sql<Exact>`sum(volume_cbm)`.as("volume_cbm"),
  sql<number>`sum(unmeasured_piece_count)::int`.as("unmeasured_piece_count"),
  instantOf(sql`min(received_at)`).as("received_at"),
] as const;

interface Measured {
  piece_count: number;
  unmeasured_piece_count: number;
  volume_cbm: Exact;
}

/** Cargo without measures has no volume, rather than 0. */
export function knownVolume({ piece_count, unmeasured_piece_count, volume_cbm }: Measured): Exact | null {
  return unmeasured_piece_count < piece_count ? volume_cbm : null;
}
