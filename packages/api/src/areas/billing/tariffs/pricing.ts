import Big from "big.js";
import { groupBy, unique } from "../../../lib/collections";
import { big, formatMinor, fromMinor, roundToMinor, sum, sumMinor } from "../../../lib/money";
import { refusal } from "../errors";
import { lineNet } from "../invoices/totals.rules";
import { type Cargo, type Charge, freightOf, type LotTerms } from "./freight";
import type { AppliedTerms } from "./terms.schemas";
import type { ChargeWorking } from "./working.schemas";

export type { Cargo, Charge };
export type RatedCargo = Cargo & { terms: AppliedTerms };

function insuredValue(cargo: RatedCargo[], baseCurrency: string): Big {
  const values = cargo.map(({ insured, value, pieces, quantity, terms }) => {
    if (!insured || !value || big(value).eq(0) || big(terms.insurance_percent).eq(0)) return 0;
    if (!terms.value_rate) throw refusal("exchange_rate_missing", { from: baseCurrency, to: terms.currency });
    return big(value).times(terms.value_rate).times(pieces).div(quantity);
  });
  return sum(values);
}

function insurance(cargo: [RatedCargo, ...RatedCargo[]], baseCurrency: string): Charge[] {
  const { currency, insurance_percent } = cargo[0].terms;
  const value = insuredValue(cargo, baseCurrency);
  const premium = roundToMinor(value.times(insurance_percent).div(100), currency);
  if (premium === 0n) return [];
  const working: ChargeWorking = {
    kind: "insurance",
    insured_value: formatMinor(roundToMinor(value, currency), currency),
    value_billed_before: null,
    percent: Number(insurance_percent),
  };
  return [{ quantity: "1", unit_price: formatMinor(premium, currency), working }];
}

/** The part of one lot that is being priced. */
export interface LotShare {
  cargo: RatedCargo[];
  /** The parts that other invoices bill before it. */
  earlier: (Cargo & { terms?: AppliedTerms })[];
  /** All that is billed in the lot, which decides the size break that it reaches. */
  whole: Cargo[];
}

/** The surcharges that grow with `freight`, which is what some cargo adds to the cargo billed `before` it. */
function surchargesOn(freight: Charge[], before: Cargo[], lot: LotTerms): Charge[] {
  const { currency, surcharges, basis: unit } = lot.terms;
  const netOf = (charges: Charge[]): bigint => sumMinor(charges.map((charge) => lineNet(charge, currency)));
  return surcharges.flatMap(({ name, basis, amount, converted_from }): Charge | [] => {
    if (basis === "lot") return [];
    const working = { kind: "surcharge", name, basis } as const;
    if (basis === "unit") {
      const units = sum(freight.map(({ quantity }) => quantity));
      return units.gt(0)
        ? { quantity: units.toFixed(), unit_price: amount, working: { ...working, unit, converted_from } }
        : [];
    }
    // Rounded on the running total, so that a lot's invoices add up to the percentage of all its freight.
    const percentOf = (net: bigint): bigint => roundToMinor(fromMinor(net, currency).times(amount).div(100), currency);
    const [own, earlier] = [netOf(freight), netOf(freightOf(before, [], lot))];
    const due = percentOf(earlier + own) - percentOf(earlier);
    const figures = { percent: Number(amount), freight: formatMinor(own, currency) };
    return due > 0n
      ? { quantity: "1", unit_price: formatMinor(due, currency), working: { ...working, ...figures } }
      : [];
  });
}

function rateKey({ type, terms }: RatedCargo): string {
  const { basis, rate, minimum_units, kg_per_cbm, rates, surcharges } = terms;
  return [
    [type, basis, rate, minimum_units, kg_per_cbm],
    ...rates.map((each) => [each.category_id, each.from_units, each.rate]),
    ...surcharges.map((each) => (each.basis === "lot" ? [] : [each.name, each.basis, each.amount])),
  ]
    .flat()
    .join();
}

function lotFreight({ cargo, earlier, whole }: LotShare): Charge[] {
  const groups = [...groupBy(cargo, rateKey).values()];
  return groups.flatMap((group, index) => {
    const [{ type, terms }] = group;
    const ofType = (parts: Cargo[]): Cargo[] => parts.filter((part) => part.type === type);
    const before = ofType([...earlier, ...groups.slice(0, index).flat()]);
    const lot = { type, terms, whole: ofType(whole) };
    const freight = freightOf(group, before, lot);
    return [...freight, ...surchargesOn(freight, before, lot)];
  });
}

/**
 * A lot pays each fee and each surcharge for the lot once, at the highest of its tariffs. Later cargo raises one only
 * if it has another shipment type.
 */
function lotFees({ cargo, earlier }: LotShare): Charge[] {
  const paid = earlier.flatMap(({ terms }) => (terms && terms.currency === cargo[0]?.terms.currency ? terms : []));
  if (paid.length < earlier.length) return [];
  const owing = cargo.filter(({ type }) => earlier.every((other) => other.type !== type)).map(({ terms }) => terms);

  function once(working: ChargeWorking, amountIn: (terms: AppliedTerms) => string | undefined): Charge[] {
    const highest = (tariffs: AppliedTerms[]): Big =>
      tariffs.map((terms) => big(amountIn(terms) ?? 0)).reduce((a, b) => (a.gt(b) ? a : b), new Big(0));
    const fee = highest(owing).minus(highest(paid));
    return fee.gt(0) ? [{ quantity: "1", unit_price: fee.toFixed(), working }] : [];
  }
  const forLot = ({ surcharges }: AppliedTerms): AppliedTerms["surcharges"] =>
    surcharges.filter(({ basis }) => basis === "lot");
  return [
    ...unique(owing.flatMap(forLot).map(({ name }) => name)).flatMap((name) =>
      once(
        { kind: "surcharge", name, basis: "lot" },
        (terms) => forLot(terms).find((each) => each.name === name)?.amount,
      ),
    ),
    ...once({ kind: "handling" }, (terms) => terms.handling_fee),
    ...once({ kind: "documentation" }, (terms) => terms.documentation_fee),
  ];
}

/**
 * Prices every quote, booking, invoice and re-measuring. The first cargo billed in a lot bears the minimum and the
 * fees, and later cargo pays for the units that it adds. No charge is negative: cargo that takes its lot to a size
 * break lowers the price of the earlier cargo instead.
 */
export function priceLots(shares: LotShare[], baseCurrency: string): Charge[] {
  const cargo = shares.flatMap((share) => share.cargo);
  return [
    ...shares.flatMap(lotFreight),
    ...[...groupBy(cargo, ({ terms }) => terms.insurance_percent).values()].flatMap((group) =>
      insurance(group, baseCurrency),
    ),
    ...shares.flatMap(lotFees),
  ];
}

/** The charges for cargo that travels on its own. */
export function priceCargo(cargo: RatedCargo[], baseCurrency: string): Charge[] {
  return priceLots([{ cargo, earlier: [], whole: cargo }], baseCurrency);
}
