import { allOf, type Condition, given, reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import type Big from "big.js";
import { type RawBuilder, sql } from "kysely";
import type { z } from "zod";
import { big, type Exact, sum } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { parentHasText, wordPatterns } from "../../../platform/paging/search";
import { portNamer } from "../../company";
import { customerSummary } from "../../customers";
import { parseScannedCode } from "../warehouse/scanned-code.rules";
import { warehouseContainerView } from "../warehouse/view";
import { AGE_BAND_LABELS, AGE_BAND_STARTS, AGE_BANDS, type AgeBand, type FloorGrouping } from "./rules";
import type {
  FloorFilters,
  FloorGroupsInput,
  floorGroupsOut,
  floorListOut,
  floorRoutesOut,
  ListFloorInput,
} from "./schemas";
import { floor, idFrom, knownVolume, SUMS } from "./view";

const DAY_MS = 86_400_000;

/** The place in `AGE_BANDS` of a lot's age, from 1. */
function bandNumber({ now }: TenantContext): RawBuilder<number> {
  const starts = AGE_BANDS.map((band) => AGE_BAND_STARTS[band]);
  const days = sql`greatest(0, extract(epoch FROM ${now}::timestamptz - floor.received_at) / 86400)`;
  return sql`width_bucket(${days}, ${starts}::numeric[])`;
}

const ageBand = (ctx: TenantContext): RawBuilder<AgeBand> => sql`(${[...AGE_BANDS]}::text[])[${bandNumber(ctx)}]`;

/** By a piece's barcode, or by words of its shipment, customer or shelf. */
function isSought(search: string): Condition {
  const words = wordPatterns(search).map(
    (word): Condition =>
      sql`${parentHasText("shipments", "floor.shipment_id", word)}
        OR ${parentHasText("customers", "floor.customer_id", word)} OR floor.shelf ILIKE ${word}`,
  );
  const scanned = reads.selectFrom("pieces").select("shipment_id").where("barcode", "=", parseScannedCode(search).code);
  return sql`floor.shipment_id = ${scanned} OR ${allOf(words)}`;
}

function floorWhere(ctx: TenantContext, filters: FloorFilters): typeof floor {
  const { origin_port, destination_port, customer_id, shelf, shelved, age, unmeasured, search } = filters;
  return floor.where((eb) =>
    allOf([
      eb.and(given({ origin_port, destination_port, customer_id })),
      shelf && sql`shelf = upper(${shelf}::text)`,
      shelved != null && eb("shelf", shelved ? "<>" : "=", ""),
      unmeasured != null && eb("unmeasured_piece_count", unmeasured ? ">" : "=", 0),
      age && sql`${ageBand(ctx)} = ${age}`,
      search && isSought(search),
    ]),
  );
}

export async function listFloor(ctx: TenantContext, input: ListFloorInput): Promise<z.input<typeof floorListOut>> {
  const view = floorWhere(ctx, input).selectAll().select(customerSummary("floor.customer_id").as("customer"));
  const { rows, page } = await readPage(ctx, input, view);
  const named = await portNamer(ctx, rows);
  const lots = rows.map((lot) => ({
    ...lot,
    ...named(lot),
    shelf: lot.shelf || null,
    volume_cbm: knownVolume(lot),
    age_days: Math.max(0, Math.floor((+ctx.now - +lot.received_at) / DAY_MS)),
  }));
  return { ...page, lots };
}

/** What lots are grouped by, and the text that their groups are sorted by. */
function keysOf(ctx: TenantContext, by: FloorGrouping): [key: RawBuilder<string>, name: RawBuilder<string>] {
  switch (by) {
    case "destination":
      return [sql`destination_port`, sql`destination_port`];
    case "customer":
      return [sql`customer_id::text`, sql`customer_name`];
    case "shelf":
      return [sql`shelf`, sql`shelf`];
    case "age":
      return [ageBand(ctx), sql`${bandNumber(ctx)}::text`];
  }
}

export async function listFloorGroups(
  ctx: TenantContext,
  input: FloorGroupsInput,
): Promise<z.input<typeof floorGroupsOut>> {
  const { by } = input;
  const [key, name] = keysOf(ctx, by);
  const groups = floorWhere(ctx, input)
    .select([idFrom(key).as("id"), key.as("key"), name.as("name")])
    .select(SUMS)
    .groupBy(sql`1, 2, 3`);
  const { rows, page } = await readPage(ctx, input, reads.selectFrom(groups.as("grouped")).selectAll());

  const toPort = ({ key }: { key: string }) => ({ origin_port: key, destination_port: key });
  const named = await portNamer(ctx, by === "destination" ? rows.map(toPort) : []);
  const nameOf = (group: { key: string; name: string }): string => {
    if (by === "destination") return named(toPort(group)).destination.name;
    return by === "age" ? AGE_BAND_LABELS[group.key as AgeBand]() : group.name || m.floor_no_shelf();
  };
  return {
    ...page,
    groups: rows.map((row) => ({ ...row, key: row.key || null, name: nameOf(row), volume_cbm: knownVolume(row) })),
  };
}

const routeSums = floor
  .select(["origin_port", "destination_port"])
  .select(SUMS)
  .groupBy(["origin_port", "destination_port"])
  .orderBy(sql`sum(volume_cbm)`, "desc")
  .orderBy("origin_port")
  .orderBy("destination_port");

const loadingContainers = warehouseContainerView.where("status", "=", "loading").orderBy("estimated_departure");

/** A manager may load a container past its volume limit. */
function roomLeft(limit: Exact, used: Exact): Big {
  const room = big(limit).minus(big(used));
  return room.gt(0) ? room : big(0);
}

/** What waits on each route, the largest volume first, beside the room in the containers that are loading on it. */
export async function listFloorRoutes(ctx: TenantContext): Promise<z.input<typeof floorRoutesOut>> {
  const [sums, loading] = await Promise.all([ctx.read(routeSums), ctx.read(loadingContainers)]);
  const named = await portNamer(ctx, sums);
  const routes = sums.map((waiting) => {
    const containers = loading
      .filter(({ route }) => route.origin_port === waiting.origin_port)
      .filter(({ route }) => route.destination_port === waiting.destination_port)
      .map((container) => ({
        ...container,
        room_kg: roomLeft(container.max_weight_kg, container.weight_kg),
        room_cbm: roomLeft(container.max_volume_cbm, container.volume_cbm),
      }));
    return {
      ...waiting,
      ...named(waiting),
      volume_cbm: knownVolume(waiting),
      containers,
      room_kg: sum(containers.map(({ room_kg }) => room_kg)),
      room_cbm: sum(containers.map(({ room_cbm }) => room_cbm)),
    };
  });
  return { routes };
}
