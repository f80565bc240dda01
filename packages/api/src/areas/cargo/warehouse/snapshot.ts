import { createHash } from "node:crypto";
import { type Condition, many, only, type Read, reads } from "@tallyship/db/reads";
import { type RawBuilder, sql } from "kysely";
import type { z } from "zod";
import type { UserContext } from "../../../platform/context";
import { portNamer, WORLD_PORTS } from "../../company";
import { courierNumberView } from "../parcels/courier-numbers";
import { intakeCustomerView, intakeShipmentView } from "./intake-views";
import type { changesOut } from "./output.schemas";
import type { SnapshotList } from "./snapshot.rules";
import { isKept, isTruncated, LIMITS, type Limits, PIECE_ORDER, withScope } from "./snapshot-scope";
import { pieceView, presentContainer, presentPiece, presentShipment, warehouseContainerView } from "./view";

export type Records = Omit<z.input<typeof changesOut>, "outcome" | "removed" | "retry_cells">;

export const VIEWS = {
  routes: reads.selectFrom("routes").select(["id", "origin_port", "destination_port"]),
  customers: intakeCustomerView,
  shipments: intakeShipmentView,
  containers: warehouseContainerView,
  pieces: pieceView,
  settled_scans: reads
    .selectFrom("refused_scans")
    .select(["id", "container_id", "action", "occurred_at"])
    .select(sql<string>`(SELECT barcode FROM pieces WHERE pieces.id = refused_scans.piece_id)`.as("barcode")),
  courier_numbers: courierNumberView,
  categories: reads.selectFrom("cargo_categories").select(["id", "name", "shipment_type"]),
} satisfies Record<SnapshotList, unknown>;

/** Raise this when the same row comes to be presented differently, so that devices fetch their records again. */
const FORMAT = 1;

/** The built-in names of ports are in records but not in rows. A company's own ports cannot be renamed. */
const SEED = createHash("sha256")
  .update(JSON.stringify([FORMAT, ...WORLD_PORTS.values()]))
  .digest()
  .readInt32BE();

/** A 64-bit hash of everything that a view selects, for its rows under the alias `listed`. */
export const DIGEST = sql`hashtextextended(listed::text, ${sql.lit(SEED)})`;

export const inHex = (digest: RawBuilder<unknown>): RawBuilder<string> => sql`lpad(to_hex(${digest}), 16, '0')`;

function withDigests<Row>(
  view: Read<Row> & { as(alias: "listed"): unknown },
): RawBuilder<(Row & { digest: string })[]> {
  const listed = reads.selectFrom(view.as("listed") as "routes").selectAll();
  return many(listed.select(inHex(DIGEST).as("digest"))) as never;
}

/** The snapshot's records that `isWanted` selects, all as they were at one instant. */
export async function readRecords(
  ctx: UserContext,
  limits: Limits,
  isWanted: (list: SnapshotList) => Condition,
): Promise<Records> {
  const wanted = {
    routes: VIEWS.routes.where(isWanted("routes")).orderBy("id"),
    customers: VIEWS.customers.where(isWanted("customers")).orderBy("name").orderBy("id"),
    shipments: VIEWS.shipments.where(isWanted("shipments")).orderBy("created_at", "desc").orderBy("id", "desc"),
    containers: VIEWS.containers.where(isWanted("containers")).orderBy("estimated_departure", "desc").orderBy("id"),
    pieces: VIEWS.pieces.where(isWanted("pieces")).orderBy(PIECE_ORDER),
    scans: VIEWS.settled_scans.where(isWanted("settled_scans")).orderBy("occurred_at", "desc").orderBy("id", "desc"),
    numbers: VIEWS.courier_numbers.where(isWanted("courier_numbers")).orderBy("id"),
    categories: VIEWS.categories.where(isWanted("categories")).orderBy("id"),
  };
  const found = only(
    await ctx.read(
      withScope(ctx, limits).selectNoFrom([
        isTruncated(limits).as("truncated"),
        withDigests(wanted.routes).as("routes"),
        withDigests(wanted.customers).as("customers"),
        withDigests(wanted.shipments).as("shipments"),
        withDigests(wanted.containers).as("containers"),
        withDigests(wanted.pieces).as("pieces"),
        withDigests(wanted.scans).as("settled_scans"),
        withDigests(wanted.numbers).as("courier_numbers"),
        withDigests(wanted.categories).as("categories"),
      ]),
    ),
  );
  const { routes, shipments, containers, pieces } = found;
  const named = await portNamer(ctx, [...routes, ...shipments, ...containers.map(({ route }) => route)]);
  return {
    ...found,
    taken_at: ctx.now,
    tracking_prefix: ctx.tenant.tracking_prefix,
    routes: routes.map((route) => ({ ...route, ...named(route) })),
    shipments: shipments.map((shipment) => presentShipment(shipment, named)),
    containers: containers.map((container) => presentContainer(container, named)),
    pieces: pieces.map(presentPiece),
  };
}

export function takeSnapshot(ctx: UserContext, limits = LIMITS): Promise<Records> {
  return readRecords(ctx, limits, isKept);
}
