import { m } from "@tallyship/i18n/messages";
import type { UserContext } from "../../../platform/context";
import type { Warning } from "../../../platform/schemas/outputs";
import { courierNumberView, hasCourierNumber } from "../parcels/courier-numbers";
import { ownLabelWarnings } from "../parcels/own-labels";
import { getShipment } from "../shipments/queries";
import { repeatedVinWarnings } from "../shipments/repeated-vins";
import { vinWarnings } from "../shipments/vin.rules";
import { comparedWithBooking, findDropOffWithCargo } from "./drop-offs";
import type { ReceiveInput } from "./input.schemas";
import type { ReceivedView } from "./output.schemas";
import { presentPiece } from "./view";

/** A device may not have known of another customer's announcement when it took the cargo in. */
async function rivalWarnings(ctx: UserContext, number: string | null, customerId: string): Promise<Warning[]> {
  const alike = number ? await ctx.read(courierNumberView.where(hasCourierNumber(number))) : [];
  return alike
    .filter(({ kind, customer_id }) => kind === "announced" && customer_id !== customerId)
    .map(({ customer_name }) => ({
      code: "announced_by_another",
      field: "supplier_reference",
      message: m.parcel_announced_by_another({ name: customer_name ?? "" }),
    }));
}

/** `sent` is the drop-off's request. The result warns of a destination or a category that it did not ask for. */
export async function getReceived(
  ctx: UserContext,
  id: string,
  sent?: Pick<ReceiveInput, "destination_port"> & Partial<Pick<ReceiveInput, "items" | "supplier_reference">>,
): Promise<ReceivedView> {
  const dropOff = await findDropOffWithCargo(ctx, id);
  const [shipment, rivals] = await Promise.all([
    getShipment(ctx, dropOff.shipment_id),
    rivalWarnings(ctx, dropOff.supplier_reference, dropOff.shipment.customer_id),
  ]);
  const pieces = dropOff.pieces.map(presentPiece);

  const itemIds = new Set(pieces.map((piece) => piece.item_id));
  const lines = shipment.items.filter((item) => itemIds.has(item.id));
  const warnings = [...vinWarnings(lines), ...(await repeatedVinWarnings(ctx, lines)), ...rivals];
  warnings.push(...ownLabelWarnings(sent, dropOff));
  const assumed = sent?.items?.findIndex((line, index) => line.category_id === undefined && lines[index]?.category_id);
  if (assumed !== undefined && assumed >= 0)
    warnings.push({ code: "category_kept", field: `items.${assumed}.category_id`, message: m.warning_category_kept() });
  if (sent?.destination_port && sent.destination_port !== shipment.destination_port) {
    const words = { tracking_number: shipment.tracking_number, destination: shipment.destination.name };
    warnings.push({
      code: "other_destination",
      field: "destination_port",
      message: m.warning_other_destination(words),
    });
  }
  return { ...dropOff, ...comparedWithBooking(dropOff.shipment), shipment, pieces, warnings };
}
