import { many, one, reads } from "@tallyship/db/reads";
import { bareKey } from "../../../lib/bare-key";
import type { RequestContext, TenantContext } from "../../../platform/context";
import { throttledRead } from "../../../platform/procedures/throttle";
import { nameEnds } from "../../company";
import { bookedSailing, expectedSailing } from "../bookings/booked-sailing";
import { refusal } from "../errors";
import { bookingStatusOf } from "./booking-status";
import { chooseByTrackingNumber } from "./find-by-tracking-number";
import { foldEvents } from "./fold-events";
import type { TrackingView } from "./output.schemas";
import { isPublic } from "./timeline";
import { pieceCounts, placementOf } from "./view";

/** Allows for the typing mistakes of a whole office behind one IP address, but not for guessing a number. */
const MAX_MISSES = 30;

const trackingView = reads
  .selectFrom("shipments")
  .select(["id", "tracking_number", "tracking_key", "status", "origin_port", "destination_port", "piece_count"])
  .select(["estimated_delivery", "container_id", "archived_at"])
  .select((eb) => [
    pieceCounts.as("piece_counts"),
    one(
      eb
        .selectFrom("containers")
        .select(["vessel_name", "estimated_departure", "departed_at", "arrived_at"])
        .whereRef("containers.id", "=", "shipments.container_id"),
    ).as("container"),
    one(
      eb
        .selectFrom("bookings")
        .select(["confirmed_at", bookedSailing.as("container")])
        .whereRef("shipment_id", "=", "shipments.id"),
    ).as("booking"),
    many(
      eb
        .selectFrom("shipment_events")
        .select(["kind", "status", "location", "container_number", "piece_count", "estimated_delivery", "occurred_at"])
        .select("new_piece_count")
        .whereRef("shipment_id", "=", "shipments.id")
        .orderBy("sequence"),
    ).as("events"),
  ]);

export function trackShipment(request: RequestContext, code: string): Promise<TrackingView> {
  return byTrackingNumber(request, code, (ctx) => findTracking(ctx, code));
}

/** Every lookup by tracking number shares one rate limit on misses. */
export async function byTrackingNumber<Found>(
  request: RequestContext,
  code: string,
  find: (ctx: TenantContext) => Promise<Found | undefined>,
): Promise<Found> {
  const tracking = await throttledRead(
    request,
    ({ id }) => ({ [`track:${id}:${request.clientAddress}`]: MAX_MISSES }),
    find,
  );
  if (!tracking) throw refusal("tracking_not_found", { code });
  return tracking;
}

export async function findTracking(ctx: TenantContext, code: string): Promise<TrackingView | undefined> {
  const shipment = chooseByTrackingNumber(await ctx.read(trackingView.where("bare_key", "=", bareKey(code))), code);
  if (!shipment) return undefined;
  const { booking, piece_counts } = shipment;
  const isAboard = piece_counts.some(({ container_id }) => container_id === shipment.container_id);
  const container = isAboard ? shipment.container : null;
  const intended = expectedSailing(shipment, booking);
  return Object.assign(shipment, await nameEnds(ctx, shipment), {
    placement: placementOf(piece_counts),
    booking_status: await bookingStatusOf(ctx, shipment, booking),
    estimated_delivery: shipment.estimated_delivery ?? intended?.estimated_arrival ?? null,
    vessel_name: container?.vessel_name ?? null,
    estimated_departure: (container ?? intended)?.estimated_departure ?? null,
    departed_at: container?.departed_at ?? null,
    arrived_at: container?.arrived_at ?? null,
    events: foldEvents(shipment.events.filter(isPublic), shipment.piece_count),
  });
}
