import { findTenantById } from "../../../platform/as-owner/tenants";
import type { Services, TenantContext } from "../../../platform/context";
import type { DomainEvent, EventOf } from "../../../platform/jobs/events";
import type { Subscriber } from "../../../platform/jobs/jobs";
import { inTenant } from "../../../platform/transactions/transaction";
import { revokeFormerGuests } from "../../customers";
import type { News } from "./news";
import { reviewScope } from "./review";
import { mayUndoNews, scopeOf } from "./scopes";
import { keptToBranches } from "./sources/branch-audiences";
import {
  conditionNews,
  delayNews,
  handOverNews,
  intakeNews,
  missingNews,
  newlyDelayed,
  newsworthyMoves,
  ownerNews,
  portCallNews,
  readyNews,
  rollOverNews,
  stepNews,
} from "./sources/cargo-news";
import { invoiceNews, paymentNews } from "./sources/money-news";
import { bookingNews, customerNews, parcelNews, passwordNews, pickupNews, ticketNews } from "./sources/request-news";
import { vesselNews } from "./sources/vessel-news";
import { notify } from "./tell";

type Source<Event> = (ctx: TenantContext, event: Event) => Promise<News[]>;

const SOURCES: { [Type in DomainEvent["type"]]?: Source<EventOf<Type>> } = {
  "shipment.created": intakeNews,
  "shipment.pieces_moved": stepNews,
  "shipment.status_changed": delayNews,
  "shipment.ready": readyNews,
  "shipment.condition_changed": conditionNews,
  "shipment.whereabouts_changed": missingNews,
  "shipment.customer_changed": ownerNews,
  "container.departed": portCallNews,
  "container.arrived": portCallNews,
  "container.rolled_over": rollOverNews,
  "vessel.moved": vesselNews,
  "receipt.signed": handOverNews,
  "invoice.issued": invoiceNews,
  "payment.completed": paymentNews,
  "payment.failed": paymentNews,
  "booking.created": bookingNews,
  "booking.confirmed": bookingNews,
  "booking.changed": bookingNews,
  "booking.cancelled": bookingNews,
  "pickup.requested": pickupNews,
  "pickup.changed": pickupNews,
  "pickup.status_changed": pickupNews,
  "parcel.announced": parcelNews,
  "unclaimed.received": parcelNews,
  "ticket.created": ticketNews,
  "ticket.replied": ticketNews,
  "ticket.status_changed": ticketNews,
  "customer.registered": customerNews,
  "customer.changed_address": customerNews,
  "user.password_changed": passwordNews,
};

export async function newsOf(ctx: TenantContext, event: DomainEvent): Promise<News[]> {
  const source = SOURCES[event.type] as Source<DomainEvent> | undefined;
  return source ? keptToBranches(ctx, await source(ctx, event)) : [];
}

/** Corrects the notifications that the event has made untrue, then sends the new ones. */
export async function followEvent(ctx: TenantContext, id: string, event: DomainEvent): Promise<void> {
  if (event.type === "shipment.customer_changed")
    await revokeFormerGuests(ctx, event.shipment_id, event.from_customer_id);
  await reviewScope(ctx, await scopeOf(ctx, event));
  await notify(ctx, id, await newsOf(ctx, event));
}

export const notifier: Subscriber<Services> = {
  name: "notify",
  wants(event) {
    if (mayUndoNews(event)) return true;
    // Most events of these two types need no notification.
    if (event.type === "shipment.pieces_moved") return newsworthyMoves(event).length > 0;
    if (event.type === "shipment.status_changed") return newlyDelayed(event).length > 0;
    return event.type in SOURCES;
  },
  async handle(services, { id, tenant_id, event }) {
    const tenant = await findTenantById(services.database, tenant_id);
    await inTenant(services, tenant, {}, (ctx) => followEvent(ctx, id, event));
  },
};
