import type { Prisma, Shipment } from "@tallyship/db/client";
import { fromDateColumn } from "../../../../lib/calendar";
import { groupBy } from "../../../../lib/collections";
import { keyOf, type TenantContext } from "../../../../platform/context";
import type { EventOf } from "../../../../platform/jobs/events";
import { AWAITING_SAILING, isBefore, type PieceStatus } from "../../../cargo";
import { nameEnds } from "../../../company";
import { damageDetails, damagedPieces } from "../checks/damage-checks";
import type { Details, Kind } from "../kinds.rules";
import type { News } from "../news";

type Cargo = Shipment & { part?: boolean };

function liveShipments(ctx: TenantContext, where: Prisma.ShipmentWhereInput): Promise<Shipment[]> {
  return ctx.db.shipment.findMany({
    where: { AND: where, archived_at: null, status: { not: "cancelled" } },
    orderBy: { id: "asc" },
  });
}

function perCustomer(kind: Kind, cargo: Cargo[], details: Omit<Details, "records"> = {}, occasion?: string): News[] {
  return [...groupBy(cargo, (shipment) => shipment.customer_id)].map(([customer_id, own]) => ({
    kind,
    occasion,
    to: { customer_id },
    details: { ...details, records: own.map(({ id, tracking_number, part }) => ({ id, code: tracking_number, part })) },
  }));
}

/** The notifications for a single shipment that reaches a stage. */
async function reached(ctx: TenantContext, kind: Kind, shipment: Cargo): Promise<News[]> {
  const { origin, destination } = await nameEnds(ctx, shipment);
  const estimate = kind === "departed" ? shipment.estimated_delivery : null;
  const place = kind === "received" || kind === "departed" ? origin.name : destination.name;
  // "Received" is notified once, however many events report it.
  const occasion = kind === "received" ? shipment.id : undefined;
  const tally = kind === "received" ? await tallyOf(ctx, shipment) : undefined;
  return perCustomer(
    kind,
    [shipment],
    { place, ...tally, date: estimate ? fromDateColumn(estimate) : undefined },
    occasion,
  );
}

async function tallyOf(
  ctx: TenantContext,
  { id, piece_count }: Shipment,
): Promise<Pick<Details, "tally" | "drop_off_id">> {
  const dropOffs = await ctx.db.dropOff.findMany({ where: { shipment_id: id }, select: { id: true, booked: true } });
  const first = dropOffs.find(({ booked }) => booked);
  const booked = (first?.booked as { piece_count: number } | undefined)?.piece_count;
  return booked && booked !== piece_count ? { tally: { counted: piece_count, booked }, drop_off_id: first?.id } : {};
}

export async function intakeNews(ctx: TenantContext, { shipment_id }: EventOf<"shipment.created">): Promise<News[]> {
  const [shipment] = await liveShipments(ctx, {
    id: shipment_id,
    status: { not: "booked" },
    events: { some: { kind: "created", status: { not: "booked" } } },
  });
  return shipment ? reached(ctx, "received", shipment) : [];
}

const KIND_AT: Partial<Record<PieceStatus, Kind>> = {
  in_transit: "departed",
  arrived: "arrived",
  ready_for_pickup: "ready_for_pickup",
  delivered: "delivered",
};

/**
 * The moves to notify: statuses set by hand, and cargo added to a container after sailing. Containers and receipts have
 * their own events, and a step back is not notified.
 */
export function newsworthyMoves({ cause, to, moves }: EventOf<"shipment.pieces_moved">): string[] {
  if ((cause !== "status" && cause !== "correction") || to === "cancelled") return [];
  const isNews = ({ from }: (typeof moves)[number]): boolean =>
    cause === "status"
      ? !!KIND_AT[to] || from === "booked"
      : !!KIND_AT[to] && from !== "cancelled" && isBefore(from, to);
  return moves.filter(isNews).map(({ shipment_id }) => shipment_id);
}

export async function stepNews(ctx: TenantContext, event: EventOf<"shipment.pieces_moved">): Promise<News[]> {
  const news: News[] = [];
  for (const shipment of await liveShipments(ctx, { id: { in: newsworthyMoves(event) } })) {
    const part = shipment.status !== "delayed" && isBefore(shipment.status, event.to);
    // A status set by hand moves the whole shipment, so a shipment at an earlier stage has been set back since.
    if (!part || event.cause === "correction")
      news.push(...(await reached(ctx, KIND_AT[event.to] ?? "received", { ...shipment, part: part || undefined })));
  }
  return news;
}

/** Notified once, even if a piece later goes missing and is found. */
export async function readyNews(ctx: TenantContext, { shipment_id }: EventOf<"shipment.ready">): Promise<News[]> {
  const [shipment] = await liveShipments(ctx, { id: shipment_id, status: "ready_for_pickup" });
  const news = shipment ? await reached(ctx, "ready_for_pickup", shipment) : [];
  return news.map((each) => ({ ...each, occasion: shipment_id }));
}

