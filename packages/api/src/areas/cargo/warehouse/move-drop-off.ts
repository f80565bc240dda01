import { type DropOff, Prisma, type Shipment } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { groupBy } from "../../../lib/collections";
import { invalidFields } from "../../../lib/refusals";
import { keyOf, type UserContext } from "../../../platform/context";
import { lockRows } from "../../../platform/transactions/locks";
import { execute } from "../../../platform/transactions/query";
import { assertNotBilled, followRemeasuring, moveCover, partsOfShipments } from "../../billing";
import { movePhotos, nameEnds } from "../../company";
import { requireActiveCustomer } from "../../customers";
import { refusal } from "../errors";
import { itemsOf, type Line, type LinePiece, linesOf, piecesIn, removeLines } from "../repacking/lines";
import { deleteShipment } from "../shipments/delete-shipment";
import { assertMayChangeTerms } from "../shipments/edit-shipment";
import { lockCargoAndAccount } from "../shipments/lock-cargo";
import { pieceGroupsOf } from "../shipments/move-pieces";
import { containerIdsOf, findShipments } from "../shipments/queries";
import { leastAdvanced, stageOf } from "../shipments/status.rules";
import { appendEvents } from "../shipments/timeline";
import { updateShipment } from "../shipments/update-shipment";
import { findDropOff } from "./drop-offs";
import type { MoveDropOffInput } from "./input.schemas";
import { lockIntake } from "./intake";
import { movablePieces } from "./movable-pieces";
import { addToShipment, startShipment } from "./receive-cargo";
import { asInput, passBookingOn, restoreBooking, withoutInherited } from "./replaced-booking";

/** Receives a drop-off on another shipment, dated as before, and leaves the first as if it had never come. */
export async function moveDropOff(ctx: UserContext, input: MoveDropOffInput): Promise<void> {
  const { shipment_id, customer_id } = input;
  await lockIntake(ctx);
  const dropOff = await findDropOff(ctx, input.id);
  const from = await lockBoth(ctx, dropOff, input);
  if (customer_id) await requireActiveCustomer(ctx, customer_id);
  const pieces = await movablePieces(ctx, from, dropOff);
  await assertMayChangeTerms(ctx, from.id, "id");
  const heirId = await checkRemainder(ctx, from, dropOff, pieces, input);
  const before = await partsOfShipments(ctx, [from.id]);

  const lines = linesOf(ctx, await itemsOf(ctx, from.id), pieces);
  const { origin_port, destination_port, type } = from;
  const cargo = {
    ...{ customer_id, origin_port, destination_port, type, marks: dropOff.marks, occurred_at: dropOff.occurred_at },
    items: lines.map((line) => withoutInherited(dropOff, asInput(line), [line.id, ...line.pieces.map(({ id }) => id)])),
  };
  const target = shipment_id ? await addToShipment(ctx, shipment_id, cargo) : await startShipment(ctx, cargo);
  const { booked = Prisma.DbNull, booked_lines = Prisma.DbNull } = target;
  await ctx.db.dropOff.update({ where: keyOf(ctx, dropOff.id), data: { ...target, booked, booked_lines } });
  await replaceNewPieces(ctx, target.shipment_id, dropOff, lines);
  const piece_ids = pieces.map(({ id }) => id);
  await movePhotos(ctx, { shipment_id: from.id, drop_off_id: dropOff.id, piece_ids }, target.shipment_id);

  await removeLines(
    ctx,
    lines.map((line) => ({ ...line, pieces: [] })),
  );
  if (heirId) await passBookingOn(ctx, dropOff, heirId);
  else if (dropOff.booked) await restoreBooking(ctx, from, dropOff);
  const [to] = await findShipments(ctx, [target.shipment_id]);
  await recordMove(ctx, from, to, pieces);
  const marks = dropOff.gave_marks && from.marks === dropOff.marks ? null : undefined;
  await updateShipment(ctx, from, { id: from.id, marks });
  await followRemeasuring(ctx, from, { before, after: await partsOfShipments(ctx, [from.id]) }, false);
  if (!dropOff.booked && pieces.length === from.piece_count) await deleteShipment(ctx, from.id);
}

/** Returns the shipment that the drop-off is on. */
async function lockBoth(
  ctx: UserContext,
  dropOff: DropOff,
  { shipment_id, customer_id }: MoveDropOffInput,
): Promise<Shipment> {
  if (shipment_id === dropOff.shipment_id) throw invalidFields({ shipment_id: m.invalid_same_shipment() });
  const ids = [dropOff.shipment_id, ...(shipment_id ? [shipment_id] : [])];
  const owners = (await findShipments(ctx, ids)).map((shipment) => shipment.customer_id);
  await lockRows(ctx, "containers", await containerIdsOf(ctx, ids));
  await lockRows(ctx, "customers", customer_id ? [...owners, customer_id] : owners);
  await lockRows(ctx, "shipments", ids);
  const { shipment: from } = await lockCargoAndAccount(ctx, dropOff.shipment_id);
  const unlike = (await findShipments(ctx, ids)).find((each) =>
    (["origin_port", "destination_port", "type"] as const).some((field) => each[field] !== from[field]),
  );
  if (unlike) throw refusal("shipment_unlike", unlike).on("shipment_id");
  return from;
}

