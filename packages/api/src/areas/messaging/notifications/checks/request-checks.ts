import { anyOf } from "@tallyship/db/reads";
import { fromDateColumn } from "../../../../lib/calendar";
import { parcelView } from "../../../cargo";
import { isOpenPickup, pickupSidesOf } from "../../../cargo/browser";
import type { Kind } from "../kinds.rules";
import { aboutCargo } from "./cargo-facts";
import { type Check, excerpt, idsIn, trueIf } from "./check";
import { holdOn } from "./money-checks";

const PICKUP_TRUE_IN: Partial<Record<Kind, string[]>> = {
  pickup_requested: ["requested"],
  pickup_changed: ["requested", "confirmed"],
  pickup_confirmed: ["confirmed"],
  pickup_declined: ["declined"],
  pickup_cancelled: ["cancelled"],
};

export const pickup: Check = aboutCargo(async (ctx, claims) => {
  const all = await ctx.db.pickupRequest.findMany({
    where: { shipment_id: { in: idsIn(claims) } },
    orderBy: { id: "desc" },
  });
  const find = (shipmentId: string, id?: string): (typeof all)[number] | undefined =>
    all.find((each) => (id ? each.id === id : each.shipment_id === shipmentId));
  return {
    verdict(cargo, { kind, details: { pickup_id, date, window } }) {
      const request = find(cargo.id, pickup_id);
      if (!request) return "outdated";
      const waitsAt = pickupSidesOf(cargo.groups.map(({ stage }) => ({ status: stage })));
      // The request closed automatically when its cargo's status was set back, which publishes no event.
      if (kind === "pickup_confirmed" && request.status === "cancelled" && !waitsAt.includes(request.side))
        return { kind: "pickup_cancelled", details: { pickup_id: request.id, date } };

      const isSameTime =
        date === fromDateColumn(request.date) && (window ?? request.time_window) === request.time_window;
      const isReplaced = all.some(
        (each) => each.shipment_id === cargo.id && each.id > request.id && isOpenPickup(each),
      );
      const isPast = isOpenPickup(request) && fromDateColumn(request.date) < ctx.companyToday;
      return trueIf(PICKUP_TRUE_IN[kind]?.includes(request.status) && isSameTime && !isReplaced && !isPast);
    },
    async refresh(cargo, claim) {
      const request = find(cargo[0].id, claim.details.pickup_id);
      // The team reads addresses on the request. They are not copied here, so erasing the customer removes them.
      if (!request || !claim.customer_id) return {};
      return {
        ...(claim.kind === "pickup_confirmed" && (await holdOn(ctx, cargo, claim))),
        place: request.side === "destination" ? cargo[0].destination.name : undefined,
        address: request.address?.replace(/\s*\n\s*/g, ", "),
        note: excerpt(request.reply),
      };
    },
    // The shipment's own cancellation notice covers its pickup.
    ifCancelled: () => "outdated",
  };
});

export const parcel: Check = async (ctx, claims) => {
  const ids = claims.flatMap(({ details }) => details.parcel_id ?? []);
  const parcels = await ctx.read(parcelView.where("id", "=", anyOf(ids)));
  return { verdict: ({ details }) => trueIf(parcels.find(({ id }) => id === details.parcel_id)?.unclaimed) };
};

export const ticket: Check = async (ctx, claims) => {
  const settled = await ctx.db.ticket.findMany({
    where: { id: { in: idsIn(claims) }, status: { in: ["resolved", "closed"] } },
    select: { id: true },
  });
  const replies = await ctx.db.ticketReply.findMany({
    where: { id: { in: claims.flatMap(({ details }) => details.reply_id ?? []) }, from_team: true, internal: false },
    include: { files: { select: { id: true } } },
  });
  const isSettled = (ticketId: string): boolean => settled.some(({ id }) => id === ticketId);
  return {
    verdict: ({ kind }, { id }) => trueIf(kind !== "ticket_resolved" || isSettled(id)),
    refresh({ details }) {
      const reply = replies.find(({ id }) => id === details.reply_id);
      if (!reply) return {};
      // Files are uploaded after the reply that they belong to.
      const has_files = reply.files.length > 0 || !reply.body;
      return { note: excerpt(reply.body), has_files, is_resolved: isSettled(reply.ticket_id) };
    },
  };
};