export function newlyDelayed({ changes }: EventOf<"shipment.status_changed">): string[] {
  return changes.filter(({ status }) => status === "delayed").map(({ shipment_id }) => shipment_id);
}

export async function delayNews(ctx: TenantContext, event: EventOf<"shipment.status_changed">): Promise<News[]> {
  return perCustomer("delayed", await liveShipments(ctx, { id: { in: newlyDelayed(event) } }));
}

async function cargoAboard(ctx: TenantContext, containerIds: string[]): Promise<Cargo[]> {
  const where = { container_id: { in: containerIds } };
  const groups = await ctx.db.piece.groupBy({ by: ["shipment_id"], where, _count: true });
  const aboard = new Map(groups.map(({ shipment_id, _count }) => [shipment_id, _count]));
  const shipments = await liveShipments(ctx, { id: { in: [...aboard.keys()] } });
  return shipments.map((shipment) => ({ ...shipment, part: aboard.get(shipment.id) !== shipment.piece_count }));
}

export async function portCallNews(
  ctx: TenantContext,
  { type, container_id, batch }: EventOf<"container.departed" | "container.arrived">,
): Promise<News[]> {
  const container = await ctx.db.container.findUnique({ where: keyOf(ctx, container_id), include: { route: true } });
  const isDeparture = type === "container.departed";
  const at = isDeparture ? container?.departed_at : container?.arrived_at;
  if (!container || !at) return [];

  const { origin, destination } = await nameEnds(ctx, container.route);
  const container_ids = batch?.container_ids ?? [container_id];
  const cargo = await cargoAboard(ctx, container_ids);
  const occasion = batch?.id ?? `${container_id}@${at.toISOString()}`;
  return isDeparture
    ? perCustomer(
        "departed",
        cargo,
        { place: origin.name, date: fromDateColumn(container.estimated_arrival), container_ids },
        occasion,
      )
    : perCustomer("arrived", cargo, { place: destination.name, container_ids }, occasion);
}

/**
 * Notifies the customers with cargo aboard, and those booked on this sailing, whether or not their cargo is received.
 */
export async function rollOverNews(ctx: TenantContext, event: EventOf<"container.rolled_over">): Promise<News[]> {
  const { container_id, previous_arrival, estimated_arrival, batch } = event;
  const container_ids = batch?.container_ids ?? [container_id];
  const ashore = await ctx.db.container.findFirst({ where: { id: container_id, departed_at: null } });
  const booked = ashore ? await liveShipments(ctx, { ...AWAITING_SAILING, booking: { container_id } }) : [];
  return perCustomer(
    estimated_arrival > previous_arrival ? "delayed" : "rescheduled",
    [...(await cargoAboard(ctx, container_ids)), ...booked],
    {
      date: estimated_arrival,
      departure: ashore ? fromDateColumn(ashore.estimated_departure) : undefined,
      container_ids,
    },
    batch?.id,
  );
}

export async function handOverNews(ctx: TenantContext, { receipt_id }: EventOf<"receipt.signed">): Promise<News[]> {
  const shipments = await liveShipments(ctx, {
    receipt_items: { some: { receipt_id, receipt: { voided_at: null } } },
  });
  return perCustomer(
    "delivered",
    shipments.map((shipment) => ({ ...shipment, part: shipment.status !== "delivered" })),
    { receipt_id },
  );
}

export async function ownerNews(ctx: TenantContext, event: EventOf<"shipment.customer_changed">): Promise<News[]> {
  const where = { id: event.shipment_id, customer_id: { not: event.from_customer_id } };
  const news = perCustomer("now_yours", await liveShipments(ctx, where));
  return news.length > 0 ? [...news, ...(await damageNews(ctx, event.shipment_id))] : [];
}

export async function missingNews(ctx: TenantContext, event: EventOf<"shipment.whereabouts_changed">): Promise<News[]> {
  if (!event.is_missing) return [];
  return perCustomer(
    "missing",
    await liveShipments(ctx, { id: { in: event.shipment_ids }, pieces: { some: { status: "missing" } } }),
  );
}

/** Withdrawn damage is corrected by the check of the earlier notification. */
export async function conditionNews(ctx: TenantContext, event: EventOf<"shipment.condition_changed">): Promise<News[]> {
  return event.is_damaged ? damageNews(ctx, event.shipment_id) : [];
}

/** Damage found at the hand-over is not notified, since it is on the receipt that the customer signs. */
async function damageNews(ctx: TenantContext, shipment_id: string): Promise<News[]> {
  const pieces = (await damagedPieces(ctx, [shipment_id]))(shipment_id);
  if (pieces.every(({ status }) => status === "delivered")) return [];
  const latest = await ctx.db.shipmentEvent.findFirst({
    where: { shipment_id, kind: "damaged" },
    orderBy: { sequence: "desc" },
  });
  return latest
    ? perCustomer("damaged", await liveShipments(ctx, { id: shipment_id }), damageDetails(pieces), latest.id)
    : [];
}
