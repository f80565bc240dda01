import { type Condition, reads } from "@tallyship/db/reads";
import { type RawBuilder, sql } from "kysely";
import type { UserContext } from "../../../platform/context";
import { openScans } from "./open-refused-scans";
import type { SnapshotList } from "./snapshot.rules";
import { IN_NO_CONTAINER } from "./view";

// Which records a snapshot holds. Each set starts from a status or a date and has a limit, so that none scans all the
// company's records.

export const LIMITS = { customers: 5000, shipments: 3000, containers: 200, pieces: 20_000, parcels: 5000 };
export type Limits = typeof LIMITS;

const MOST_SETTLED_SCANS = 2000;

/** A company that does not scan at the destination never finishes stripping, so older arrivals are left out. */
const ARRIVAL_MEMORY_MS = 60 * 86_400_000;

const stillOpen = openScans
  .select("scan.id")
  .where(sql<boolean>`(scan.piece_id, scan.container_id, scan.action) = (own.piece_id, own.container_id, own.action)`);

/** Pieces that could be scanned today come first, in case the list is truncated. */
export const PIECE_ORDER = sql`
  CASE WHEN container_id IS NULL THEN 0
    WHEN container_id = ANY(ARRAY(SELECT id FROM kept_containers WHERE status IN ('loading', 'arrived'))) THEN 1
    ELSE 2 END,
  shipment_id DESC, position`;

function setsOf({ now, user }: UserContext, limits: Limits): Record<string, RawBuilder<unknown>> {
  const limit = (list: keyof Limits, more = 0): RawBuilder<unknown> => sql`LIMIT ${sql.lit(limits[list] + more)}`;
  // Each `found` set has one row more than is kept, which shows whether it was cut.
  return {
    // A container stripped with shortages is included, so that its missing pieces can still be scanned.
    found_containers: sql`SELECT id, status FROM (
        SELECT id, status, estimated_departure FROM containers WHERE status IN ('loading', 'ready', 'shipped')
        UNION
        SELECT id, status, estimated_departure FROM containers
        WHERE arrived_at >= ${new Date(now.getTime() - ARRIVAL_MEMORY_MS)} AND (stripped_at IS NULL
          OR (SELECT true FROM missing_pieces loss WHERE container_id = containers.id AND loss.status = 'open' LIMIT 1))
      ) in_work ORDER BY estimated_departure DESC, id ${limit("containers", 1)}`,
    kept_containers: sql`SELECT * FROM found_containers ${limit("containers")}`,

    // Sorted by an expression, since the index of dates would be walked through the whole history.
    found_shipments: sql`SELECT id FROM shipments
      WHERE status IN ('booked', 'received', 'processing', 'loaded', 'delayed') AND archived_at IS NULL
      ORDER BY created_at + interval '0' DESC, id DESC ${limit("shipments", 1)}`,
    open_shipments: sql`SELECT * FROM found_shipments ${limit("shipments")}`,

    found_pieces: sql`SELECT id, shipment_id FROM (
        SELECT id, shipment_id, position, container_id FROM pieces
        WHERE shipment_id = ANY(ARRAY(SELECT id FROM open_shipments)) AND ${IN_NO_CONTAINER}
        UNION ALL
        SELECT id, shipment_id, position, container_id FROM pieces
        WHERE container_id = ANY(ARRAY(SELECT id FROM kept_containers))
      ) in_work ORDER BY ${PIECE_ORDER} ${limit("pieces", 1)}`,
    kept_pieces: sql`SELECT * FROM found_pieces ${limit("pieces")}`,
    kept_shipments: sql`SELECT id FROM open_shipments UNION SELECT shipment_id FROM kept_pieces`,

    found_customers: sql`SELECT id FROM customers WHERE archived_at IS NULL
      ORDER BY created_at DESC, id DESC ${limit("customers", 1)}`,
    kept_customers: sql`SELECT * FROM found_customers ${limit("customers")}`,

    found_parcels: sql`SELECT id FROM parcels WHERE status = 'expected'
      ORDER BY created_at DESC, id DESC ${limit("parcels", 1)}`,
    kept_courier_numbers: sql`(SELECT * FROM found_parcels ${limit("parcels")})
      UNION ALL SELECT id FROM drop_offs
      WHERE shipment_id = ANY(ARRAY(SELECT id FROM open_shipments)) AND num_nulls(supplier_reference) = 0
      UNION ALL (SELECT id FROM unclaimed_cargo WHERE status = 'open' AND num_nulls(supplier_reference) = 0
        ORDER BY occurred_at DESC, id DESC ${limit("parcels")})`,

    kept_categories: sql`SELECT id FROM cargo_categories WHERE archived_at IS NULL`,
    kept_routes: sql`SELECT id FROM routes WHERE active`,

    // The user's refused scans that were settled, were superseded by a later scan, or now agree with the records.
    kept_settled_scans: sql`SELECT id FROM (
        SELECT * FROM refused_scans WHERE author_id = ${user.id}
        ORDER BY occurred_at DESC, id DESC LIMIT ${sql.lit(MOST_SETTLED_SCANS)}
      ) own WHERE NOT EXISTS ${stillOpen}`,
  };
}

/** Starts a statement in which `isKept`, `isTruncated` and `PIECE_ORDER` can be used. */
export function withScope(ctx: UserContext, limits: Limits): Pick<typeof reads, "with" | "selectNoFrom"> {
  let scope = reads;
  for (const [name, set] of Object.entries(setsOf(ctx, limits)))
    scope = scope.with(name, () => sql`(${set})` as never) as unknown as typeof reads;
  return scope;
}

export function isKept(list: SnapshotList): Condition {
  return sql`id = ANY(ARRAY(SELECT id FROM ${sql.table(`kept_${list}`)}))`;
}

export function isTruncated(limits: Limits): RawBuilder<boolean> {
  const cuts = Object.entries(limits).map(
    ([list, limit]) => sql`(SELECT count(*) FROM ${sql.table(`found_${list}`)}) > ${sql.lit(limit)}`,
  );
  return sql`(${sql.join(cuts, sql` OR `)})`;
}
