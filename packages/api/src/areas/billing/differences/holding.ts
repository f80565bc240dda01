import type { Invoice } from "@tallyship/db/client";
import { anyOf } from "@tallyship/db/reads";
import { groupBy } from "../../../lib/collections";
import { big } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import { seeingAllCargo } from "../../../platform/tenancy/whole-company";
import { billedBefore, billingOrder } from "../invoices/billing-order";
import { invoiceRows } from "../ledger/lock-account";
import { type BilledLots, billedLotsOf } from "../tariffs/billed-lots";
import type { BilledPart } from "../tariffs/cargo-parts";
import type { BillingChange } from "./billing-changes.schemas";
import { changesIn, type Reckoning, reckonLots } from "./plan";

export interface Liens {
  /** All billed cargo in the shipments' lots. */
  parts: BilledPart[];
  /** The invoices that must be paid before this shipment's pieces on this invoice can leave. */
  billsFor(cargo: { shipment_id: string; invoice_id: string }): Invoice[];
  /** The amount by which the issued invoices of the shipment's lot underbill or overbill it. */
  differenceFor(shipmentId: string): BillingChange[];
}

const addsNoFreight = ({ charges }: Reckoning): boolean =>
  charges.some(({ quantity, working }) => working.kind === "freight" && big(quantity).eq(0));

export function repackingFees(ctx: TenantContext, shipmentIds: string[]): Promise<Invoice[]> {
  const live = invoiceRows.where("repacking_id", "is not", null).where("cancelled_at", "is", null);
  return ctx.read(live.where("shipment_id", "=", anyOf(shipmentIds)).orderBy("invoice_number"));
}

function readBills(ctx: TenantContext, shipmentIds: string[]): Promise<[BilledLots, Reckoning[], Invoice[]]> {
  if (shipmentIds.length === 0) return Promise.all([billedLotsOf(ctx, []), [], []]);
  return seeingAllCargo(ctx, async () => {
    const [lots, fees] = await Promise.all([billedLotsOf(ctx, shipmentIds), repackingFees(ctx, shipmentIds)]);
    return [lots, await reckonLots(ctx, lots), fees];
  });
}

/**
 * Cargo is on hold until its own invoice and the invoice with its lot's minimum and fees are paid, including their
 * further invoices. Cargo that adds no freight is held by all earlier invoices of the lot, since those pay for its
 * space. A repacking fee holds the whole of its shipment.
 */
export async function liensOn(ctx: TenantContext, shipmentIds: string[]): Promise<Liens> {
  const [lots, reckonings, fees] = await readBills(ctx, shipmentIds);
  const billedIn = groupBy(lots.parts, ({ lot }) => lot);
  const lotOf = (shipmentId: string): BilledPart[] => billedIn.get(lots.lotOf(shipmentId)) ?? [];
  const among = (ids: (string | undefined)[]): Reckoning[] =>
    reckonings.filter(({ invoice }) => ids.includes(invoice.id));
  const idsOf = (parts: { invoice_id: string }[]): string[] => parts.map(({ invoice_id }) => invoice_id);
  return {
    parts: lots.parts,
    billsFor({ shipment_id, invoice_id }) {
      const lot = lotOf(shipment_id);
      const others = among([invoice_id]).some(addsNoFreight)
        ? idsOf(billedBefore(invoice_id, lot))
        : billingOrder(lot).slice(0, 1);
      const freight = among([invoice_id, ...others]).flatMap(({ bills }) => bills);
      return [...freight, ...fees.filter((fee) => fee.shipment_id === shipment_id)];
    },
    differenceFor: (shipmentId) => changesIn(among(idsOf(lotOf(shipmentId)))),
  };
}
