import { one, type RowOf, reads, type Tables } from "@tallyship/db/reads";
import { formatNumber } from "@tallyship/i18n/format";
import type { Locale } from "@tallyship/i18n/locales";
import { leftToRight } from "@tallyship/pdf/bidi";
import type { ShipmentDocument } from "@tallyship/pdf/props/cargo";
import type { Party } from "@tallyship/pdf/props/common";
import { type SelectQueryBuilder, sql } from "kysely";
import { big } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import type { DocumentInput } from "../../../platform/documents/schemas";
import { currentSeller, type NamedEnds, nameEnds, portName, type Seller, sellerParty } from "../../company";
import { buyerParty, SHIPPING_MARK } from "../../customers";
import { refusal } from "../errors";
import { type Goods, goodsPrinter } from "./goods";
import { buyers, PARTY_COLUMNS, partiesOf } from "./shipment-parties";
import { SHIPMENT_ID } from "./view";

/** What every document of a shipment shows. Each adds its own columns. */
export const printedShipment = reads
  .selectFrom("shipments")
  .select(["tracking_number", "status", "origin_port", "destination_port", "piece_count", "marks", ...PARTY_COLUMNS])
  .select(
    one(
      buyers
        .select(SHIPPING_MARK.as("shipping_mark"))
        .where("customers.id", "=", sql.ref<string>("shipments.customer_id")),
    )
      .$notNull()
      .as("customer"),
  );
type PrintedShipment = RowOf<typeof printedShipment>;

/** For the warehouse's documents: the shipment's own marks, or else its customer's. */
export const warehouseMarks = ({ marks, customer }: PrintedShipment): string => marks || customer.shipping_mark;

/** The shipment's events, oldest first. A document uses an event's own time zone, so it reads the same whoever prints it. */
export const ownEvents = reads
  .selectFrom("shipment_events")
  .select(["status", "location", "occurred_at", "timezone"])
  .where("shipment_id", "=", SHIPMENT_ID)
  .orderBy("sequence");

export interface ShipmentSubject<Row = PrintedShipment> extends NamedEnds {
  locale: Locale;
  shipment: Row;
  seller: Seller;
  customer: Party;
  shipper: Party;
  consignee: Party;
}

export async function readShipment<Row extends PrintedShipment>(
  ctx: TenantContext,
  { id, language }: DocumentInput,
  view: SelectQueryBuilder<Tables, "shipments", Row>,
): Promise<ShipmentSubject<Row>> {
  const [[shipment], seller] = await Promise.all([ctx.read<Row>(view.where("id", "=", id)), currentSeller(ctx)]);
  if (!shipment) throw refusal("shipment_not_found");
  const customer = buyerParty(shipment.customer);
  return {
    locale: language ?? shipment.customer.language,
    shipment,
    seller,
    customer,
    ...partiesOf(shipment, customer),
    ...(await nameEnds(ctx, shipment)),
  };
}

/** The props shared by the bill of lading and the warehouse receipt. Either is marked as a draft unless `inForce`. */
export function shipmentProps(
  { locale, shipment, seller, shipper, consignee, origin, destination }: ShipmentSubject,
  goods: Goods[],
  inForce: boolean,
): Omit<ShipmentDocument, "issueDate"> {
  const { line, total } = goodsPrinter(locale, goods);
  const dimensionsOf = ({ item }: Goods): string => {
    const sides = [item.length_cm, item.width_cm, item.height_cm].flatMap((side) => (side ? big(side).toFixed() : []));
    return sides.length > 0 ? leftToRight(sides.map((side) => formatNumber(locale, side)).join(" × ")) : "";
  };
  const draft = inForce ? undefined : "draft";
  return {
    locale,
    number: shipment.tracking_number,
    mark: shipment.status === "cancelled" ? "cancelled" : draft,
    issuer: sellerParty(seller, locale),
    shipper,
    consignee,
    origin: portName(locale, origin),
    destination: portName(locale, destination),
    marks: shipment.marks,
    lines: goods.map((each) => ({ ...line(each), dimensions: dimensionsOf(each) })),
    total,
    terms: seller.terms,
  };
}
