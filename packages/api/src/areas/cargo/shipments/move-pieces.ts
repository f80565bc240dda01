import type { Prisma } from "@tallyship/db/client";
import { anyOf, reads } from "@tallyship/db/reads";
import { z } from "zod";
import { groupBy, unique } from "../../../lib/collections";
import { runHooks } from "../../../platform/areas";
import type { TenantContext, UserContext } from "../../../platform/context";
import { lockThen } from "../../../platform/transactions/locks";
import { anyId, queryRows } from "../../../platform/transactions/query";
import {
  isLost,
  JOURNEY_STATUSES,
  type JourneyStatus,
  leastAdvanced,
  type PieceGroup,
  SHIPMENT_STATUSES,
} from "./status.rules";
import { appendEvents, type EventDetails } from "./timeline";

const refreshedRow = z.object({
  shipment_id: z.string(),
  status: z.enum(SHIPMENT_STATUSES),
  previous: z.enum(SHIPMENT_STATUSES),
});

export interface PieceChange {
  status: JourneyStatus;
  container_id?: string | null;
  loaded_at?: Date | null;
  scanned_in_at?: Date | null;
  stripped_at?: Date | null;
}

export function pieceGroupsOf(ctx: TenantContext, shipmentId: string): Promise<PieceGroup[]> {
  const groups = reads.selectFrom("pieces").select(["status", "last_stage", "container_id"]).distinct();
  return ctx.read(groups.where("shipment_id", "=", shipmentId));
}

/**
 * The only way to move pieces to another stage. Each affected shipment gets an event and is refreshed, in the same
 * number of statements for one shipment as for a full container. A lost piece stays lost: only its `last_stage`
 * changes.
 */
export async function movePieces(
  ctx: UserContext,
  where: Prisma.PieceWhereInput,
  change: PieceChange,
  event: EventDetails,
): Promise<void> {
  const all = await ctx.db.piece.groupBy({ by: ["shipment_id", "status"], where, _count: true });
  const groups = all.filter((group) => !isLost(group));
  const moving = [...groupBy(groups, (group) => group.shipment_id)].map(([shipment_id, own]) => ({
    shipment_id,
    from: leastAdvanced(own.map(({ status }) => ({ status, container_id: null }))),
    _count: own.reduce((count, group) => count + group._count, 0),
  }));
  const ids = unique(all.map((group) => group.shipment_id));
  const sizes = await lockThen(ctx, "shipments", ids, () => sizesOf(ctx, ids));

  await ctx.db.piece.updateMany({ where: { AND: [where, { last_stage: null }] }, data: change });
  if (groups.length < all.length) {
    const { status: last_stage, ...place } = change;
    await ctx.db.piece.updateMany({
      where: { AND: [where, { last_stage: { not: null } }] },
      data: { ...place, last_stage },
    });
  }
  const events = moving.map(({ shipment_id, _count }) => ({
    ...event,
    shipment_id,
    status: change.status,
    piece_count: _count === sizes.get(shipment_id) ? null : _count,
  }));
  // In turn: the refresh reads the last event, and Prisma sends its statement later than a raw one that starts with it.
  await appendEvents(ctx, events);
  await refreshShipments(ctx, ids);
  const moves = moving.map(({ shipment_id, from }) => ({ shipment_id, from }));
  const lost = unique(all.filter(isLost).map((group) => group.shipment_id));
  if (ids.length > 0)
    await ctx.publish({ type: "shipment.pieces_moved", cause: event.kind, to: change.status, moves, lost });
}

export async function sizesOf(ctx: TenantContext, ids: string[]): Promise<Map<string, number>> {
  const shipments = await ctx.read(
    reads.selectFrom("shipments").select(["id", "piece_count"]).where("id", "=", anyOf(ids)),
  );
  return new Map(shipments.map(({ id, piece_count }) => [id, piece_count]));
}

/**
 * Recomputes each shipment's status, latest container and estimated delivery from its pieces and its last event. A
 * shipment whose pieces are all written off becomes `cancelled`.
 */
export async function refreshShipments(ctx: TenantContext, ids: string[]): Promise<void> {
  const stages = [...JOURNEY_STATUSES];
  const refreshing = queryRows(ctx, refreshedRow)`
    UPDATE shipments s SET
      status = CASE WHEN last_event.status = 'delayed' THEN 'delayed' ELSE coalesce(cargo.stage, 'cancelled') END,
      container_id = cargo.container_id,
      estimated_delivery = coalesce(cargo.arrival, CASE WHEN s.container_id IS NULL THEN s.estimated_delivery END),
      version = s.version + 1
    FROM shipments before,
      LATERAL (
        SELECT (${stages}::text[])[
            min(array_position(${stages}::text[], coalesce(p.last_stage, p.status))) FILTER (WHERE p.status <> 'written_off')
          ] AS stage,
          (array_agg(p.container_id ORDER BY p.loaded_at DESC NULLS LAST))[1] AS container_id,
          max((SELECT estimated_arrival FROM containers WHERE id = p.container_id)) AS arrival
        FROM pieces p
        WHERE p.shipment_id = before.id
      ) cargo,
      LATERAL (SELECT status FROM shipment_events WHERE shipment_id = before.id ORDER BY sequence DESC LIMIT 1) last_event
    WHERE before.id = ${anyId(ids)} AND s.id = ${anyId(ids)} AND s.id = before.id
    RETURNING s.id AS shipment_id, s.status, before.status AS previous`;
  const [refreshed] = await Promise.all([refreshing, runHooks("followJourneys", ctx, ids)]);

  const changes = refreshed.filter((row) => row.status !== row.previous);
  if (changes.length > 0) await ctx.publish({ type: "shipment.status_changed", changes });
}

declare module "../../../platform/areas" {
  interface Hooks {
    /** These shipments' pieces or containers have changed. The shipments are locked. */
    followJourneys(ctx: TenantContext, shipmentIds: string[]): Promise<void>;
  }
}
