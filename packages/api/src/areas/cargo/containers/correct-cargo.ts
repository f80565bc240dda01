import type { Piece } from "@tallyship/db/client";
import { indexById, unique } from "../../../lib/collections";
import type { UserContext } from "../../../platform/context";
import { nameEnds } from "../../company";
import { refusal } from "../errors";
import { assertNotRetired } from "../repacking/retired-labels";
import { movePieces } from "../shipments/move-pieces";
import { lockShipments } from "../shipments/queries";
import { findPieces } from "../warehouse/find-pieces";
import { refusalToLoad } from "../warehouse/load-refusal";
import { planLoad } from "../warehouse/scan.rules";
import type { CorrectCargoInput } from "./input.schemas";
import { assertBoundFor } from "./load-cargo";
import { type ContainerRow, lockContainer } from "./queries";
import { hasLeft, STAGE_ABOARD } from "./status.rules";
import { takeOff } from "./unload-cargo";
import { recountContainer } from "./weigh-container";

/** Corrects the records of pieces that did, or did not, sail in a container. No other shipment changes. */
export async function correctCargo(ctx: UserContext, input: CorrectCargoInput): Promise<void> {
  const { id, action, reason } = input;
  const container = await lockContainer(ctx, id);
  if (!hasLeft(container.status)) throw refusal("container_not_sailed", container);
  const read = (): Promise<Piece[]> => ctx.db.piece.findMany({ where: { barcode: { in: input.barcodes } } });
  const seen = await read();
  const known = new Set(seen.map(({ barcode }) => barcode));
  const barcode = input.barcodes.find((each) => !known.has(each));
  if (barcode) await assertNotRetired(ctx, barcode);
  if (barcode) throw refusal("unknown_barcode", { barcode }).on("barcodes");
  const shipments = await lockShipments(ctx, unique(seen.map(({ shipment_id }) => shipment_id)));
  const pieces = await read();

  if (action === "unload") {
    const stray = pieces.find(({ container_id }) => container_id !== id);
    if (stray) throw refusal("piece_not_in_container", { ...container, barcode: stray.barcode });
    if (pieces.some(({ status }) => status === "delivered")) throw refusal("cargo_handed_over");
    return takeOff(ctx, container, { id: { in: pieces.map((piece) => piece.id) } }, { kind: "correction", reason });
  }
  await assertBoundFor(ctx, container, shipments);
  const joining = pieces.filter(({ container_id }) => container_id !== id);
  for (const piece of joining)
    if (planLoad(piece, id) !== "load") throw await refusalToLoad(ctx, piece, indexById(shipments)(piece.shipment_id));
  await putAboard(ctx, container, joining, reason);
}

async function putAboard(ctx: UserContext, container: ContainerRow, pieces: Piece[], reason: string): Promise<void> {
  const { id: container_id, status, container_number, departed_at: loaded_at } = container;
  const { origin, destination } = await nameEnds(ctx, container.route);
  const location = (status === "arrived" ? destination : origin).name;
  await findPieces(ctx, pieces, { location, occurred_at: ctx.now, notes: reason });
  await movePieces(
    ctx,
    { id: { in: pieces.map(({ id }) => id) } },
    { status: STAGE_ABOARD[status], container_id, loaded_at },
    { kind: "correction", location, container_number, reason },
  );
  await recountContainer(ctx, container);
}
