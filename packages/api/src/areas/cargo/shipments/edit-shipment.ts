import type Big from "big.js";
import { addMeasures, measureItem } from "../../../lib/freight/measures";
import { big, sum } from "../../../lib/money";
import { can } from "../../../platform/access/role.rules";
import type { UserContext } from "../../../platform/context";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import {
  assertCategoriesOffered,
  assertNotBilled,
  type CargoPart,
  followRemeasuring,
  hasCheaperCategories,
  partsOfShipments,
} from "../../billing";
import { assertBranchServes } from "../../company";
import { awaitedBookings } from "../bookings/conditions";
import { refreeze } from "../bookings/refreeze";
import { chooseSailing } from "../bookings/sailings";
import { updateBooking } from "../bookings/write-booking";
import { itemsAboard } from "../containers/cargo-aboard";
import { type ContainerRow, notLoading } from "../containers/queries";
import { weighContainer } from "../containers/weigh-container";
import { refusal } from "../errors";
import type { UpdateShipmentInput } from "./input.schemas";
import { lockCargoAndAccount } from "./lock-cargo";
import { pieceGroupsOf } from "./move-pieces";
import type { Edited } from "./output.schemas";
import { isBefore, stageOf } from "./status.rules";
import { updateShipment } from "./update-shipment";

const PRICED_BY = ["customer_id", "origin_port", "destination_port", "type"] as const;

/**
 * Edits a shipment. A booking is quoted again if it now needs another tariff, and gets another sailing if its ports
 * change.
 */
export async function editShipment(ctx: UserContext, input: UpdateShipmentInput): Promise<Edited> {
  const { id } = input;
  await assertCategoriesOffered(ctx, input.items, id);
  const [booking] = await ctx.read(awaitedBookings.where("shipments.id", "=", id));
  if (!booking) return editCargo(ctx, input, { billsAtOnce: true });

  const { equipment, ...shipment } = booking;
  const { origin_port = shipment.origin_port, destination_port = shipment.destination_port } = input;
  const isRerouted = origin_port !== shipment.origin_port || destination_port !== shipment.destination_port;
  const container_id = isRerouted ? await chooseSailing(ctx, { origin_port, destination_port, equipment }) : undefined;
  const changes = await editCargo(ctx, input, { billsAtOnce: true });
  if (PRICED_BY.every((field) => (input[field] ?? shipment[field]) === shipment[field])) return changes;
  await updateBooking(ctx, id, { container_id, quote: await refreeze(ctx, id) });
  await ctx.publish({ type: "booking.changed", shipment_id: id, by_customer: false });
  return changes;
}

/**
 * Re-measuring cargo also reweighs its container. The price difference is billed or credited at once only if the caller
 * could preview it, and otherwise at the next invoicing.
 */
export async function editCargo(
  ctx: UserContext,
  input: UpdateShipmentInput,
  { billsAtOnce = false } = {},
): Promise<Edited> {
  const { id } = input;
  const { shipment, containers } = await lockCargoAndAccount(ctx, id);
  const { origin_port = shipment.origin_port, destination_port = shipment.destination_port } = input;
  await assertBranchServes(ctx, { origin_port, destination_port }, "destination_port");
  const before = await partsOfShipments(ctx, [id]);
  const removed_barcodes = await updateShipment(ctx, shipment, input);

  const isChanged = (field: (typeof PRICED_BY)[number] | "insured"): boolean =>
    input[field] !== undefined && input[field] !== shipment[field];
  const repriced = PRICED_BY.find(isChanged);
  if (repriced) {
    await assertNotBilled(ctx, shipment, repriced);
    const wasBooked = shipment.status === "booked" || (await ctx.db.bookedRate.count({ where: { shipment_id: id } }));
    if (wasBooked) await refreeze(ctx, id);
  }
  if (repriced || isChanged("insured")) await assertMayChangeTerms(ctx, id, repriced ?? "insured");
  if (isChanged("customer_id") && (await ctx.db.receiptItem.count({ where: { shipment_id: id }, take: 1 })))
    throw refusal("shipment_has_receipts", shipment).on("customer_id");

  const after = await partsOfShipments(ctx, [id]);
  if (input.items) {
    await reweigh(ctx, containers);
    const basisBefore = priceBasis(before);
    const isLowered = priceBasis(after).some((figure, index) => figure.lt(basisBefore[index] ?? 0));
    if (isLowered || (await hasCheaperCategories(ctx, { before, after }))) await assertMayChangeTerms(ctx, id, "items");
  }
  return { removed_barcodes, billing_changes: await followRemeasuring(ctx, shipment, { before, after }, billsAtOnce) };
}

/** The figures that a tariff may charge by: pieces, weight, volume and insured value. */
function priceBasis(parts: CargoPart[]): Big[] {
  const { piece_count, weight_kg, volume_cbm } = addMeasures(parts.map((part) => measureItem(part, part.pieces)));
  const values = new Map(parts.map(({ item_id, insured, value }) => [item_id, (insured && value) || 0]));
  return [big(piece_count), weight_kg, volume_cbm, sum([...values.values()])];
}

/**
 * After sailing, only a manager may reduce the cargo, give it a cheaper category, or change its type or customer.
 * Otherwise a type with no tariff, or a customer with credit terms, could be used to avoid the bill.
 */
export async function assertMayChangeTerms(ctx: UserContext, shipmentId: string, field: string): Promise<void> {
  if (can(ctx.user.role, "records:correct")) return;
  const sailed = (await pieceGroupsOf(ctx, shipmentId)).some((group) => isBefore("loaded", stageOf(group)));
  if (sailed) throw refusal("forbidden").passableBy("manager").on(field);
}

/** Once a container is closed, changing the measures of its load is a manager's correction. */
async function reweigh(ctx: UserContext, containers: ContainerRow[]): Promise<void> {
  for (const container of containers) {
    const load = addMeasures(await seeingAllBranches(ctx, () => itemsAboard(ctx, container.id)));
    if (load.weight_kg.eq(big(container.weight_kg)) && load.volume_cbm.eq(big(container.volume_cbm))) continue;
    if (container.status !== "loading" && !can(ctx.user.role, "records:correct"))
      throw notLoading(container).passableBy("manager");
    await weighContainer(ctx, container);
  }
}
