import type { Piece, Shipment } from "@tallyship/db/client";
import { many, reads, rowsOf } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { sql } from "kysely";
import { unique } from "../../../lib/collections";
import { measureColumns, measureItems } from "../../../lib/freight/measures";
import { isClosed } from "../../../lib/freight/shipment-types";
import { invalidFields } from "../../../lib/refusals";
import type { UserContext } from "../../../platform/context";
import { nameEnds } from "../../company";
import { confirmIfUnmistakable } from "../../customers";
import { refusal } from "../errors";
import { changeShipmentStatus } from "../shipments/change-shipment-status";
import { createShipment } from "../shipments/create-shipment";
import { editCargo } from "../shipments/edit-shipment";
import { type ItemInput, MAX_ITEMS, MAX_PIECES } from "../shipments/input.schemas";
import { labelPieces } from "../shipments/label-pieces";
import { lockCargoAndAccount } from "../shipments/lock-cargo";
import { refreshShipments } from "../shipments/move-pieces";
import { setCondition } from "../shipments/piece-condition";
import { findShipments } from "../shipments/queries";
import { appendEvents } from "../shipments/timeline";
import { inPlaceOfBooked, inSharedCategory } from "./booked-lines";
import { damagedQuantities } from "./damaged-lines.rules";
import { dropOffRows, recordDropOff, type Target } from "./drop-offs";
import type { ReceiveInput } from "./input.schemas";
import { assertBarcodesFree, assertReplay, deviceTime, lockIntake } from "./intake";
import { recordBooked } from "./replaced-booking";

type Arrival = ReceiveInput & { occurred_at: Date };

/** What a shipment takes from a drop-off. */
type Cargo = Pick<
  Arrival,
  | "shipment_id"
  | "customer_id"
  | "origin_port"
  | "destination_port"
  | "type"
  | "tracking_number"
  | "marks"
  | "items"
  | "occurred_at"
>;

const linesWithPieces = reads
  .selectFrom("shipment_items")
  .select(
    many(rowsOf("pieces").where("item_id", "=", sql.ref<string>("shipment_items.id")).orderBy("position")).as("pieces"),
  )
  .orderBy("position");

/** Records a drop-off idempotently, and returns its id. Its items are added at the end of the shipment's list. */
export async function receiveCargo(ctx: UserContext, input: ReceiveInput): Promise<string> {
  await lockIntake(ctx);
  const [[earlier], [known]] = await Promise.all([
    input.id ? ctx.read(dropOffRows.where("id", "=", input.id)) : [],
    input.shipment_id ? ctx.read(reads.selectFrom("shipments").select("id").where("id", "=", input.shipment_id)) : [],
  ]);
  if (earlier) {
    await assertReplay(ctx, earlier, input);
    return earlier.id;
  }

  const arrival = { ...input, occurred_at: deviceTime(ctx, input.occurred_at) };
  const target = known ? await addToShipment(ctx, known.id, arrival) : await startShipment(ctx, arrival);
  const id = await recordDropOff(ctx, input, { ...target, occurred_at: arrival.occurred_at });

  const allLines = await ctx.read(linesWithPieces.where("shipment_id", "=", target.shipment_id));
  const lines = allLines.slice(-input.items.length);
  const labels = lines.flatMap((line, index) =>
    line.pieces.map((piece, unit) => ({ piece, barcode: input.items[index]?.barcodes?.[unit] ?? piece.barcode })),
  );
  await labelPieces(ctx, id, labels);

  const quantities = damagedQuantities(input);
  const damaged = lines.flatMap((line, index) => line.pieces.slice(0, quantities[index]));
  if (damaged.length > 0) await noteDamage(ctx, target.shipment_id, damaged, arrival);
  return id;
}

async function noteDamage(
  ctx: UserContext,
  id: string,
  pieces: Piece[],
  { damage, occurred_at }: Arrival,
): Promise<void> {
  const location = (await nameEnds(ctx, (await findShipments(ctx, [id]))[0])).origin.name;
  await setCondition(ctx, id, pieces, { condition: "damaged", damage, on_receipt: true }, { location, occurred_at });
}

