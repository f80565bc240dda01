import { many } from "@tallyship/db/reads";
import { formatDay, formatZonedInstant } from "@tallyship/i18n/format";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { isolate } from "@tallyship/pdf/bidi";
import type { WarehouseReceiptProps } from "@tallyship/pdf/props/cargo";
import { trackingPath } from "../../../lib/links";
import type { TenantContext } from "../../../platform/context";
import type { PreparedDocument } from "../../../platform/documents/prepared-document";
import type { DocumentInput } from "../../../platform/documents/schemas";
import { prepare } from "../../company";
import { receivedGoods } from "../repacking/received-goods";
import { hasPiece } from "./conditions";
import { damageRemarks, type Goods, goodsColumns, goodsOf } from "./goods";
import { ownEvents, printedShipment, readShipment, shipmentProps, warehouseMarks } from "./shipment-document";
import { STAGES } from "./status.rules";
import { SHIPMENT_ID } from "./view";

const receivedShipment = printedShipment
  .select(["special_instructions", many(ownEvents.where("status", "in", STAGES)).as("steps")])
  .select(goodsColumns((piece) => piece("shipment_id", "=", SHIPMENT_ID)))
  .select((eb) => eb.and([hasPiece((piece) => piece("pieces.repacking_id", "is not", null))]).as("is_repacked"));

/** Such as "Bales · 2 pieces", with any damage that they have now. */
function repackedNote(locale: Locale, made: Goods[]): string {
  const describe = (goods: Goods): string[] => [
    isolate(goods.item.description),
    m.count_pieces({ count: goods.piece_count }, { locale }),
    ...damageRemarks(locale, goods),
  ];
  return made.map((goods) => describe(goods).join(" · ")).join("\n");
}

export async function warehouseReceiptDocument(ctx: TenantContext, input: DocumentInput): Promise<PreparedDocument> {
  const subject = await readShipment(ctx, input, receivedShipment);
  const { locale, shipment, customer } = subject;
  // An intake that was later corrected back to "booked" does not count.
  const intake = shipment.steps[shipment.steps.map(({ status }) => status).lastIndexOf("booked") + 1];
  const timezone = intake ? (intake.timezone ?? ctx.tenant.timezone) : ctx.timezone;
  const instant = (intake?.occurred_at ?? ctx.now).toISOString();
  const goods = shipment.is_repacked ? await receivedGoods(ctx, input.id) : { received: goodsOf(shipment), made: [] };
  const props: WarehouseReceiptProps = {
    ...shipmentProps(subject, goods.received, !!intake),
    customer,
    received: intake && { on: formatZonedInstant(locale, instant, timezone), at: intake.location },
    issueDate: formatDay(locale, instant, timezone),
    marks: warehouseMarks(shipment),
    repacked: repackedNote(locale, goods.made),
    instructions: shipment.special_instructions,
    trackingUrl: ctx.link(trackingPath(shipment.tracking_number)),
  };
  return prepare(ctx, `warehouse-receipt-${shipment.tracking_number}`, { document: "warehouseReceipt", props });
}
