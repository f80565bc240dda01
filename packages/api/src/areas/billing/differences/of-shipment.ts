import type { Shipment } from "@tallyship/db/client";
import { hasVolume } from "../../../lib/freight/measures";
import type { TenantContext, UserContext } from "../../../platform/context";
import { seeingAllCargo } from "../../../platform/tenancy/whole-company";
import { refusal } from "../errors";
import { lockAccount, ownerOfShipment } from "../ledger/lock-account";
import { billedLotsOf } from "../tariffs/billed-lots";
import type { CargoPart } from "../tariffs/cargo-parts";
import { dimensionsProblem } from "../tariffs/price-cargo";
import type { BillingChange } from "./billing-changes.schemas";
import { changesIn, reckonLots } from "./plan";
import { repriceDrafts } from "./reprice-drafts";
import { settleDifferences } from "./settle";

async function requireOwner(ctx: TenantContext, shipmentId: string): Promise<string> {
  const owner = await ownerOfShipment(ctx, shipmentId);
  if (!owner) throw refusal("shipment_not_found");
  return owner;
}

/** The amount by which the issued invoices of a shipment's lot underbill or overbill it. */
export async function shipmentDifference(ctx: TenantContext, id: string): Promise<BillingChange[]> {
  await requireOwner(ctx, id);
  return changesIn(await reckonLots(ctx, await billedLotsOf(ctx, [id])));
}

export async function settleShipment(ctx: UserContext, id: string): Promise<BillingChange[]> {
  await lockAccount(ctx, await requireOwner(ctx, id));
  return settleLots(ctx, [id]);
}

/**
 * Bills or credits the outstanding differences in these shipments' lots. The caller must have locked their customers.
 */
export async function settleLots(ctx: UserContext, shipmentIds: string[]): Promise<BillingChange[]> {
  const lots = await billedLotsOf(ctx, shipmentIds);
  const reckonings = await reckonLots(ctx, lots);
  await settleDifferences(ctx, reckonings, { shipmentIds, billed: lots.parts });
  return changesIn(reckonings);
}

const pricedBy = (parts: CargoPart[]): string =>
  JSON.stringify(
    parts
      .filter(({ invoice_id }) => invoice_id)
      .map((part) => [
        ...[part.item_id, part.invoice_id, part.pieces, part.quantity, part.weight_kg, part.category_id],
        ...[part.length_cm, part.width_cm, part.height_cm, part.volume_cbm, part.insured && part.value],
      ])
      .sort(),
  );

/**
 * Updates the invoices of a shipment's lot after its cargo was edited. Unless the user was `shown` the amount, only
 * drafts change, and differences on issued invoices wait for the next invoicing.
 */
export async function followRemeasuring(
  ctx: UserContext,
  shipment: Shipment,
  cargo: Record<"before" | "after", CargoPart[]>,
  shown: boolean,
): Promise<BillingChange[]> {
  if (pricedBy(cargo.before) === pricedBy(cargo.after)) return [];
  const lots = await billedLotsOf(ctx, [shipment.id]);
  const measured = new Set(cargo.before.filter(hasVolume).map(({ item_id }) => item_id));
  const problem = dimensionsProblem(
    ctx,
    lots.parts.filter(({ item_id }) => measured.has(item_id)),
  );
  if (problem) throw problem;

  const reckonings = await reckonLots(ctx, lots);
  if (!shown) {
    await seeingAllCargo(ctx, () => repriceDrafts(ctx, reckonings, lots.parts, shipment.id));
    return [];
  }
  await settleDifferences(ctx, reckonings, { shipmentIds: [shipment.id], billed: lots.parts, edited: shipment });
  return changesIn(reckonings);
}