const linesOf = ({ items }: Cargo): ItemInput[] => items.map(({ barcodes, damaged_quantity, ...line }) => line);

export async function startShipment(ctx: UserContext, arrival: Cargo): Promise<Target> {
  const { shipment_id, customer_id, origin_port, destination_port, type, tracking_number, marks } = arrival;
  if (!customer_id && shipment_id) throw refusal("shipment_not_found").on("shipment_id");
  if (!customer_id) throw invalidFields({ customer_id: m.invalid_customer_required() });
  if (!origin_port) throw invalidFields({ origin_port: m.invalid_required() });
  if (!destination_port) throw invalidFields({ destination_port: m.invalid_required() });

  await assertBarcodesFree(ctx, arrival.items);
  await confirmIfUnmistakable(ctx, customer_id);
  const fields = { customer_id, origin_port, destination_port, type, tracking_number, marks };
  const origin = { id: shipment_id ?? undefined, occurred_at: arrival.occurred_at };
  const id = await createShipment(ctx, { ...fields, items: linesOf(arrival), status: "received" }, origin);
  return { shipment_id: id, gave_marks: !!marks };
}

/** Uses `editCargo`, which reweighs. The scanner shows no prices, so the difference is billed at the next invoicing. */
export async function addToShipment(ctx: UserContext, id: string, arrival: Cargo): Promise<Target> {
  const { shipment } = await lockCargoAndAccount(ctx, id);
  if (isClosed(shipment.status) || shipment.archived_at) throw refusal("shipment_closed", shipment);
  if (arrival.customer_id && arrival.customer_id !== shipment.customer_id)
    throw refusal("shipment_of_other_customer", shipment).on("shipment_id");
  const isBooking = (await ctx.db.piece.count({ where: { shipment_id: id, status: "booked" }, take: 1 })) > 0;
  await assertBarcodesFree(ctx, arrival.items, isBooking ? id : undefined);

  const stored = await ctx.read(rowsOf("shipment_items").where("shipment_id", "=", id).orderBy("position"));
  const { occurred_at } = arrival;
  const location = (await nameEnds(ctx, shipment)).origin.name;
  const marks = shipment.marks ?? arrival.marks;
  const target = { shipment_id: id, gave_marks: marks !== shipment.marks && !!marks };
  const lines = inSharedCategory(stored, linesOf(arrival));
  if (isBooking) {
    const items = inPlaceOfBooked(stored, lines);
    const booked_lines = await recordBooked(ctx, id, items);
    await editCargo(ctx, { id, marks, items });
    await changeShipmentStatus(ctx, { id, status: "received", location, occurred_at });
    const category_ids = unique(stored.map(({ category_id }) => category_id));
    return { ...target, booked: { ...measureColumns(measureItems(stored)), category_ids }, booked_lines };
  }

  const { piece_count } = measureItems(arrival.items);
  assertRoomFor(shipment, stored.length + arrival.items.length, piece_count);
  const kept = stored.map((item) => ({
    id: item.id,
    description: item.description,
    quantity: item.quantity,
    weight_kg: item.weight_kg.toFixed(),
  }));
  await editCargo(ctx, {
    id,
    marks,
    items: [...kept, ...lines.map((line) => ({ ...line, id: undefined }))],
  });
  await appendEvents(ctx, [
    { shipment_id: id, kind: "dropped_off", status: "received", location, occurred_at, piece_count },
  ]);
  await refreshShipments(ctx, [id]);
  return target;
}

function assertRoomFor(shipment: Shipment, lines: number, morePieces: number): void {
  if (lines > MAX_ITEMS) throw invalidFields({ items: m.invalid_too_many({ max: MAX_ITEMS }) });
  if (shipment.piece_count + morePieces > MAX_PIECES)
    throw invalidFields({ items: m.invalid_too_many_pieces({ max: MAX_PIECES }) });
}
