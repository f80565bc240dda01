import type { DropOff, Shipment } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { groupBy } from "../../../lib/collections";
import type { TenantContext } from "../../../platform/context";
import { refusal } from "../errors";
import { chooseFromFloor, type FloorPiece } from "../floor/choose-pieces";
import { linesIn, piecesIn } from "../repacking/lines";
import { isLoadable, STATUS_LABELS } from "../shipments/status.rules";

/** A drop-off's pieces, if nothing ties them to their shipment, which must be locked. */
export async function movablePieces(ctx: TenantContext, shipment: Shipment, { id }: DropOff): Promise<FloorPiece[]> {
  const shipment_id = shipment.id;
  const repackings = await ctx.db.repacking.findMany({ where: { shipment_id, undone_at: null } });
  if (repackings.some(({ old_lines }) => piecesIn(linesIn(old_lines)).some(({ drop_off_id }) => drop_off_id === id)))
    throw refusal("drop_off_repacked");

  const all = await ctx.db.piece.findMany({ where: { shipment_id }, orderBy: { position: "asc" } });
  // A line that began with this drop-off may have been recounted by hand since. The added pieces came with it too.
  const own = [...groupBy(all, (piece) => piece.item_id).values()].flatMap((line) =>
    line.filter(({ drop_off_id }) => (drop_off_id ?? line[0].drop_off_id) === id),
  );
  if (own.length === 0) throw refusal("drop_off_empty");
  if (own.some(({ repacking_id }) => repacking_id)) throw refusal("drop_off_repacked");
  const away = own.find((piece) => !isLoadable(piece));
  if (away) {
    const words = { barcode: away.barcode, status: STATUS_LABELS[away.status]() };
    throw away.status === "missing"
      ? refusal.saying("drop_off_not_on_floor", m.error_piece_missing(words))
      : refusal("drop_off_not_on_floor", words);
  }

  const pieces = await chooseFromFloor(ctx, shipment, { barcodes: own.map(({ barcode }) => barcode) });
  const billed = pieces.find(({ invoice_id }) => invoice_id);
  if (billed) throw refusal("drop_off_billed", billed);
  return pieces;
}
