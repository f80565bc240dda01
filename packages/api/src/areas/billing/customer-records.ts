import { unique } from "../../lib/collections";
import type { TenantContext } from "../../platform/context";
import type { RecordMove } from "../customers";
import { moveCustomerRates } from "./customer-rates/write-rate";
import { repriceDraftsNear } from "./differences/reprice-drafts";

/** Merging two customers joins their lots in a container, and undoing the merge splits them, so drafts are repriced. */
export async function repriceDraftsOf(ctx: TenantContext, customerIds: string[]): Promise<void> {
  const drafted = await ctx.db.invoiceShipment.findMany({
    where: { invoice: { customer_id: { in: customerIds }, issued_at: null, cancelled_at: null } },
  });
  await repriceDraftsNear(ctx, unique(drafted.map(({ shipment_id }) => shipment_id)));
}

export async function moveAccount(ctx: TenantContext, move: RecordMove): Promise<void> {
  const { ids, from, to, party } = move;
  await moveCustomerRates(ctx, move);
  await ctx.db
    .$executeRaw`SELECT move_account(${from}::uuid, ${to}::uuid, ${ids.invoices}::uuid[], ${ids.payments}::uuid[],
    ${ids.delivery_receipts}::uuid[], ${party ? JSON.stringify(party) : null}::jsonb)`;
}
