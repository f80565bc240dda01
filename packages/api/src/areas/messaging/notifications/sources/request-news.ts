import { fromDateColumn } from "../../../../lib/calendar";
import { keyOf, type TenantContext } from "../../../../platform/context";
import type { EventOf } from "../../../../platform/jobs/events";
import { hasCourierNumber, parcelView } from "../../../cargo";
import { nameEnds } from "../../../company";
import type { Details, Kind } from "../kinds.rules";
import type { News } from "../news";

const WITH_CUSTOMER = { customer: { select: { id: true, name: true } } } as const;

/** A customer's action notifies the operators, and the team's action notifies the customer. */
function toOtherSide(kind: Kind, byCustomer: boolean, customer: { id: string; name: string }, details: Details): News {
  return byCustomer
    ? { kind, to: "operators", details: { ...details, customer: customer.name } }
    : { kind, to: { customer_id: customer.id }, details };
}

const BOOKING_KINDS = {
  "booking.created": "booking_created",
  "booking.confirmed": "booking_confirmed",
  "booking.changed": "booking_changed",
  "booking.cancelled": "booking_cancelled",
} as const;

export async function bookingNews(ctx: TenantContext, event: EventOf<keyof typeof BOOKING_KINDS>): Promise<News[]> {
  const shipment = await ctx.db.shipment.findUnique({
    where: keyOf(ctx, event.shipment_id),
    include: { ...WITH_CUSTOMER, booking: { select: { source: true, confirmed_at: true, quote_number: true } } },
  });
  if (!shipment || shipment.archived_at) return [];
  const details = {
    records: [{ id: shipment.id, code: shipment.tracking_number }],
    place: (await nameEnds(ctx, shipment)).destination.name,
    quote_number: shipment.booking?.quote_number ?? undefined,
  };
  const isDeclined = event.type === "booking.cancelled" && !event.by_customer && !shipment.booking?.confirmed_at;
  const kind = isDeclined ? "booking_declined" : BOOKING_KINDS[event.type];
  const tell = (byCustomer: boolean): News => toOtherSide(kind, byCustomer, shipment.customer, details);
  // The customer gets a new booking's tracking number in writing, whoever made it.
  if (event.type === "booking.created" && shipment.booking?.source !== "staff") return [tell(true), tell(false)];
  return [tell("by_customer" in event && event.by_customer)];
}

const PICKUP_KINDS: Record<string, Kind> = {
  requested: "pickup_requested",
  confirmed: "pickup_confirmed",
  declined: "pickup_declined",
  cancelled: "pickup_cancelled",
};

export async function pickupNews(
  ctx: TenantContext,
  event: EventOf<"pickup.requested" | "pickup.changed" | "pickup.status_changed">,
): Promise<News[]> {
  const isNew = event.type === "pickup.requested";
  const kind = event.type === "pickup.changed" ? "pickup_changed" : PICKUP_KINDS[isNew ? "requested" : event.status];
  if (!kind) return [];
  const pickup = await ctx.db.pickupRequest.findUnique({
    where: keyOf(ctx, event.pickup_id),
    include: { ...WITH_CUSTOMER, shipment: { select: { tracking_number: true, archived_at: true } } },
  });
  if (!pickup || pickup.shipment.archived_at) return [];
  const records = [{ id: pickup.shipment_id, code: pickup.shipment.tracking_number }];
  const slot = { pickup_id: pickup.id, date: fromDateColumn(pickup.date), window: pickup.time_window };
  return [toOtherSide(kind, isNew || event.by_customer, pickup.customer, { records, ...slot })];
}

/** Tells the team when an announced number and unclaimed cargo meet, whichever came first. The customer is not told. */
export async function parcelNews(
  ctx: TenantContext,
  event: EventOf<"parcel.announced" | "unclaimed.received">,
): Promise<News[]> {
  const lot =
    "unclaimed_id" in event && (await ctx.db.unclaimedCargo.findUnique({ where: keyOf(ctx, event.unclaimed_id) }));
  const parcels = await ctx.read(
    "parcel_id" in event
      ? parcelView.where("id", "=", event.parcel_id)
      : parcelView.where(hasCourierNumber(lot ? lot.supplier_reference : null)),
  );
  return parcels.flatMap(({ id, customer, courier_number, unclaimed }) => {
    if (!unclaimed) return [];
    // The record is the customer, whose branches and erasure it follows.
    const details = {
      records: [{ id: customer.id, code: courier_number }],
      parcel_id: id,
      subject: unclaimed.reference,
    };
    return { ...toOtherSide("parcel_unclaimed", true, customer, details), occasion: `${id}:${unclaimed.id}` };
  });
}

export async function ticketNews(
  ctx: TenantContext,
  event: EventOf<"ticket.created" | "ticket.replied" | "ticket.status_changed">,
): Promise<News[]> {
  const ticket = await ctx.db.ticket.findUnique({ where: keyOf(ctx, event.ticket_id), include: WITH_CUSTOMER });
  if (!ticket) return [];
  const details = { records: [{ id: ticket.id, code: ticket.ticket_number }], subject: ticket.subject };
  if (event.type === "ticket.status_changed") {
    // A reply has its own notification, which covers the change of status.
    return event.status === "resolved" && !event.with_reply
      ? [toOtherSide("ticket_resolved", event.by_customer, ticket.customer, details)]
      : [];
  }

  const isReply = event.type === "ticket.replied";
  const reply = await ctx.db.ticketReply.findFirst({
    where: { ticket_id: ticket.id, id: isReply ? event.reply_id : undefined },
    orderBy: { id: "asc" },
  });
  if (!reply || reply.internal) return [];
  const news = toOtherSide(isReply ? "ticket_replied" : "ticket_opened", !reply.from_team, ticket.customer, {
    ...details,
    reply_id: reply.id,
  });
  return [reply.from_team ? news : { ...news, priority: ticket.priority }];
}

export async function customerNews(
  ctx: TenantContext,
  event: EventOf<"customer.registered" | "customer.changed_address">,
): Promise<News[]> {
  const customer = await ctx.db.customer.findUnique({ where: keyOf(ctx, event.customer_id) });
  if (!customer || customer.archived_at) return [];
  const kind = event.type === "customer.registered" ? "customer_registered" : "address_changed";
  return [toOtherSide(kind, true, customer, { records: [{ id: customer.id, code: customer.code }] })];
}

export async function passwordNews(_: TenantContext, { user_id }: EventOf<"user.password_changed">): Promise<News[]> {
  return [{ kind: "password_changed", to: { user_id }, details: { records: [{ id: user_id, code: "" }] } }];
}
