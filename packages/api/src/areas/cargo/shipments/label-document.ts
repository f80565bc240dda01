import { many, one } from "@tallyship/db/reads";
import { countryName, formatDay } from "@tallyship/i18n/format";
import { m } from "@tallyship/i18n/messages";
import type { LabelsProps } from "@tallyship/pdf/props/cargo";
import { piecePath } from "../../../lib/links";
import { invalidFields } from "../../../lib/refusals";
import type { TenantContext } from "../../../platform/context";
import type { PreparedDocument } from "../../../platform/documents/prepared-document";
import { prepare } from "../../company";
import { refusal } from "../errors";
import { type LabelsInput, MAX_LABELS } from "./document.schemas";
import { ownEvents, printedShipment, readShipment, warehouseMarks } from "./shipment-document";
import { ownPieces } from "./view";

const labelledShipment = printedShipment.select([
  "created_at",
  one(ownEvents.limit(1)).as("first_event"),
  many(ownPieces.select(["barcode", "item_id", "drop_off_id", "repacking_id"]).orderBy("position")).as("pieces"),
]);

/** The labels of a whole shipment, or of one drop-off. */
export async function labelsDocument(
  ctx: TenantContext,
  input: LabelsInput,
  dropOffId?: string,
): Promise<PreparedDocument> {
  const { locale, shipment, seller, consignee, origin, destination } = await readShipment(ctx, input, labelledShipment);
  // Positions have gaps once pieces are removed, so a piece's number is its rank.
  const offered = shipment.pieces
    .map((piece, index) => ({ ...piece, number: index + 1 }))
    .filter(({ item_id }) => !input.item_id || item_id === input.item_id)
    .filter(({ drop_off_id }) => !dropOffId || drop_off_id === dropOffId)
    .filter(({ repacking_id }) => !input.repacking_id || repacking_id === input.repacking_id);
  if (offered.length === 0 && !input.item_id) throw refusal.saying("item_not_found", m.error_no_pieces_to_label());
  const pieces = inRange(offered, input);
  const props: LabelsProps = {
    locale,
    issuerName: seller.name,
    mark: shipment.status === "cancelled" ? "cancelled" : undefined,
    trackingNumber: shipment.tracking_number,
    origin: origin.name,
    destination: { ...destination, country: countryName(locale, destination.country) },
    consignee: consignee.name,
    marks: warehouseMarks(shipment),
    date: formatDay(locale, shipment.created_at.toISOString(), shipment.first_event?.timezone ?? ctx.tenant.timezone),
    pieceCount: shipment.piece_count,
    pieces: pieces.map(({ number, barcode }) => ({
      number,
      barcode,
      url: ctx.link(piecePath(shipment.tracking_number, barcode)) ?? barcode,
    })),
  };
  const range = pieces.length < shipment.piece_count ? `-${pieces[0]?.number}-${pieces.at(-1)?.number}` : "";
  return prepare(ctx, `labels-${shipment.tracking_number}${range}`, { document: "labels", props });
}

export function inRange<Piece extends { number: number }>(
  offered: Piece[],
  { from, to }: Pick<LabelsInput, "from" | "to">,
): Piece[] {
  const [first, last] = [offered[0]?.number, offered.at(-1)?.number];
  if (!first || !last) throw refusal("item_not_found").on("item_id");

  const chosen = offered.filter(({ number }) => number >= (from ?? first) && number <= (to ?? last));
  if (chosen.length === 0) throw invalidFields({ from: m.cargo_labels_none({ first, last }) });
  if (chosen.length > MAX_LABELS)
    throw invalidFields({ to: m.cargo_labels_too_many({ max: MAX_LABELS, wanted: chosen.length }) });
  return chosen;
}
