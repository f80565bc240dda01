import { many } from "@tallyship/db/reads";
import { formatDay, formatZonedInstant } from "@tallyship/i18n/format";
import type { WarehouseReceiptProps } from "@tallyship/pdf/props/cargo";
import { trackingPath } from "../../../lib/links";
import type { TenantContext } from "../../../platform/context";
import type { PreparedDocument } from "../../../platform/documents/prepared-document";
import type { DocumentInput } from "../../../platform/documents/schemas";
import { prepare } from "../../company";
import { goodsColumns, goodsOf } from "./goods";
import { ownEvents, printedShipment, readShipment, shipmentProps, warehouseMarks } from "./shipment-document";
import { STAGES } from "./status.rules";
import { SHIPMENT_ID } from "./view";

const receivedShipment = printedShipment
  .select(["special_instructions", many(ownEvents.where("status", "in", STAGES)).as("steps")])
  .select(goodsColumns((piece) => piece("shipment_id", "=", SHIPMENT_ID)));

export async function warehouseReceiptDocument(ctx: TenantContext, input: DocumentInput): Promise<PreparedDocument> {
  const subject = await readShipment(ctx, input, receivedShipment);
  const { locale, shipment, customer } = subject;
  // An intake that was later corrected back to "booked" does not count.
  const intake = shipment.steps[shipment.steps.map(({ status }) => status).lastIndexOf("booked") + 1];
  const timezone = intake ? (intake.timezone ?? ctx.tenant.timezone) : ctx.timezone;
  const instant = (intake?.occurred_at ?? ctx.now).toISOString();
  const props: WarehouseReceiptProps = {
    ...shipmentProps(subject, goodsOf(shipment), !!intake),
    customer,
    received: intake && { on: formatZonedInstant(locale, instant, timezone), at: intake.location },
    issueDate: formatDay(locale, instant, timezone),
    marks: warehouseMarks(shipment),
    instructions: shipment.special_instructions,
    trackingUrl: ctx.link(trackingPath(shipment.tracking_number)),
  };
  return prepare(ctx, `warehouse-receipt-${shipment.tracking_number}`, { document: "warehouseReceipt", props });
}
