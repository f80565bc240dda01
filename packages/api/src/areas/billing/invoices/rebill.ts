import type { Customer, Invoice, Shipment } from "@tallyship/db/client";
import { excess, formatMinor, least, sumMinor } from "../../../lib/money";
import type { UserContext } from "../../../platform/context";
import { withoutTax } from "../differences/difference";
import { billedLotsOf } from "../tariffs/billed-lots";
import { coverFor, createInvoice } from "./create-invoice";
import { type Line, subtotalOf } from "./draft";
import { createInvoiceInput } from "./input.schemas";
import { cancelInvoice } from "./invoice-status";
import { usualTaxRate } from "./typed-terms";

// A shipment's billing moves to another customer in two steps: one before the shipment is transferred, and one after.

/** An invoice withdrawn from the old customer, with what the new customer's invoice should copy from it. */
export interface Withdrawn {
  invoice: Invoice;
  /** The invoice also billed other cargo, so its discount, tax rate and notes are not copied. */
  isShared: boolean;
  /** The invoice's total plus its further invoices, less credit notes. */
  standing: bigint;
}

/**
 * Cancels the invoices that bill only this shipment, and removes its pieces from shared invoices. Payments stay with
 * the customer who made them, as credit. `neighbours` are the other shipments whose price may change as a result.
 */
export async function withdrawBilling(
  ctx: UserContext,
  { id: shipment_id }: Shipment,
  reason: string,
): Promise<{ withdrawn: Withdrawn[]; neighbours: string[] }> {
  const { parts } = await billedLotsOf(ctx, [shipment_id]);
  const others = parts.filter((part) => part.shipment_id !== shipment_id);
  const billing = parts.flatMap((part) => (part.shipment_id === shipment_id ? part.invoice_id : []));
  const invoices = await ctx.db.invoice.findMany({
    where: { cancelled_at: null, adjusts_invoice_id: null, OR: [{ id: { in: billing } }, { shipment_id }] },
    include: { adjustments: { where: { cancelled_at: null } } },
    orderBy: [{ created_at: "asc" }, { id: "asc" }],
  });

  const withdrawn: Withdrawn[] = [];
  for (const { adjustments, id } of invoices) {
    // Read again, since cancelling an earlier invoice may have repriced this one.
    const invoice = await ctx.db.invoice.findFirstOrThrow({ where: { id } });
    const isShared = others.some(({ invoice_id }) => invoice_id === id);
    const standing = sumMinor([invoice, ...adjustments].map((bill) => bill.total - bill.amount_credited));
    withdrawn.push({ invoice, isShared, standing });
    if (!isShared) await cancelInvoice(ctx, invoice, { reason, keep_as_credit: true });
    else {
      await ctx.db.billedPiece.deleteMany({ where: { invoice_id: id, piece: { shipment_id } } });
      if (!invoice.issued_at) await ctx.db.invoiceShipment.deleteMany({ where: { invoice_id: id, shipment_id } });
    }
  }
  return { withdrawn, neighbours: others.map((part) => part.shipment_id) };
}

/** Copies typed lines at their net billed price: further invoices become an extra line, and credit notes a discount. */
async function typedTerms(ctx: UserContext, { invoice, standing }: Withdrawn): Promise<object> {
  const { id, currency, subtotal, total, discount, tax_rate } = invoice;
  const stored = await ctx.db.invoiceLine.findMany({ where: { invoice_id: id }, orderBy: { position: "asc" } });
  const items: Line[] = stored.map((line) => ({
    description: line.description,
    dimensions: line.dimensions,
    quantity: line.quantity.toFixed(),
    unit_price: line.unit_price.toFixed(),
    tax_rate: line.tax_rate?.toFixed(),
  }));
  const net = (amount: bigint): bigint => withoutTax(amount, tax_rate.toNumber());
  const [first] = items;
  if (first && standing > total)
    items.push({
      description: first.description,
      quantity: "1",
      unit_price: formatMinor(net(standing - total), currency),
    });
  return { items, discount: formatMinor(least(subtotal, discount + net(excess(total, standing))), currency) };
}

/** Bills the second customer for what was withdrawn: typed prices as they were, and the rest at that customer's tariff. */
export async function billAgain(
  ctx: UserContext,
  shipment_id: string,
  { from, to }: Record<"from" | "to", Customer>,
  withdrawn: Withdrawn[],
): Promise<void> {
  const subject = { customer_id: to.id, shipment_id, kind: "shipment" } as const;
  let isBilled = false;
  for (const each of withdrawn) {
    const { invoice, isShared } = each;
    const { currency, notes, payment_terms, repacking_id } = invoice;
    const isTyped = !isShared && !invoice.priced;
    // The first new invoice covers all of the shipment's cargo.
    if (isBilled && !isTyped) continue;
    const kind = invoice.kind === "service" ? "service" : "shipment";
    const tax_rate = invoice.tax_rate.eq(usualTaxRate(ctx, from)) ? undefined : invoice.tax_rate.toFixed();
    const price = async (): Promise<object> => {
      const { cover } = await coverFor(ctx, to, { ...subject, currency }, false);
      const discount = isShared ? 0n : least(invoice.discount, subtotalOf(cover.charges, currency));
      return { discount: formatMinor(discount, currency) };
    };
    const terms = isTyped ? await typedTerms(ctx, each) : await price();
    const own = isShared ? {} : { tax_rate, notes, payment_terms };
    const issue = Boolean(invoice.issued_at);
    await createInvoice(ctx, createInvoiceInput.parse({ ...subject, ...own, ...terms, kind, currency, issue }), {
      repacking_id,
    });
    isBilled ||= kind !== "service";
  }
}
