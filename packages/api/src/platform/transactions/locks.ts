import { anyOf, reads } from "@tallyship/db/reads";
import type { TenantContext } from "../context";

/**
 * A write that needs several of these locks them in this order, so that two writes never wait for each other.
 * A customer's row also guards their invoices, payments, credit and receipts, and which branches see their records.
 * Document numbers are taken last.
 */
export type LockableTable =
  | "branches"
  | "users"
  | "routes"
  | "origin_warehouses"
  | "cargo_categories"
  | "tariffs"
  | "vessels"
  | "quotes"
  | "containers"
  | "container_costs"
  | "customers"
  | "shipments"
  | "pickup_requests"
  | "tickets"
  | "access_links"
  | "webhooks"
  | "notifications"
  | "messages";

/** Holds rows until the transaction ends. Read them afterwards: what was read before may have changed. */
export async function lockRows(ctx: TenantContext, table: LockableTable, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await ctx.read(reads.selectFrom(table).select("id").where("id", "=", anyOf(ids)).orderBy("id").forNoKeyUpdate());
}

/** Locks and then reads, in one round trip: the database starts `read`'s statement only when it has the locks. */
export async function lockThen<Found>(
  ctx: TenantContext,
  table: LockableTable,
  ids: string[],
  read: () => Promise<Found>,
): Promise<Found> {
  const [, found] = await Promise.all([lockRows(ctx, table, ids), read()]);
  return found;
}
