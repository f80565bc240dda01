import { reads } from "@tallyship/db/reads";
import { measureColumns, measureItems } from "../../../lib/freight/measures";
import type { TenantContext } from "../../../platform/context";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { requireCategories } from "../../billing";
import { assertBranchServes, requireJourney } from "../../company";
import { requireActiveCustomer } from "../../customers";
import { consigneeColumns, estimateColumn, shipmentSearchText, shipperColumns } from "./columns";
import type { CreateShipmentInput } from "./input.schemas";
import { addItems } from "./save-items";
import { appendEvents } from "./timeline";
import { newTrackingNumber, trackingKey } from "./tracking-number.rules";

type Device = { id?: string; occurred_at?: Date };

/** Creates the shipment with its items, one piece for each unit, and its first event. */
export async function createShipment(ctx: TenantContext, input: CreateShipmentInput, device?: Device): Promise<string> {
  await requireActiveCustomer(ctx, input.customer_id);
  return insertShipment(ctx, input, device);
}

/** The same, for a customer who is known to be active. */
export async function insertShipment(
  ctx: TenantContext,
  { items, consignee, shipper, ...input }: CreateShipmentInput,
  device: Device = {},
): Promise<string> {
  const [ends] = await Promise.all([requireJourney(ctx, input), requireCategories(ctx, items, input.type ?? "goods")]);
  await assertBranchServes(ctx, input, "origin_port");
  const tracking_number =
    input.tracking_number ?? (await seeingAllBranches(ctx, () => freeTrackingNumber(ctx, input.origin_port)));
  const columns = {
    ...input,
    ...(await consigneeColumns(ctx, consignee)),
    ...shipperColumns(shipper),
    tracking_number,
  };

  const { id } = await ctx.db.shipment.create({
    data: {
      ...columns,
      id: device.id,
      ...measureColumns(measureItems(items)),
      type: input.type ?? "goods",
      tracking_key: trackingKey(tracking_number),
      estimated_delivery: estimateColumn(ctx, input.estimated_delivery),
      search_text: shipmentSearchText(columns, ends, items),
      created_at: ctx.now,
    },
    select: { id: true },
  });
  await addItems(ctx, id, items, input.status);
  await appendEvents(ctx, [
    {
      shipment_id: id,
      kind: "created",
      status: input.status,
      location: ends.origin.name,
      occurred_at: device.occurred_at,
    },
  ]);
  await ctx.publish({ type: "shipment.created", shipment_id: id, status: input.status });
  return id;
}

async function freeTrackingNumber(ctx: TenantContext, originPort: string): Promise<string> {
  for (;;) {
    const candidate = newTrackingNumber(ctx.tenant.tracking_prefix, originPort);
    const taken = await ctx.read(
      reads.selectFrom("shipments").select("id").where("tracking_key", "=", trackingKey(candidate)),
    );
    if (taken.length === 0) return candidate;
  }
}
