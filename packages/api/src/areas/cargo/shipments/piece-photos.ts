import type { Piece } from "@tallyship/db/client";
import { many, type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import type { TenantContext } from "../../../platform/context";
import { SHIPMENT_ID } from "./view";

export interface Photo {
  id: string;
  name: string;
}

/** For a view of shipments: the photos of one's pieces and drop-offs. A customer sees only the shared ones. */
export const cargoPhotos = reads
  .selectFrom("attachments")
  .select(["id", "piece_id", "drop_off_id"])
  .select((eb) =>
    eb.selectFrom("files").select("name").whereRef("files.id", "=", "attachments.file_id").$asScalar().as("name"),
  )
  .where("shipment_id", "=", SHIPMENT_ID)
  .where((eb) => eb.or([eb("piece_id", "is not", null), eb("drop_off_id", "is not", null)]))
  .orderBy("created_at")
  .orderBy("id");

/** A piece's own photos and, if it was received damaged, those of its drop-off. Repacking passes both on. */
export function photosOf(
  { id, drop_off_id, damage_noted, former_ids }: Pick<Piece, "id" | "drop_off_id" | "damage_noted" | "former_ids">,
  photos: RowOf<typeof cargoPhotos>[],
): Photo[] {
  return photos
    .filter(
      (photo) =>
        former_ids.includes(photo.piece_id ?? photo.drop_off_id ?? "") ||
        (photo.piece_id ? photo.piece_id === id : damage_noted === "on_receipt" && photo.drop_off_id === drop_off_id),
    )
    .map((photo) => ({ id: photo.id, name: photo.name }));
}

const damagedPieces = rowsOf("pieces").where("shipment_id", "=", SHIPMENT_ID).where("condition", "=", "damaged");

const damageView = reads
  .selectFrom("shipments")
  .select([
    many(damagedPieces.orderBy("position")).as("pieces"),
    many(cargoPhotos.where("shared", "=", true)).as("photos"),
  ]);

/** The damaged pieces, with the photos that are shared with the customer. */
export async function sharedDamage(ctx: TenantContext, shipment_id: string): Promise<(Piece & { photos: Photo[] })[]> {
  const found = await ctx.read(damageView.where("id", "=", shipment_id));
  return found.flatMap(({ pieces, photos }) => pieces.map((piece) => ({ ...piece, photos: photosOf(piece, photos) })));
}
