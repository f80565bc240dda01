import { allOf, type Condition, reads, type Tables } from "@tallyship/db/reads";
import { type Expression, type ExpressionBuilder, expressionBuilder, sql } from "kysely";
import { addDays } from "../../../lib/calendar";
import { isClosed } from "../../../lib/freight/shipment-types";
import { startOfDay } from "../../../lib/time-zones";
import type { TenantContext } from "../../../platform/context";
import { COLLECTABLE_STATUSES } from "../receipts/status.rules";
import { type ShipmentSituation, UNINVOICED_MEMORY_DAYS } from "./situation.rules";
import { LOADABLE_STATUSES, SHIPMENT_STATUSES } from "./status.rules";

// The dashboard counts by these conditions and the lists filter by them, so the two cannot disagree. Each starts from
// an indexed status or date, to avoid scanning all the company's records.

export type PieceCondition = (piece: ExpressionBuilder<Tables, "pieces">) => Condition;

const eb = expressionBuilder<Tables, "shipments">();

export const IS_LOADABLE: PieceCondition = (piece) =>
  allOf([piece("pieces.container_id", "is", null), piece("pieces.status", "in", LOADABLE_STATUSES)]);

/** Some of the shipment's pieces are in this container. */
export function isAboard(containerId: string | Expression<string>): Condition {
  const aboard = reads.selectFrom("pieces").select("pieces.shipment_id").where("pieces.container_id", "=", containerId);
  return sql`shipments.id = ANY(ARRAY${aboard.distinct()})`;
}

export function hasPiece(condition: PieceCondition): Condition {
  const own = reads.selectFrom("pieces").where("pieces.shipment_id", "=", sql.ref<string>("shipments.id"));
  return eb.exists(own.select("pieces.id").where(condition));
}

export const UNDER_WAY = eb(
  "shipments.status",
  "in",
  SHIPMENT_STATUSES.filter((status) => status !== "booked" && !isClosed(status)),
);

/** From when a delivered shipment is still checked for an invoice. */
function checkedSince(ctx: TenantContext): Date {
  return startOfDay(ctx.timezone, addDays(ctx.today, -UNINVOICED_MEMORY_DAYS));
}

function deliveredLately(ctx: TenantContext): Condition {
  return allOf([eb("shipments.status", "=", "delivered"), eb("shipments.created_at", ">=", checkedSince(ctx))]);
}

const IS_UNINVOICED: PieceCondition = (piece) => {
  const issued = piece
    .selectFrom("billed_pieces")
    .innerJoin("invoices", "invoices.id", "billed_pieces.invoice_id")
    .select("invoices.id")
    .whereRef("billed_pieces.piece_id", "=", "pieces.id")
    .where("invoices.issued_at", "is not", null);
  return allOf([
    piece("pieces.status", "not in", ["booked", "cancelled", "written_off"]),
    piece.not(piece.exists(issued)),
  ]);
};

/** Narrows a search of all shipments for the `uninvoiced` ones, and changes no result. */
export function maybeUninvoiced(ctx: TenantContext): Condition {
  const since = checkedSince(ctx);
  const recent = reads
    .selectFrom("uninvoiced_pieces")
    .select("shipment_id as id")
    .where("shipment_created_at", ">=", since);
  const older = reads.selectFrom("shipments").select("id").where(UNDER_WAY).where("created_at", "<", since);
  return sql`shipments.id = ANY(ARRAY${recent.union(older)})`;
}

export function shipmentIsIn(ctx: TenantContext, situation: ShipmentSituation): Condition {
  switch (situation) {
    case "taken_in":
      return allOf([
        eb("shipments.status", "not in", ["booked", "cancelled"]),
        // A booking can be `delayed` before its cargo is received.
        eb.or([
          eb("shipments.status", "<>", "delayed"),
          hasPiece((piece) => piece("pieces.status", "not in", ["booked", "cancelled"])),
        ]),
      ]);
    case "uncollected":
      return allOf([UNDER_WAY, hasPiece((piece) => piece("pieces.status", "in", COLLECTABLE_STATUSES))]);
    case "uninvoiced":
      return allOf([eb.or([UNDER_WAY, deliveredLately(ctx)]), hasPiece(IS_UNINVOICED)]);
  }
}