/** Refuses to leave a shipment without cargo or without its booking. Returns the drop-off that takes the booking over. */
async function checkRemainder(
  ctx: UserContext,
  from: Shipment,
  dropOff: DropOff,
  leaving: LinePiece[],
  input: MoveDropOffInput,
): Promise<string | undefined> {
  const shipment_id = from.id;
  const isAll = leaving.length === from.piece_count;
  if (isAll && !dropOff.booked) {
    // A shipment that a move started is given up when that move is undone.
    const [, second] = await ctx.db.shipmentEvent.findMany({
      where: { shipment_id },
      orderBy: { sequence: "asc" },
      take: 2,
    });
    if (second?.kind !== "moved_in" || !input.shipment_id) throw refusal("drop_off_only_cargo", from);
    await assertNotBilled(ctx, from, "customer_id");
  }
  if (isAll || !dropOff.booked) return undefined;
  const heir = await ctx.db.dropOff.findFirst({
    where: { shipment_id, id: { not: dropOff.id }, pieces: { some: { shipment_id } } },
    orderBy: { occurred_at: "asc" },
  });
  if (!heir) throw refusal("drop_off_holds_booking", from);
  return heir.id;
}

/** Receiving made new pieces for these lines. The real ones take their places, and so keep their labels and history. */
async function replaceNewPieces(ctx: UserContext, shipment_id: string, dropOff: DropOff, lines: Line[]): Promise<void> {
  const items = (await itemsOf(ctx, shipment_id)).slice(-lines.length);
  const made = await ctx.db.piece.findMany({
    where: { item_id: { in: items.map(({ id }) => id) } },
    include: { billed: true },
    orderBy: { position: "asc" },
  });
  const madeFor = groupBy(made, (piece) => piece.item_id);
  const real = piecesIn(lines);
  const places = items
    .flatMap(({ id }) => madeFor.get(id) ?? [])
    .map(({ item_id, position, status, billed }, index) => ({
      ...{ id: real[index]?.id ?? "", item_id, position, status },
      invoice_id: billed?.invoice_id ?? null,
    }));
  await execute(ctx)`
    UPDATE pieces p SET shipment_id = ${shipment_id}::uuid, drop_off_id = ${dropOff.id}::uuid,
      item_id = place.item_id, position = place.position, status = place.status
    FROM jsonb_populate_recordset(NULL::pieces, ${JSON.stringify(places)}::jsonb) place
    WHERE p.id = place.id`;
  // A booking may have been invoiced in advance.
  const outgoing = made.map(({ id }) => ({ id, invoice_id: null }));
  for (const [invoice_id, incoming] of groupBy(places, (place) => place.invoice_id)) {
    const own = outgoing.filter((_, index) => made[index]?.billed?.invoice_id === invoice_id);
    await moveCover(ctx, shipment_id, { outgoing: own, incoming });
  }
  await ctx.db.piece.deleteMany({ where: { id: { in: made.map(({ id }) => id) } } });
}

/** Only the team reads the notes, which name the other shipment. */
async function recordMove(ctx: UserContext, from: Shipment, to: Shipment, pieces: LinePiece[]): Promise<void> {
  const location = (await nameEnds(ctx, from)).origin.name;
  const left = (await pieceGroupsOf(ctx, from.id)).filter(({ status }) => status !== "written_off");
  const stage = leastAdvanced(left.map((group) => ({ ...group, status: stageOf(group) })));
  const status = from.status === "delayed" && left.length > 0 ? "delayed" : stage;
  const move = { location, piece_count: pieces.length, notes: `${from.tracking_number} → ${to.tracking_number}` };
  const joined = { shipment_id: to.id, status: to.status, location };
  await appendEvents(ctx, [
    { ...move, shipment_id: from.id, kind: "moved_out", status },
    { ...move, ...joined, kind: "moved_in" },
  ]);
  const moves = [{ shipment_id: from.id, from: leastAdvanced(pieces) }];
  await ctx.publish({ type: "shipment.pieces_moved", cause: "moved_out", to: stage, moves });

  const piece_count = pieces.filter(({ condition }) => condition === "damaged").length;
  if (piece_count === 0) return;
  await appendEvents(ctx, [{ ...joined, kind: "damaged", piece_count }]);
  await ctx.publish({ type: "shipment.condition_changed", shipment_id: to.id, is_damaged: true });
}
