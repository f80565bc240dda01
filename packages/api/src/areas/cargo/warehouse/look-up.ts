import { sql } from "kysely";
import type { z } from "zod";
import { bareKey } from "../../../lib/bare-key";
import type { TenantContext } from "../../../platform/context";
import { portNamer } from "../../company";
import { holderOf } from "../../customers";
import { courierNumberView, hasCourierNumber, idsWithCourierNumber } from "../parcels/courier-numbers";
import { assertNotRetired } from "../repacking/retired-labels";
import { chooseByTrackingNumber } from "../shipments/find-by-tracking-number";
import { intakeCustomerView, intakeShipmentView } from "./intake-views";
import type { lookUpOut } from "./output.schemas";
import { parseScannedCode } from "./scanned-code.rules";
import { hasCode, presentUnclaimed, unclaimedView } from "./unclaimed";
import { pieceWithShipment, presentPiece, presentShipment, warehouseShipmentView } from "./view";

const trackedShipments = warehouseShipmentView.select("tracking_key");

export async function lookUp(ctx: TenantContext, scanned: string): Promise<z.input<typeof lookUpOut>> {
  const { code, tracking_number = code } = parseScannedCode(scanned);
  const nothing = {
    code,
    piece: null,
    shipment: null,
    unclaimed: null,
    customer: null,
    courier_numbers: [],
    open_shipments: [],
  };
  const [[piece], alike, lots, owners] = await Promise.all([
    ctx.read(pieceWithShipment.where("barcode", "=", code)),
    ctx.read(trackedShipments.where("bare_key", "=", bareKey(tracking_number))),
    ctx.read(unclaimedView.where(hasCode(code)).limit(1)),
    findOwners(ctx, code),
    assertNotRetired(ctx, code),
  ]);

  // The label of a deleted piece, such as one from a booking, still identifies its shipment.
  const found = piece?.shipment ?? chooseByTrackingNumber(alike, tracking_number);
  if (found) {
    const shipment = presentShipment(found, await portNamer(ctx, [found]));
    return { ...nothing, kind: piece ? "piece" : "shipment", piece: piece ? presentPiece(piece) : null, shipment };
  }
  const [unclaimed] = await presentUnclaimed(ctx, lots);
  if (unclaimed) return { ...nothing, kind: "unclaimed", unclaimed };
  const kind = owners.customer ? "mark" : owners.courier_numbers.length > 0 ? "courier_number" : "unknown";
  return { ...nothing, ...owners, kind };
}

type Owners = Pick<z.input<typeof lookUpOut>, "customer" | "courier_numbers" | "open_shipments">;

/** A reference such as "N/A" may be on any number of drop-offs. */
const MOST_NUMBERS = 50;

/** The status is tested as an expression, so that the plan starts from the customer. */
const unsailed = intakeShipmentView
  .where("archived_at", "is", null)
  .where(sql<boolean>`status || '' IN ('booked', 'received', 'processing', 'loaded', 'delayed')`)
  .where(sql<boolean>`(SELECT true FROM pieces WHERE shipment_id = shipments.id
    AND pieces.status IN ('in_transit', 'arrived', 'ready_for_pickup', 'delivered') LIMIT 1) IS NULL`);

/** Whom the code leads to, as a shipping mark or a courier number. */
async function findOwners(ctx: TenantContext, code: string): Promise<Owners> {
  const ids = sql`(SELECT ${idsWithCourierNumber(code)})::uuid[]`;
  const isTheirs = sql<boolean>`customer_id = ANY(ARRAY(SELECT ${holderOf(code)}
    UNION SELECT customer_id FROM parcels WHERE id = ANY(${ids})
    UNION SELECT customer_id FROM shipments WHERE id = ANY(${ids})))`;
  const [[customer = null], courier_numbers, shipments] = await Promise.all([
    ctx.read(intakeCustomerView.where(sql<boolean>`id = (SELECT ${holderOf(code)})`).where("archived_at", "is", null)),
    ctx.read(courierNumberView.where(hasCourierNumber(code)).orderBy(sql`kind, id DESC`).limit(MOST_NUMBERS)),
    ctx.read(unsailed.where(isTheirs)),
  ]);
  const named = await portNamer(ctx, shipments);
  // A mark wins over anyone else's claim to it as a number.
  const counts = ({ customer_id }: { customer_id: string | null }): boolean => !customer || customer_id === customer.id;
  return {
    customer,
    courier_numbers: courier_numbers.filter((number) => number.kind !== "announced" || counts(number)),
    open_shipments: shipments.filter(counts).map((shipment) => presentShipment(shipment, named)),
  };
}
