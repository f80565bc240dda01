import { groupBy, unique } from "../../../lib/collections";
import { type Cargo, type Charge, priceLots, type RatedCargo } from "../tariffs/pricing";
import type { AppliedTerms } from "../tariffs/terms.schemas";

// Several invoices can bill one lot. They are ordered by `turn`, and each charges what its cargo adds to the earlier
// ones.

export interface BilledCargo extends Cargo {
  invoice_id: string;
  lot: string;
  turn: number;
  /** Whether its invoice was priced from the tariff. */
  priced: boolean;
  invoiced_at: Date;
  /** The tariff as its invoice applied it, where there was one. */
  terms?: AppliedTerms;
}

export function rated<Part extends Pick<BilledCargo, "terms">>(parts: Part[]): (Part & Pick<RatedCargo, "terms">)[] {
  return parts.flatMap(({ terms, ...part }) => (terms ? [{ ...(part as Part), terms }] : []));
}

/**
 * The invoices of one lot, in billing order. The first bears the minimum and the fees. If that invoice is cancelled,
 * they pass to the next invoice priced from the tariff, since a typed price stays as agreed.
 */
export function billingOrder(lot: BilledCargo[]): string[] {
  const inTurn = lot.toSorted(
    (a, b) => a.turn - b.turn || +a.invoiced_at - +b.invoiced_at || a.invoice_id.localeCompare(b.invoice_id),
  );
  const first = inTurn.find(({ turn, priced }) => turn === 0 || priced);
  return unique([first ?? [], inTurn].flat().map(({ invoice_id }) => invoice_id));
}

/** The position of a new invoice in this lot's billing order. */
export function nextTurn(lot: BilledCargo[]): number {
  const turns = lot.map(({ turn }) => turn);
  return turns.includes(0) ? turns.reduce((a, b) => Math.max(a, b)) + 1 : 0;
}

export function billedBefore(invoice_id: string, lot: BilledCargo[]): BilledCargo[] {
  const order = billingOrder(lot);
  const earlier = new Set(order.slice(0, order.indexOf(invoice_id)));
  return lot.filter((part) => earlier.has(part.invoice_id));
}

/** The current tariff charges for an invoice's cargo. `billed` must hold every lot in which the invoice has cargo. */
export function chargesOn(invoice_id: string, billed: BilledCargo[], baseCurrency: string): Charge[] {
  const shares = [...groupBy(billed, ({ lot }) => lot).values()].flatMap((lot) => {
    const cargo = rated(lot.filter((part) => part.invoice_id === invoice_id));
    return cargo.length > 0 ? { cargo, earlier: billedBefore(invoice_id, lot), whole: lot } : [];
  });
  return priceLots(shares, baseCurrency);
}
