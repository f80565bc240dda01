import type { Invoice, Shipment } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { formatMinor, typedAmount } from "../../../lib/money";
import type { TenantContext, UserContext } from "../../../platform/context";
import { findCustomer, findInvoice } from "../ledger/lock-account";
import { billedLotsOf } from "../tariffs/billed-lots";
import { dimensionsProblem } from "../tariffs/price-cargo";
import { createInvoice } from "./create-invoice";

// What repacking does to invoices. The shipment's customer must be locked.

export interface CoveredPiece {
  id: string;
  invoice_id: string | null;
}

/** Takes the `outgoing` pieces off their invoice, and puts the `incoming` ones on theirs. */
export async function moveCover(
  ctx: TenantContext,
  shipment_id: string,
  { outgoing, incoming }: Record<"outgoing" | "incoming", CoveredPiece[]>,
): Promise<void> {
  const data = incoming.flatMap(({ id, invoice_id }) => (invoice_id ? { piece_id: id, invoice_id } : []));
  const invoice_id = data[0]?.invoice_id;
  if (!invoice_id) return;
  const { count } = await ctx.db.billedPiece.deleteMany({ where: { piece_id: { in: outgoing.map(({ id }) => id) } } });
  await ctx.db.billedPiece.createMany({ data });
  // An issued invoice keeps the count that it was issued with.
  await ctx.db.invoiceShipment.updateMany({
    where: { invoice_id, shipment_id, invoice: { issued_at: null } },
    data: { piece_count: { increment: data.length - count } },
  });
}

/** For pieces that have joined an invoice which never billed them. */
export async function assertMeasured(ctx: UserContext, shipmentId: string, pieces: CoveredPiece[]): Promise<void> {
  const lines = await ctx.db.piece.groupBy({ by: ["item_id"], where: { id: { in: pieces.map(({ id }) => id) } } });
  const { parts } = await billedLotsOf(ctx, [shipmentId]);
  const problem = dimensionsProblem(
    ctx,
    parts.filter(({ item_id }) => lines.some((line) => line.item_id === item_id)),
  );
  if (problem) throw problem;
}

/** Issues a service invoice, with the customer's usual tax. */
export async function billRepackingFee(
  ctx: UserContext,
  { id: shipment_id, customer_id, tracking_number }: Shipment,
  { repacking_id, amount, currency }: Record<"repacking_id" | "amount" | "currency", string>,
): Promise<Invoice> {
  const unit_price = formatMinor(typedAmount(amount, currency, "fee"), currency);
  const { language: locale } = await findCustomer(ctx, customer_id);
  const items = [{ description: m.repack_fee_line({ tracking_number }, { locale }), quantity: "1", unit_price }];
  const fields = { customer_id, shipment_id, currency, items, kind: "service", issue: true } as const;
  return findInvoice(ctx, await createInvoice(ctx, fields, { repacking_id }));
}
