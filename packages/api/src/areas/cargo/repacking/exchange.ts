import type { Shipment, ShipmentItem } from "@tallyship/db/client";
import { anyOf } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { unique } from "../../../lib/collections";
import { invalidFields } from "../../../lib/refusals";
import type { TenantContext, UserContext } from "../../../platform/context";
import { type BillingChange, followRemeasuring, moveCover, partsOfShipments } from "../../billing";
import { nameEnds } from "../../company";
import { refusal } from "../errors";
import { MAX_ITEMS, MAX_PIECES } from "../shipments/input.schemas";
import { appendEvents, type EventDetails } from "../shipments/timeline";
import { updateShipment } from "../shipments/update-shipment";
import { openScans } from "../warehouse/open-refused-scans";
import { addLines, type Line, type LinePiece, piecesIn, removeLines } from "./lines";

// Repacking and its undoing both exchange some pieces on the floor for others.

/**
 * The invoice that takes the pieces which replace these. A piece is on one invoice, so two invoices cannot share it.
 * Unbilled pieces may join billed ones only where a tariff says what they add.
 */
export async function invoiceFor(ctx: TenantContext, shipment_id: string, pieces: LinePiece[]): Promise<string | null> {
  const covers = unique(pieces.map(({ invoice_id }) => invoice_id));
  const [invoice_id = null, another] = covers.filter((id) => id !== null);
  if (!invoice_id || covers.length === 1) return invoice_id;
  const link = await ctx.db.invoiceShipment.findFirst({ where: { invoice_id, shipment_id } });
  if (another || !link?.terms) throw refusal("billed_apart");
  return invoice_id;
}

/** A refused scan says that its piece may be in a container, and would be deleted with the piece. */
async function assertScansSettled(ctx: TenantContext, pieces: LinePiece[]): Promise<void> {
  const ids = anyOf(pieces.map(({ id }) => id));
  const [scanned] = await ctx.read(openScans.select("piece.barcode").where("scan.piece_id", "=", ids));
  if (scanned) throw refusal("scan_unsettled", scanned);
}

interface Exchange {
  repacking_id: string;
  /** The shipment's lines as they stand. */
  items: ShipmentItem[];
  outgoing: Line[];
  incoming: Line[];
  event: Pick<EventDetails, "kind" | "notes">;
}

/** Returns what that billed or credited. The shipment and its customer must be locked. */
export async function exchangePieces(
  ctx: UserContext,
  shipment: Shipment,
  exchange: Exchange,
): Promise<BillingChange[]> {
  const { id: shipment_id, status } = shipment;
  const { repacking_id, items, event } = exchange;
  const [outgoing, incoming] = [piecesIn(exchange.outgoing), piecesIn(exchange.incoming)];
  if (shipment.piece_count - outgoing.length + incoming.length > MAX_PIECES)
    throw invalidFields({ items: m.invalid_too_many_pieces({ max: MAX_PIECES }) });
  await assertScansSettled(ctx, outgoing);
  const before = await partsOfShipments(ctx, [shipment_id]);

  await addLines(ctx, items, exchange.incoming);
  await moveCover(ctx, shipment_id, { outgoing, incoming });
  await removeLines(ctx, exchange.outgoing);
  if ((await ctx.db.shipmentItem.count({ where: { shipment_id } })) > MAX_ITEMS)
    throw invalidFields({ items: m.invalid_too_many({ max: MAX_ITEMS }) });
  await ctx.db.retiredLabel.deleteMany({ where: { shipment_id, repacking_id } });
  await ctx.db.retiredLabel.createMany({
    data: outgoing.map(({ barcode }) => ({ barcode, shipment_id, repacking_id })),
  });

  const location = (await nameEnds(ctx, shipment)).origin.name;
  const counts = { piece_count: outgoing.length, new_piece_count: incoming.length };
  await appendEvents(ctx, [{ ...event, ...counts, shipment_id, status, location }]);
  await updateShipment(ctx, shipment, { id: shipment_id });
  return followRemeasuring(ctx, shipment, { before, after: await partsOfShipments(ctx, [shipment_id]) }, true);
}
