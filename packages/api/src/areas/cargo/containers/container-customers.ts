import { Prisma } from "@tallyship/db/client";
import type { TenantContext } from "../../../platform/context";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { execute } from "../../../platform/transactions/query";
import { requireActiveCustomer } from "../../customers";
import { refusal } from "../errors";
import type { ContainerCustomerInput } from "./input.schemas";
import { assertLoading, lockContainer } from "./queries";

/**
 * Syncs the container's customer list: those with cargo aboard, and those added by staff. The container must be locked.
 */
export async function listCustomersAboard(ctx: TenantContext, containerId: string): Promise<void> {
  // In a sub-select, the id is hidden from the planner, which then keeps one plan for all containers.
  const container = Prisma.sql`(SELECT ${containerId}::uuid)`;
  await seeingAllBranches(
    ctx,
    () => execute(ctx)`
    WITH aboard AS MATERIALIZED (
      SELECT DISTINCT customer_id FROM shipments
      WHERE id = ANY(ARRAY(SELECT DISTINCT shipment_id FROM pieces WHERE container_id = ${container}))),
    gone AS (
      DELETE FROM container_customers
      WHERE container_id = ${container} AND NOT by_hand AND customer_id NOT IN (SELECT customer_id FROM aboard))
    INSERT INTO container_customers (container_id, customer_id, created_at)
    SELECT ${container}, customer_id, ${ctx.now} FROM aboard
    WHERE customer_id NOT IN (SELECT customer_id FROM container_customers WHERE container_id = ${container})
    ON CONFLICT DO NOTHING`,
  );
}

export async function addCustomer(ctx: TenantContext, { id, customer_id }: ContainerCustomerInput): Promise<void> {
  const container = await lockContainer(ctx, id);
  await requireActiveCustomer(ctx, customer_id);
  assertLoading(container);
  const data = { container_id: id, customer_id, by_hand: true, created_at: ctx.now };
  await ctx.db.containerCustomer.createMany({ data, skipDuplicates: true });
}

/** A customer whose last piece was unloaded is already off the list, so removing them changes nothing. */
export async function removeCustomer(ctx: TenantContext, { id, customer_id }: ContainerCustomerInput): Promise<void> {
  await lockContainer(ctx, id);
  if (await ctx.db.piece.count({ where: { container_id: id, shipment: { customer_id } }, take: 1 }))
    throw refusal("customer_has_cargo_aboard");
  if (!(await ctx.db.customer.count({ where: { id: customer_id } }))) throw refusal("customer_not_found");
  await ctx.db.containerCustomer.deleteMany({ where: { container_id: id, customer_id } });
}
