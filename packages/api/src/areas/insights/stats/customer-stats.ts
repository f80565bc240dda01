import { countOf, only, reads, rowCount } from "@tallyship/db/reads";
import { sql } from "kysely";
import { isClosed } from "../../../lib/freight/shipment-types";
import type { TenantContext } from "../../../platform/context";
import { SHIPMENT_STATUSES } from "../../cargo/browser";
import { CUSTOMER_TYPES, type CustomerStats } from "../../customers/browser";

const customers = reads.selectFrom("customers").where("archived_at", "is", null);

const activeIds = reads
  .selectFrom("shipments")
  .select("customer_id")
  .distinct()
  .where(
    "status",
    "in",
    SHIPMENT_STATUSES.filter((status) => !isClosed(status)),
  )
  .where("archived_at", "is", null);

const counts = customers.select((eb) => [
  countOf().as("total"),
  ...CUSTOMER_TYPES.map((type) => countOf(eb("type", "=", type)).as(type)),
  countOf(eb("user_id", "is not", null)).as("with_login"),
  rowCount(customers.where("id", "=", sql<string>`ANY(ARRAY${activeIds})`)).as("with_active_shipments"),
]);

export async function customerStats(ctx: TenantContext): Promise<CustomerStats> {
  const since = new Date(ctx.now.getTime() - 30 * 86_400_000);
  const stats = only(
    await ctx.read(counts.select((eb) => countOf(eb("created_at", ">=", since)).as("new_last_30_days"))),
  );
  return { ...stats, by_type: Object.fromEntries(CUSTOMER_TYPES.map((type) => [type, stats[type]])) as never };
}
