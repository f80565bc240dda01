import Big from "big.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "#tests/properties";
import { chargesOn } from "../invoices/billing-order";
import { subtotalOf } from "../invoices/draft";
import { applyTerms } from "./apply-terms";
import { priceCargo } from "./pricing";
import { appliedTerms, tariffTerms } from "./terms.schemas";
import { describeWorking, workingOut } from "./working.schemas";

// Sizes are in hundredths of a CBM and rates in hundreds of francs, so that the expected prices are whole numbers.

const category = fc.constantFrom(null, "shoes", "batteries");
const rate = fc.integer({ min: 1, max: 5000 }).map((hundreds) => hundreds * 100);
const tariffs = fc.record({
  rate,
  minimum: fc.nat(300),
  base_price: fc.option(rate, { freq: 2 }),
  rates: fc.uniqueArray(
    fc.record({ category, from: fc.constantFrom(0, 100, 250, 500), rate }).filter((each) => each.category || each.from),
    { selector: (each) => `${each.category} ${each.from}`, maxLength: 6 },
  ),
  own: fc.uniqueArray(fc.record({ category, rate }), { selector: (each) => each.category, maxLength: 2 }),
  surcharges: fc.record({ unit: rate, lot: rate, percent: fc.integer({ min: 1, max: 100 }) }),
});
const lots = fc.array(fc.record({ category, litres: fc.integer({ min: 1, max: 2500 }), invoice: fc.nat(2) }), {
  minLength: 1,
  maxLength: 5,
});

const STORED = { basis: "cbm", currency: "XAF", kg_per_cbm: "1000", handling_fee: "0", insurance_percent: "0" };

function termsOf(tariff) {
  const terms = tariffTerms.parse({
    ...STORED,
    rate: String(tariff.rate),
    minimum_units: String(tariff.minimum / 100),
    documentation_fee: "7000",
    base_price: tariff.base_price && String(tariff.base_price),
    rates: tariff.rates.map((each) => ({
      category_id: each.category,
      from_units: String(each.from / 100),
      rate: String(each.rate),
    })),
    customer_rates: tariff.own.map((each) => ({ category_id: each.category, rate: String(each.rate) })),
    surcharges: Object.entries(tariff.surcharges).map(([basis, amount]) => ({
      name: basis,
      basis,
      amount: `${amount}`,
    })),
  });
  // Invoices store their terms as JSON.
  return appliedTerms.parse(JSON.parse(JSON.stringify(applyTerms(terms, "XAF", "XAF", () => new Big(1)))));
}

const partsOf = (lot, terms) =>
  lot.map(({ category, litres, invoice }) => ({
    ...{ description: "Sacks", quantity: 1, pieces: 1, weight_kg: 1, volume_cbm: litres / 1000, type: "goods" },
    ...{ category_id: category, category_name: category, insured: false, terms },
    ...{ invoice_id: String(invoice), lot: "lot", turn: invoice, priced: true, invoiced_at: new Date(0) },
  }));

function expectedPrice({ rate, minimum, base_price, rates, own, surcharges }, lot) {
  const litres = new Map();
  for (const part of lot) litres.set(part.category, (litres.get(part.category) ?? 0) + part.litres);
  const sizes = [...litres].map(([category, each]) => [category, Math.ceil(each / 10)]);
  const size = sizes.reduce((all, [, each]) => all + each, 0);
  const agreed = (category) => own.find((each) => each.category === category)?.rate;
  const listed = (category) =>
    rates.filter((each) => each.category === category && each.from <= size).sort((a, b) => b.from - a.from)[0]?.rate;
  const general = agreed(null) ?? base_price ?? listed(null) ?? rate;
  const rateOf = (category) => (category ? (agreed(category) ?? listed(category) ?? general) : general);
  const shortfall = Math.max(0, minimum - size);
  const freight = sizes.reduce((all, [category, each]) => all + each * rateOf(category), shortfall * general) / 100;
  const extras = ((size + shortfall) * surcharges.unit) / 100 + Math.round((freight * surcharges.percent) / 100);
  return BigInt(freight + extras + surcharges.lot + 7000);
}

test("a lot costs what the rule says, and the same however it is shared among invoices", () => {
  forAll(tariffs, lots, (tariff, lot) => {
    const parts = partsOf(lot, termsOf(tariff));
    const price = expectedPrice(tariff, lot);
    expect(subtotalOf(priceCargo(parts, "XAF"), "XAF")).toBe(price);

    const charges = ["0", "1", "2"].flatMap((invoice) => chargesOn(invoice, parts, "XAF"));
    expect(subtotalOf(charges, "XAF")).toBe(price);
    expect(charges.filter(({ quantity, unit_price }) => Math.min(quantity, unit_price) < 0)).toEqual([]);
    expect(charges.filter(({ working }) => working.basis === "lot")).toHaveLength(1);
    for (const { working } of charges) expect(workingOut.parse(working)).toEqual(working);
  });
});

test("terms and workings stored without rates or surcharges read and price as they did", () => {
  const terms = appliedTerms.parse({
    ...{ ...STORED, rate: "290000", base_price: "290000", minimum_units: "0.25", documentation_fee: "7000" },
    ...{ converted_from: null, value_rate: "1" },
  });
  const [freight, ...rest] = priceCargo(partsOf([{ category: null, litres: 60 }], terms), "XAF");
  expect(subtotalOf([freight, ...rest], "XAF")).toBe(79_500n);

  const { rate_source, ...working } = freight.working;
  const line = { quantity: 0.25, unit_price: "290000", working: workingOut.parse(working) };
  expect(describeWorking(line, "XAF", "en").slice(2)).toEqual(["Minimum of 0.25 CBM", "Agreed price"]);
});
