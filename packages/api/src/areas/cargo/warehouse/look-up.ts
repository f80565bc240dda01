import type { z } from "zod";
import type { TenantContext } from "../../../platform/context";
import { portNamer } from "../../company";
import { assertNotRetired } from "../repacking/retired-labels";
import { chooseByTrackingNumber } from "../shipments/find-by-tracking-number";
import { bareKey } from "../shipments/tracking-number.rules";
import type { lookUpOut } from "./output.schemas";
import { parseScannedCode } from "./scanned-code.rules";
import { hasCode, presentUnclaimed, unclaimedView } from "./unclaimed";
import { pieceWithShipment, presentPiece, presentShipment, warehouseShipmentView } from "./view";

const trackedShipments = warehouseShipmentView.select("tracking_key");

export async function lookUp(ctx: TenantContext, scanned: string): Promise<z.input<typeof lookUpOut>> {
  const { code, tracking_number = code } = parseScannedCode(scanned);
  const nothing = { code, piece: null, shipment: null, unclaimed: null };
  const [[piece], alike, lots] = await Promise.all([
    ctx.read(pieceWithShipment.where("barcode", "=", code)),
    ctx.read(trackedShipments.where("bare_key", "=", bareKey(tracking_number))),
    ctx.read(unclaimedView.where(hasCode(code)).limit(1)),
    assertNotRetired(ctx, code),
  ]);

  // The label of a deleted piece, such as one from a booking, still identifies its shipment.
  const found = piece?.shipment ?? chooseByTrackingNumber(alike, tracking_number);
  if (found) {
    const shipment = presentShipment(found, await portNamer(ctx, [found]));
    return { ...nothing, kind: piece ? "piece" : "shipment", piece: piece ? presentPiece(piece) : null, shipment };
  }
  const [unclaimed] = await presentUnclaimed(ctx, lots);
  return unclaimed ? { ...nothing, kind: "unclaimed", unclaimed } : { ...nothing, kind: "unknown" };
}
