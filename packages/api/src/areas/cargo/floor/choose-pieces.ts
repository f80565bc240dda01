import type { Shipment } from "@tallyship/db/client";
import { type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { invalidFields } from "../../../lib/refusals";
import type { TenantContext } from "../../../platform/context";
import { refusal } from "../errors";
import { assertNotRetired } from "../repacking/retired-labels";
import { SHELF } from "../shipments/shelf";
import { isLoadable, STATUS_LABELS } from "../shipments/status.rules";
import type { PieceChoice } from "./schemas";

const pieceView = rowsOf("pieces", "tenant_id")
  .select((eb) => [
    eb.selectFrom("billed_pieces").select("invoice_id").whereRef("piece_id", "=", "pieces.id").as("invoice_id"),
    SHELF.as("current_shelf"),
  ])
  .orderBy("position");
export type FloorPiece = RowOf<typeof pieceView>;

/**
 * The chosen pieces, or without a choice all that the shipment has on the floor. A barcode that is elsewhere is refused.
 * The shipment must be locked.
 */
export async function chooseFromFloor(
  ctx: TenantContext,
  shipment: Shipment,
  { barcodes, item_ids }: PieceChoice,
): Promise<[FloorPiece, ...FloorPiece[]]> {
  if (shipment.archived_at) throw refusal("shipment_closed", shipment);
  const [pieces, items] = await Promise.all([
    ctx.read(pieceView.where("shipment_id", "=", shipment.id)),
    ctx.read(reads.selectFrom("shipment_items").select("id").where("shipment_id", "=", shipment.id)),
  ]);
  if (item_ids?.some((id) => !items.some((item) => item.id === id))) throw refusal("item_not_found").on("item_ids");

  const pieceWith = new Map(pieces.map((piece) => [piece.barcode, piece]));
  for (const barcode of barcodes ?? []) {
    const piece = pieceWith.get(barcode);
    if (!piece) {
      await assertNotRetired(ctx, barcode);
      throw invalidFields({ barcodes: m.invalid_barcode_not_in_shipment({ barcode }) });
    }
    if (!isLoadable(piece)) throw refusal("piece_not_on_floor", { barcode, status: STATUS_LABELS[piece.status]() });
  }
  const named = new Set([barcodes ?? [], item_ids ?? []].flat());
  const [first, ...others] = pieces
    .filter(isLoadable)
    .filter(({ barcode, item_id }) => named.size === 0 || named.has(barcode) || named.has(item_id));
  if (!first) throw refusal("nothing_on_floor", shipment);
  return [first, ...others];
}
