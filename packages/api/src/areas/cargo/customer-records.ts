import { unique } from "../../lib/collections";
import { NEXT_VERSION } from "../../platform/access/guards";
import type { TenantContext } from "../../platform/context";
import { moving, type RecordMove } from "../customers";
import { listCustomersAboard } from "./containers/container-customers";
import { eraseQuotes } from "./quotes/customer-quotes";
import { containerIdsOf } from "./shipments/queries";

export async function moveCargo(ctx: TenantContext, move: RecordMove): Promise<void> {
  const { db } = ctx;
  const { ids, from, to, party } = move;
  if (party) {
    const listed = await db.containerCustomer.findMany({ where: { customer_id: from, by_hand: true } });
    await db.containerCustomer.deleteMany({ where: { customer_id: from } });
    await db.containerCustomer.createMany({
      data: listed.map((row) => ({ ...row, customer_id: to })),
      skipDuplicates: true,
    });
  }
  const { where, data } = moving(move, { id: { in: ids.shipments } });
  await db.shipment.updateMany({ where, data: { ...data, ...NEXT_VERSION } });
  await db.pickupRequest.updateMany(moving(move, { shipment_id: { in: ids.shipments } }));
  await db.quote.updateMany(moving(move, { id: { in: ids.quotes } }));
  await db.parcel.updateMany(moving(move, { id: { in: ids.parcels } }));
  for (const containerId of unique(await containerIdsOf(ctx, ids.shipments)))
    await listCustomersAboard(ctx, containerId);
}

export async function eraseRequests(ctx: TenantContext, customer_id: string): Promise<void> {
  await ctx.db.parcel.deleteMany({ where: { customer_id } });
  await eraseQuotes(ctx, customer_id);
  await ctx.db.pickupRequest.updateMany({
    where: { customer_id },
    data: { address: null, contact_name: null, contact_phone: null, notes: null },
  });
}
