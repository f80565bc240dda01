import { many, reads } from "@tallyship/db/reads";
import type { z } from "zod";
import type { TenantContext } from "../../../platform/context";
import { refusal } from "../errors";
import type { piecesOut } from "./output.schemas";
import { cargoPhotos, photosOf } from "./piece-photos";
import { shelf } from "./shelf";
import { ownPieces } from "./view";

const pieces = ownPieces
  .select(["id", "item_id", "position", "barcode", "status", "last_stage", "container_id", "drop_off_id"])
  .select(["condition", "damage", "damage_noted", "scanned_in_at", "stripped_at", "former_ids"])
  .select((eb) => [
    eb.selectFrom("billed_pieces").select("invoice_id").whereRef("piece_id", "=", "pieces.id").as("invoice_id"),
    shelf,
  ])
  .orderBy("position");

const piecesView = reads.selectFrom("shipments").select([many(pieces).as("pieces"), many(cargoPhotos).as("photos")]);

export async function listPieces(ctx: TenantContext, shipmentId: string): Promise<z.input<typeof piecesOut>> {
  const [shipment] = await ctx.read(piecesView.where("id", "=", shipmentId));
  if (!shipment) throw refusal("shipment_not_found");
  return { pieces: shipment.pieces.map((piece) => Object.assign(piece, { photos: photosOf(piece, shipment.photos) })) };
}
