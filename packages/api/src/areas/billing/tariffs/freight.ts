import Big from "big.js";
import { groupBy } from "../../../lib/collections";
import {
  addMeasures,
  hasVolume,
  isVolumeOnly,
  type MeasuredItem,
  type Measures,
  measureItem,
} from "../../../lib/freight/measures";
import type { ShipmentType } from "../../../lib/freight/shipment-types";
import { big, type Exact, sum } from "../../../lib/money";
import { rateFor } from "./apply-terms";
import type { AppliedTerms, TariffTerms } from "./terms.schemas";
import type { ChargeWorking, FreightWorking } from "./working.schemas";

/** Some pieces of one item. `quantity`, `weight_kg` and `value` are the whole item's. */
export interface Cargo extends MeasuredItem {
  pieces: number;
  description: string;
  type: ShipmentType;
  insured: boolean;
  value?: Exact | null;
  category_id?: string | null;
  category_name?: string | null;
  tracking_number?: string;
}

export interface Charge {
  quantity: string;
  unit_price: string;
  working: ChargeWorking;
}

export function lacksDimensions(cargo: Cargo[], { basis }: Pick<TariffTerms, "basis">): boolean {
  return (basis === "wm" || basis === "cbm") && cargo.some((part) => !hasVolume(part));
}

const measure = (cargo: Cargo[]): Measures => addMeasures(cargo.map((part) => measureItem(part, part.pieces)));

function measuredUnits(cargo: Cargo[], terms: AppliedTerms): [Big, FreightWorking["unit"]] {
  const { piece_count, weight_kg, volume_cbm } = measure(cargo);
  if (terms.basis === "piece") return [new Big(piece_count), "piece"];
  if (terms.basis === "kg") return [weight_kg, "kg"];
  if (terms.basis === "cbm") {
    const unmeasured = measure(cargo.filter((part) => !hasVolume(part)));
    return [volume_cbm.plus(unmeasured.weight_kg.div(terms.kg_per_cbm)), "cbm"];
  }
  const byWeight = weight_kg.div(terms.kg_per_cbm);
  if (volume_cbm.gte(byWeight)) return [volume_cbm, "cbm"];
  return [byWeight, big(terms.kg_per_cbm).eq(1000) ? "tonne" : "wm"];
}

const categoryOf = ({ category_id }: Cargo): string | null => category_id ?? null;
const larger = (a: Big, b: Big): Big => (a.gt(b) ? a : b);
const NONE = new Big(0);

/** Each category's cargo is summed and rounded up to 0.01 by itself. */
function unitsOf(cargo: Cargo[], terms: AppliedTerms): Big {
  const categories = [...groupBy(cargo, categoryOf).values()];
  return sum(categories.map((alike) => measuredUnits(alike, terms)[0].round(2, Big.roundUp)));
}

function listed(part: Cargo): FreightWorking["cargo"][number] {
  const side = (length: Exact | null | undefined): number | null => (length ? big(length).toNumber() : null);
  const { weight_kg, volume_cbm } = measure([part]);
  return {
    tracking_number: part.tracking_number ?? null,
    description: part.description,
    piece_count: part.pieces,
    weight_kg: weight_kg.toNumber(),
    length_cm: side(part.length_cm),
    width_cm: side(part.width_cm),
    height_cm: side(part.height_cm),
    ...(isVolumeOnly(part) && { volume_cbm: volume_cbm.round(4).toNumber() }),
  };
}

/** All of a lot's cargo of one shipment type, and the terms at which some of it is being priced. */
export interface LotTerms {
  type: ShipmentType;
  terms: AppliedTerms;
  whole: Cargo[];
}

/**
 * What `cargo` adds to the freight of the cargo billed `before` it: a charge for each category, at the rate that the
 * whole lot reaches. A shortfall against the minimum counts as cargo of no category, and the first cargo bears it.
 */
export function freightOf(cargo: Cargo[], before: Cargo[], { type, terms, whole }: LotTerms): Charge[] {
  const lotUnits = unitsOf(whole, terms);
  const categorised = whole.filter(categoryOf);
  const leftOfMinimum = big(terms.minimum_units).minus(unitsOf(categorised, terms));
  const categories: Map<string | null, Cargo[]> = groupBy(cargo, categoryOf);
  if (cargo.length > 0 && before.length === 0 && leftOfMinimum.gt(0) && !categories.has(null)) categories.set(null, []);

  return [...categories].map(([id, own]): Charge => {
    const alike = before.filter((part) => categoryOf(part) === id);
    const least = id ? NONE : leftOfMinimum;
    const measured = unitsOf([...alike, ...own], terms);
    const units = larger(measured, least);
    const billed = before.length > 0 ? larger(unitsOf(alike, terms), least) : NONE;
    const minimum_applied = units.gt(measured);
    const { rate, source, from_units, converted_from } = rateFor(terms, id, lotUnits);
    const { volume_cbm, weight_kg } = measure(own);
    return {
      quantity: units.minus(billed).toFixed(),
      unit_price: rate,
      working: {
        kind: "freight",
        shipment_type: type,
        basis: terms.basis,
        unit: measuredUnits([...alike, ...own], terms)[1],
        ...(id && { category: { id, name: own[0]?.category_name ?? "" } }),
        cargo: own.map(listed),
        volume_cbm: volume_cbm.round(4).toNumber(),
        weight_kg: weight_kg.toNumber(),
        units: units.toNumber(),
        units_billed_before: billed.toNumber(),
        minimum_applied,
        ...(minimum_applied &&
          categorised.length > 0 && {
            shortfall: { units: units.minus(measured).toNumber(), minimum_units: Number(terms.minimum_units) },
          }),
        dimensions_missing: lacksDimensions(own, terms),
        rate_source: source,
        ...(big(from_units).gt(0) && {
          size_break: { from_units: Number(from_units), lot_units: lotUnits.toNumber() },
        }),
        base_price_applied: source === "base_price",
        converted_from,
      },
    };
  });
}
