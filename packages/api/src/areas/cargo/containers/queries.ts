import type { Container, Route } from "@tallyship/db/client";
import { allOf, anyOf, countOf, given, many, one, reads, rowsOf, type Tables, within } from "@tallyship/db/reads";
import { type SelectQueryBuilder, sql } from "kysely";
import { sum } from "../../../lib/money";
import { duringDays } from "../../../lib/period";
import type { AppError } from "../../../lib/refusals";
import type { TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { foundBySearch } from "../../../platform/paging/search";
import { tallied, talliesOf } from "../../../platform/paging/tallies";
import type { Page } from "../../../platform/schemas/lists";
import { lockThen } from "../../../platform/transactions/locks";
import { refusal } from "../errors";
import { FILL_TARGET, fillOf } from "./capacity.rules";
import { cargoWarnings, containerWithCargo } from "./cargo-warnings";
import { containerIsIn, piecesAboard } from "./conditions";
import type { ListContainersInput } from "./input.schemas";
import type { ContainerStatsView, ContainerView } from "./output.schemas";
import { CONTAINER_STATUS_LABELS, CONTAINER_STATUSES } from "./status.rules";
import { containerView, presentContainer, presentContainers } from "./view";

export type ContainerRow = Container & { route: Route };

const containerRows = rowsOf("containers").select(
  one(rowsOf("routes").where("routes.id", "=", sql.ref<string>("containers.route_id")))
    .$notNull()
    .as("route"),
);

/** One row of a view of containers, or a 404. */
export async function readContainerAs<Row>(
  ctx: TenantContext,
  id: string,
  view: SelectQueryBuilder<Tables, "containers", Row>,
): Promise<Row> {
  const [container] = await ctx.read<Row>(view.where("id", "=", id));
  if (!container) throw refusal("container_not_found");
  return container;
}

export function findContainer(ctx: TenantContext, id: string): Promise<ContainerRow> {
  return readContainerAs(ctx, id, containerRows);
}

/** Every change to a container or its cargo takes this lock, so concurrent loading cannot exceed the limits. */
export function lockContainer(ctx: TenantContext, id: string): Promise<ContainerRow> {
  return lockThen(ctx, "containers", [id], () => findContainer(ctx, id));
}

export async function lockContainers(ctx: TenantContext, ids: string[]): Promise<ContainerRow[]> {
  if (ids.length === 0) return [];
  return lockThen(ctx, "containers", ids, () => ctx.read(containerRows.where("id", "=", anyOf(ids))));
}

export function notLoading({ status, container_number }: ContainerRow): AppError {
  return refusal("container_not_loading", { container_number, status: CONTAINER_STATUS_LABELS[status]() });
}

export function assertLoading(container: ContainerRow): void {
  if (container.status !== "loading") throw notLoading(container);
}

/** For a document that covers a container's whole load, and would be wrong if it showed only one branch's cargo. */
export function assertWholeLoad(container: Pick<Container, "container_number" | "piece_count">, seen: number): void {
  if (seen < container.piece_count)
    throw refusal("partly_other_ports", { container_number: container.container_number });
}

const seenLoad = reads
  .selectFrom("containers")
  .select(["container_number", "piece_count", piecesAboard.select(countOf().as("count")).$asScalar().as("seen")]);

export async function assertSeesWholeLoad(ctx: TenantContext, id: string): Promise<void> {
  const container = await readContainerAs(ctx, id, seenLoad);
  assertWholeLoad(container, container.seen);
}

export async function getContainer(ctx: TenantContext, id: string): Promise<ContainerView> {
  const row = await readContainerAs(ctx, id, containerWithCargo);
  const container = await presentContainer(ctx, row);
  container.warnings.push(...cargoWarnings(row));
  return container;
}

export async function listContainers(
  ctx: TenantContext,
  input: ListContainersInput,
): Promise<Page & { containers: ContainerView[] }> {
  const { status, type, route_id, destination_port, customer_id, situation } = input;
  const found = await foundBySearch(ctx, "containers", input.search);
  const situated = situation && (await containerIsIn(ctx, situation));
  const routes = reads.selectFrom("routes").select("id");
  const listed = reads.selectFrom("container_customers").select("container_id");
  const containers = containerView.where((eb) =>
    allOf([
      eb.and(given({ status, type, route_id })),
      destination_port && eb("route_id", "in", routes.where("destination_port", "=", destination_port)),
      customer_id && eb("id", "in", listed.where("customer_id", "=", customer_id)),
      within(eb.ref("departed_at"), duringDays(ctx, input)),
      situated,
      found,
    ]),
  );
  const { rows, page } = await readPage(ctx, input, containers, { tally: "containers" });
  return { ...page, containers: await presentContainers(ctx, rows) };
}

const statsView = reads.selectNoFrom([
  many(
    talliesOf("containers")
      .select(["status", tallied().as("count")])
      .groupBy("status"),
  ).as("statuses"),
  many(
    reads
      .selectFrom("containers")
      .select(["weight_kg", "volume_cbm", "max_weight_kg", "max_volume_cbm"])
      .where(
        "status",
        "in",
        CONTAINER_STATUSES.filter((status) => status !== "arrived"),
      ),
  ).as("underWay"),
]);

export async function containerStats(ctx: TenantContext): Promise<ContainerStatsView> {
  const [{ statuses, underWay } = { statuses: [], underWay: [] }] = await ctx.read(statsView);
  const fills = underWay.map((container) => fillOf(container).overall);
  return {
    total: statuses.reduce((total, { count }) => total + count, 0),
    by_status: {
      ...{ loading: 0, ready: 0, shipped: 0, arrived: 0 },
      ...Object.fromEntries(statuses.map(({ status, count }) => [status, count])),
    },
    average_fill_percentage: sum(fills)
      .div(fills.length || 1)
      .round(2)
      .toNumber(),
    at_target: fills.filter((fill) => fill >= FILL_TARGET).length,
    weight_kg: sum(underWay.map((container) => container.weight_kg)),
    volume_cbm: sum(underWay.map((container) => container.volume_cbm)),
  };
}
