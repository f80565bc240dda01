import type { Prisma } from "@tallyship/db/client";
import { many, one, reads, rowsOf } from "@tallyship/db/reads";
import { isTeamRole } from "../../../platform/access/role.rules";
import type { TenantContext, UserContext } from "../../../platform/context";
import { refusal } from "../errors";
import { foldEvents } from "./fold-events";
import type { EventKind, EventView } from "./output.schemas";
import { SHIPMENT_ID } from "./view";

export interface EventDetails {
  kind: EventKind;
  location: string;
  occurred_at?: Date;
  container_number?: string;
  notes?: string | null;
  reason?: string | null;
}

type NewEvent = EventDetails &
  Pick<
    Prisma.ShipmentEventCreateManyInput,
    "shipment_id" | "status" | "piece_count" | "new_piece_count" | "estimated_delivery"
  >;

/** A change of customer, and where a drop-off was moved from, are shown only to the team. */
export const isPublic = ({ kind }: { kind: EventKind }): boolean => kind !== "customer_changed" && kind !== "moved_in";

const eventView = rowsOf("shipment_events", "tenant_id", "shipment_id", "sequence", "timezone").select((eb) =>
  one(eb.selectFrom("users").select(["id", "name"]).whereRef("users.id", "=", "shipment_events.author_id")).as(
    "author",
  ),
);

const timelineView = reads
  .selectFrom("shipments")
  .select(["piece_count", many(eventView.where("shipment_id", "=", SHIPMENT_ID).orderBy("sequence")).as("events")]);

/** A visitor's booking is the one event that has no author. */
export async function appendEvents(ctx: TenantContext | UserContext, events: NewEvent[]): Promise<void> {
  await ctx.db.shipmentEvent.createMany({
    data: events.map((event) => ({
      ...event,
      occurred_at: event.occurred_at ?? ctx.now,
      recorded_at: ctx.now,
      timezone: ctx.timezone === ctx.tenant.timezone ? null : ctx.timezone,
      author_id: "user" in ctx ? ctx.user.id : null,
    })),
  });
}

export async function readTimeline(ctx: UserContext, shipmentId: string): Promise<EventView[]> {
  const [shipment] = await ctx.read(timelineView.where("id", "=", shipmentId));
  if (!shipment) throw refusal("shipment_not_found");
  const { events, piece_count } = shipment;
  return isTeamRole(ctx.user.role)
    ? foldEvents(events, piece_count, ({ author_id, notes, reason }) => [author_id, notes, reason])
    : foldEvents(events.filter(isPublic), piece_count).map((event) => ({
        ...event,
        notes: null,
        reason: null,
        author: null,
      }));
}

export async function latestEvent(ctx: TenantContext, shipmentId: string): Promise<EventView> {
  const [event] = await ctx.read(eventView.where("shipment_id", "=", shipmentId).orderBy("sequence", "desc").limit(1));
  if (!event) throw refusal("shipment_not_found");
  return event;
}
