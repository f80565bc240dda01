import type { Prisma, Shipment } from "@tallyship/db/client";
import { assertMayCorrect, assertVersion, occurredAt } from "../../../platform/access/guards";
import { isTeamRole } from "../../../platform/access/role.rules";
import type { UserContext } from "../../../platform/context";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { unbillShipment } from "../../billing";
import { confirmIfUnmistakable } from "../../customers";
import { updateBooking } from "../bookings/write-booking";
import { unloadFrom } from "../containers/unload-cargo";
import { refusal } from "../errors";
import type { StatusUpdateInput } from "./input.schemas";
import { lockCargoAndAccount } from "./lock-cargo";
import { movePieces, pieceGroupsOf, refreshShipments } from "./move-pieces";
import { assertAfterDeparture, assertSailsAfterReceipt } from "./plausible-dates";
import {
  hasSailed,
  leastAdvanced,
  planStatusChange,
  SHIPMENT_STATUS_LABELS,
  type ShipmentStatus,
} from "./status.rules";
import { appendEvents, type EventDetails } from "./timeline";

/** Sets a status by hand. Cancelling also takes the cargo out of its container and off its draft invoices. */
export async function changeShipmentStatus(ctx: UserContext, input: StatusUpdateInput): Promise<void> {
  const { id, status, location, notes, reason } = input;
  const { shipment, containers } = await lockCargoAndAccount(ctx, id);
  assertVersion(shipment, input.version);
  if (shipment.archived_at) throw refusal("shipment_closed", shipment);

  const groups = await pieceGroupsOf(ctx, id);
  const plan = planStatusChange(groups, status);
  const change = {
    from: SHIPMENT_STATUS_LABELS[shipment.status](),
    to: SHIPMENT_STATUS_LABELS[status](),
  };
  if (plan.kind === "refused")
    throw plan.code === "invalid_transition" ? refusal(plan.code, change) : refusal(plan.code);
  if (plan.kind === "correction") assertMayCorrect(ctx, reason, change);

  if (["booked", "cancelled"].includes(leastAdvanced(groups))) await assertWeighed(ctx, shipment, status);

  const kind = plan.kind === "correction" ? "correction" : "status";
  const occurred_at = occurredAt(ctx, input.occurred_at);
  const event: EventDetails = { kind, location, notes, reason, occurred_at };
  if (status !== "delayed" && plan.moving.length > 0 && hasSailed({ status })) {
    if (status !== "in_transit" && groups.some(hasSailed)) await assertAfterDeparture(ctx, id, occurred_at);
    await assertSailsAfterReceipt(ctx, { shipment_id: id }, { occurred_at, reason });
  }

  if (status === "cancelled") {
    await seeingAllBranches(ctx, () => unbillShipment(ctx, shipment));
    for (const container of containers) await unloadFrom(ctx, container, [id]);
    await movePieces(ctx, { shipment_id: id }, { status }, event);
  } else if (status === "delayed" || plan.moving.length === 0) {
    await appendEvents(ctx, [{ ...event, shipment_id: id, status }]);
    await refreshShipments(ctx, [id]);
  } else {
    // A lost piece that was cancelled with the others is reinstated with them.
    const moving: Prisma.PieceWhereInput = { shipment_id: id, OR: [...plan.moving, { last_stage: "cancelled" }] };
    if (await ctx.db.piece.count({ where: { ...moving, handed: { isNot: null } }, take: 1 }))
      throw refusal("cargo_handed_over");
    await movePieces(ctx, moving, { status }, event);
  }
  if (leastAdvanced(groups) === "booked") await settleBooking(ctx, shipment, status);
}

/** Receiving the cargo confirms the contact who booked it. */
async function settleBooking(ctx: UserContext, { id, customer_id }: Shipment, status: ShipmentStatus): Promise<void> {
  if (status === "booked" || status === "delayed") return;
  if (status !== "cancelled") await confirmIfUnmistakable(ctx, customer_id);
  else if (await updateBooking(ctx, id, { cancel_reason: null }))
    await ctx.publish({ type: "booking.cancelled", shipment_id: id, by_customer: !isTeamRole(ctx.user.role) });
}

/** Cargo can be booked from a quote without a weight, but a container's limit needs one. */
async function assertWeighed(ctx: UserContext, shipment: Shipment, status: ShipmentStatus): Promise<void> {
  if (["booked", "delayed", "cancelled"].includes(status)) return;
  if (await ctx.db.shipmentItem.count({ where: { shipment_id: shipment.id, weight_kg: 0 } }))
    throw refusal("weight_required", shipment);
}
