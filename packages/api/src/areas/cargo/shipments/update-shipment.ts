import type { Shipment } from "@tallyship/db/client";
import { changed } from "../../../lib/changes";
import { measureColumns, measureItems } from "../../../lib/freight/measures";
import { isClosed } from "../../../lib/freight/shipment-types";
import { assertVersion, NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type TenantContext, type UserContext } from "../../../platform/context";
import { requireCategories } from "../../billing";
import { requireJourney } from "../../company";
import { requireActiveCustomer } from "../../customers";
import { refusal } from "../errors";
import { consigneeColumns, estimateColumn, shipmentSearchText, shipperColumns } from "./columns";
import type { UpdateShipmentInput } from "./input.schemas";
import { pieceGroupsOf, refreshShipments } from "./move-pieces";
import { saveItems } from "./save-items";
import { isBefore, leastAdvanced, type Stage, stageOf } from "./status.rules";
import { appendEvents, type EventDetails } from "./timeline";
import { trackingKey } from "./tracking-number.rules";

const PARTIES_AND_PORTS = ["customer_id", "origin_port", "destination_port"] as const;

const NO_VEHICLE = { vin: null, make: null, model: null, year: null };

/** `shipment` is the locked row. Returns the barcodes of the pieces that were removed. */
export async function updateShipment(
  ctx: TenantContext,
  shipment: Shipment,
  input: UpdateShipmentInput,
): Promise<string[]> {
  const { id, version, items, consignee, shipper, tracking_number, estimated_delivery, ...fields } = input;
  assertVersion(shipment, version);

  const moved = PARTIES_AND_PORTS.find((field) => fields[field] !== undefined && fields[field] !== shipment[field]);
  if (fields.customer_id && fields.customer_id !== shipment.customer_id)
    await requireActiveCustomer(ctx, fields.customer_id);
  if ((moved || items) && (isClosed(shipment.status) || shipment.archived_at))
    throw refusal("shipment_closed", shipment);
  if (moved && shipment.container_id) throw refusal("shipment_in_container", shipment).on(moved);

  const { type = shipment.type } = fields;
  if (items) await requireCategories(ctx, items, type);
  const removed = items ? await saveItems(ctx, id, items, await stageForNewPieces(ctx, id)) : [];
  if (shipment.type === "cars" && fields.type === "goods")
    await ctx.db.shipmentItem.updateMany({ where: { shipment_id: id }, data: NO_VEHICLE });
  if (type !== shipment.type) {
    const where = { shipment_id: id, category: { shipment_type: shipment.type } };
    await ctx.db.shipmentItem.updateMany({ where, data: { category_id: null } });
  }

  const columns = {
    ...fields,
    ...(await consigneeColumns(ctx, consignee)),
    ...shipperColumns(shipper),
    tracking_number: tracking_number ?? shipment.tracking_number,
  };
  const next = changed(shipment, columns);
  const savedItems = await ctx.db.shipmentItem.findMany({ where: { shipment_id: id } });
  await ctx.db.shipment.update({
    where: keyOf(ctx, id),
    data: {
      ...columns,
      ...measureColumns(measureItems(savedItems)),
      tracking_key: trackingKey(next.tracking_number),
      estimated_delivery: estimateColumn(ctx, estimated_delivery, shipment.estimated_delivery),
      search_text: shipmentSearchText(next, await requireJourney(ctx, next), savedItems),
    },
  });
  await refreshShipments(ctx, [id]);
  if (next.customer_id !== shipment.customer_id)
    await ctx.publish({ type: "shipment.customer_changed", shipment_id: id, from_customer_id: shipment.customer_id });
  return removed;
}

/** Transfers a shipment to another customer and records the event. `shipment` is the locked row. */
export async function transferShipment(
  ctx: UserContext,
  { id, status, customer_id: from_customer_id }: Shipment,
  customer_id: string,
  event: Omit<EventDetails, "kind">,
): Promise<void> {
  await ctx.db.shipment.update({ where: keyOf(ctx, id), data: { customer_id, ...NEXT_VERSION } });
  await appendEvents(ctx, [{ ...event, shipment_id: id, kind: "customer_changed", status }]);
  await ctx.publish({ type: "shipment.customer_changed", shipment_id: id, from_customer_id });
}

/**
 * New pieces take the stage of those still ashore, or `received` if all are loaded. After sailing, none can be added.
 */
async function stageForNewPieces(ctx: TenantContext, shipmentId: string): Promise<Stage | undefined> {
  const counted = (await pieceGroupsOf(ctx, shipmentId)).filter(({ status }) => status !== "written_off");
  const stage = leastAdvanced(counted.map((group) => ({ ...group, status: stageOf(group) })));
  if (stage === "loaded") return "received";
  return stage !== "cancelled" && isBefore(stage, "loaded") ? stage : undefined;
}
