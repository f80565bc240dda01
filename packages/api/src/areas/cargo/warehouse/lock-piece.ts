import type { Piece, Shipment } from "@tallyship/db/client";
import { one, reads, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import type { TenantContext } from "../../../platform/context";
import { lockThen } from "../../../platform/transactions/locks";
import { nameEnds } from "../../company";
import { type ContainerRow, findContainer } from "../containers/queries";
import { refusal } from "../errors";
import { isBefore, stageOf } from "../shipments/status.rules";

export interface LockedPiece {
  piece: Piece;
  shipment: Shipment;
  /** The container that the piece is recorded in. */
  holder?: ContainerRow;
}

/** The port where the piece is, or last was. */
export async function placeOf(ctx: TenantContext, { piece, shipment }: LockedPiece): Promise<string> {
  const { origin, destination } = await nameEnds(ctx, shipment);
  const stage = stageOf(piece);
  return stage === "cancelled" || isBefore(stage, "arrived") ? origin.name : destination.name;
}

export type SeenPiece = Pick<Piece, "id" | "shipment_id" | "container_id">;

export const seenPieces = reads.selectFrom("pieces").select(["id", "shipment_id", "container_id"]);

const withShipment = rowsOf("pieces").select(
  one(rowsOf("shipments").where("id", "=", sql.ref<string>("pieces.shipment_id")))
    .$notNull()
    .as("shipment"),
);

export async function lockPiece(ctx: TenantContext, id: string): Promise<LockedPiece> {
  const [seen] = await ctx.read(seenPieces.where("id", "=", id));
  if (!seen) throw refusal("piece_not_found");
  return lockSeenPiece(ctx, seen);
}

/** Locks a piece's container, any `others`, and its shipment. The shipment's lock also covers the piece. */
export async function lockSeenPiece(ctx: TenantContext, seen: SeenPiece, others: string[] = []): Promise<LockedPiece> {
  const [row] = await lockThen(ctx, "containers", seen.container_id ? [seen.container_id, ...others] : others, () =>
    lockThen(ctx, "shipments", [seen.shipment_id], () => ctx.read(withShipment.where("id", "=", seen.id))),
  );
  if (!row) throw refusal("piece_not_found");
  const { shipment, ...piece } = row;
  // The piece may have been loaded while waiting for the locks.
  if (piece.container_id !== seen.container_id) return lockSeenPiece(ctx, piece, others);
  return { piece, shipment, holder: piece.container_id ? await findContainer(ctx, piece.container_id) : undefined };
}
