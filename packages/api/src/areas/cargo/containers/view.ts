import { one, type RowOf, reads, rowCount, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import type { TenantContext } from "../../../platform/context";
import { portNamer } from "../../company";
import { fillBand, fillOf } from "./capacity.rules";
import { CONTAINER_ID } from "./conditions";
import type { ContainerView } from "./output.schemas";
import { warningsAbout } from "./warnings";

/** For a view of containers. */
export const ownRoute = reads.selectFrom("routes").where("routes.id", "=", sql.ref<string>("containers.route_id"));
export const routeEnds = one(ownRoute.select(["origin_port", "destination_port"])).$notNull();

/** The function is null without a branch. For one, it gives the same count several times sooner. */
const customerCount = sql<number>`coalesce(count_seen_aboard(${CONTAINER_ID}, (SELECT branch_tokens())),
  ${rowCount(reads.selectFrom("container_customers").where("container_id", "=", CONTAINER_ID))})`;

export const containerView = rowsOf("containers", "tenant_id", "search_text").select((eb) => [
  routeEnds.as("route"),
  customerCount.as("customer_count"),
  eb.selectFrom("load_plans").select("version").where("container_id", "=", CONTAINER_ID).as("plan_version"),
]);
type ContainerViewRow = RowOf<typeof containerView>;

export async function presentContainers(ctx: TenantContext, containers: ContainerViewRow[]): Promise<ContainerView[]> {
  const named = await portNamer(
    ctx,
    containers.map(({ route }) => route),
  );
  return containers.map((container) => {
    const measured = fillOf(container).overall;
    const shown = container.fill_override?.toNumber() ?? measured;
    return {
      ...container,
      ...named(container.route),
      has_load_plan: container.plan_version !== null,
      measured_fill_percentage: measured,
      fill_percentage: shown,
      fill_band: fillBand(shown),
      warnings: warningsAbout(container),
    };
  });
}

export async function presentContainer(ctx: TenantContext, container: ContainerViewRow): Promise<ContainerView> {
  return (await presentContainers(ctx, [container]))[0] as ContainerView;
}
