import { type Condition, only, reads, type Tables } from "@tallyship/db/reads";
import { type RawBuilder, type SelectQueryBuilder, sql } from "kysely";
import { isTeamRole } from "../access/role.rules";
import type { TenantContext, UserContext } from "../context";

// Running counts of the records that the caller sees. packages/db/sql/tallies.sql says what each figure counts.

export type Figure =
  | `${"shipment" | "booking" | "container" | "customer" | "invoice" | "payment" | "ticket" | "message"}s`
  | "credit_notes"
  | "delivery_receipts"
  | "pickup_requests"
  | "shipments_handled"
  | "ticket_replies";

type Reader = Pick<TenantContext, "read"> | UserContext;

/** A customer sees no tallies, and has few enough records to count. */
export function seesTallies(ctx: Reader): boolean {
  return "user" in ctx && isTeamRole(ctx.user.role);
}

export function talliesOf(figure: Figure): SelectQueryBuilder<Tables, "tallies", object> {
  return reads.selectFrom("tallies").where("figure", "=", figure);
}

/** The sum of the tallies, or of those that meet `filter`. */
export function tallied(filter: Condition = sql`true`): RawBuilder<number> {
  return sql`coalesce(sum(tallies.count) FILTER (WHERE ${filter}), 0)::int`;
}

export async function readTally(ctx: Reader, figure: Figure): Promise<number> {
  return only(await ctx.read(talliesOf(figure).select(tallied().as("count")))).count;
}
