import { beforeAll, describe, expect, test } from "vitest";
import { invalid, refused } from "#tests/client";
import { newCompany, PASSWORD } from "#tests/company";
import { answer, commit, faultsOf, uploadSheet } from "#tests/imports";
import { moneyOf } from "#tests/money";
import { textOf } from "#tests/pdf";
import { lineDetails } from "../invoices/wording.rules";

let company;
let admin;
let staff;
let money;
let shoes;
let batteries;
let plain;
let surcharged;

const SURCHARGES = [
  { name: "Fuel", basis: "percent", amount: 5 },
  { name: "Port dues", basis: "lot", amount: 10_000 },
];
const category = async (fields) => (await admin.post("/admin/cargo-categories", fields)).id;
const cbm = (volume_cbm, category_id) => ({
  description: "Sacks",
  quantity: 2,
  weight_kg: 20,
  volume_cbm,
  category_id,
});

/** XAF 330,000 a CBM, 300,000 from 5 CBM, and batteries at 420,000. */
async function lane(destination_port, fields) {
  const { id: route_id } = await company.route({ destination_port });
  const rates = [
    { from_units: 5, rate: 300_000 },
    { category_id: batteries, rate: 420_000 },
  ];
  const terms = { route_id, shipment_type: "goods", basis: "cbm", currency: "XAF", rate: 330_000, rates, ...fields };
  const { id } = await admin.post("/admin/tariffs", terms);
  return { id, route_id, terms, ports: { origin_port: "AEJEA", destination_port } };
}

const giveRate = ({ id }, { route_id }, rate, fields) =>
  admin.post(`/admin/customers/${id}/rates`, { route_id, rate, ...fields });
const quoteFor = ({ id }, { ports }, items) => admin.post(`/customers/${id}/quotes`, { ...ports, items });
const ship = ({ id }, { ports }, items) => company.shipment({ customer_id: id, ...ports, items });
const owedBy = async ({ id }) => (await admin.get(`/customers/${id}/balances`)).balances[0].balance;
const withCategory = ({ items }, category_id) => ({ items: items.map((item) => ({ ...item, category_id })) });
const asIs = (text) => text;
const wordsOf = ({ items }) =>
  items.map((line) =>
    [line.description, ...lineDetails(line, "XAF", "en", { isolate: asIs, leftToRight: asIs })]
      .filter((phrase) => !/Sacks|Measured/.test(phrase))
      .join("; ")
      .replace(/\s/g, " "),
  );

beforeAll(async () => {
  company = await newCompany({ currency: "XAF" });
  ({ admin } = company);
  staff = await company.user("staff");
  money = moneyOf(company);
  shoes = await category({ name: "Shoes" });
  batteries = await category({ name: "Batteries", shipment_type: "goods" });
  plain = await lane("CMDLA");
  surcharged = await lane("GALBV", { surcharges: SURCHARGES });
});

describe("the rate rule", () => {
  test.each([
    ["2 CBM of shoes and 1 of batteries", { size: 2 }, "1080000"],
    ["4.5 CBM of shoes and 1 of batteries", { size: 4.5 }, "1770000"],
    ["the first, at a customer's rate of 310,000", { size: 2, rate: 310_000 }, "1040000"],
    ["the first, with surcharges", { size: 2, hasSurcharges: true }, "1144000"],
  ])("prices %s alike in a quote, a booking and an invoice", async (_, { size, rate, hasSurcharges }, total) => {
    const [route, customer] = [hasSurcharges ? surcharged : plain, await company.customer()];
    if (rate) await giveRate(customer, route, rate);
    const items = [cbm(size, shoes), cbm(1, batteries)];
    const quote = await quoteFor(customer, route, items);
    const booking = await admin.post("/shipments/bookings", { ...route.ports, items, customer_id: customer.id });
    const invoice = await money.bill({ id: booking.id, customer_id: customer.id });
    expect([quote.total, booking.quote.total, invoice.total]).toEqual([total, total, total]);
    expect(quote.surcharges).toBe(hasSurcharges ? "64000" : "0");
  });

  test("shows each line's working, on paper too", async () => {
    const invoice = await money.bill(
      await ship(await company.customer(), surcharged, [cbm(4.5, shoes), cbm(1, batteries)]),
    );
    expect(wordsOf(invoice)).toEqual([
      "Sea freight · Shoes; 4.5 CBM × XAF 300,000; General rate; Rate from 5 CBM: the lot has 5.5 CBM",
      "Sea freight · Batteries; 1 CBM × XAF 420,000; Rate for this category",
      "Fuel; 5% of XAF 1,770,000",
      "Port dues; Once for the lot",
    ]);
    expect(await textOf(await admin.post(`/invoices/${invoice.id}/pdf`))).toMatch(/Batteries.*Rate for this category/s);
  });

  test("bills a shortfall at the customer's general rate, in any currency", async () => {
    const surcharges = [{ name: "Security", basis: "unit", amount: 6000 }];
    const [route, customer] = [await lane("CGPNR", { minimum_units: 1, surcharges }), await company.customer()];
    await giveRate(customer, route, 300_000);
    expect(wordsOf(await quoteFor(customer, route, [cbm(0.391, batteries)]))).toEqual([
      "Sea freight · Batteries; 0.4 CBM × XAF 420,000; Declared 0.391 CBM, 20 kg; Rate for this category",
      "Sea freight · Up to the minimum; 0.6 CBM × XAF 300,000; 0.6 CBM added to reach the minimum of 1 CBM; Agreed rate for this route",
      "Security; 1 CBM × XAF 6,000",
    ]);
    await admin.post("/admin/exchange-rates", { base_currency: "USD", currency: "XAF", rate: 600 });
    const inDollars = await money.bill(await ship(customer, route, [cbm(0.391, batteries)]), { currency: "USD" });
    expect(inDollars.items.map(({ total_price }) => total_price)).toEqual(["280.00", "300.00", "10.00"]);
  });

  test("keeps a booking's rates when the tariff and the customer's rate change", async () => {
    const [route, customer] = [await lane("TGLFW", { surcharges: SURCHARGES }), await company.customer()];
    const own = await giveRate(customer, route, 400_000, { category_id: batteries });
    const items = [cbm(1, batteries)];
    const { id } = await admin.post("/shipments/bookings", { ...route.ports, items, customer_id: customer.id });
    await admin.delete(`/admin/customers/${customer.id}/rates/${own.id}`);
    expect(await admin.put(`/admin/tariffs/${route.id}`, { rates: [] })).toMatchObject({
      rates: [],
      surcharges: [{ amount: "5" }, { amount: "10000" }],
    });
    expect((await money.bill({ id, customer_id: customer.id })).total).toBe("430000");
  });

  test("refuses rates and surcharges that could be read two ways", async () => {
    const create = (fields) => admin.try.post("/admin/tariffs", { ...plain.terms, ...fields });
    const twice = [1, 2].map((rate) => ({ category_id: shoes, rate }));
    for (const [fields, field] of [
      [{ rates: [{ rate: 1 }] }, "rates.0.from_units"],
      [{ rates: twice }, "rates.1.from_units"],
      [{ shipment_type: "cars" }, "rates.1.category_id"],
      [{ surcharges: [SURCHARGES[0], { ...SURCHARGES[1], name: "FUEL" }] }, "surcharges.1.name"],
      [{ surcharges: [{ ...SURCHARGES[0], amount: 101 }] }, "surcharges.0.amount"],
      [{ surcharges: [{ ...SURCHARGES[1], amount: 0.5 }] }, "surcharges.0.amount"],
    ])
      expect(await create(fields)).toMatchObject(invalid(field, expect.any(String)));
  });
});

describe("a lot on several invoices", () => {
  test("reaches a break together, and loses it when cargo is cancelled or changes hands", async () => {
    const customer = await company.customer();
    const first = await ship(customer, surcharged, [cbm(4.9, shoes)]);
    const { id } = await money.bill(first);
    expect(await owedBy(customer)).toBe("1707850");

    // The lot now costs less than it did, yet the new invoice is not negative.
    const second = await ship(customer, surcharged, [cbm(0.1, shoes)]);
    const later = await money.bill(second);
    expect([later.total, (await money.read({ id })).amount_credited]).toEqual(["31500", "154350"]);
    expect(await owedBy(customer)).toBe("1585000");

    await admin.put(`/invoices/${later.id}/status`, { status: "cancelled" });
    await admin.post(`/shipments/${first.id}/billing-difference`);
    expect(await owedBy(customer)).toBe("1707850");

    await money.bill(second);
    const other = await company.customer();
    await giveRate(other, surcharged, 200_000);
    await admin.post(`/shipments/${second.id}/change-customer`, { customer_id: other.id, reason: "Wrong mark" });
    expect([await owedBy(customer), await owedBy(other)]).toEqual(["1707850", "31000"]);
  });

  test("gives back the credit that a break freed, when a wrong measure that lost the break is undone", async () => {
    const customer = await company.customer();
    const first = await money.bill(await ship(customer, plain, [cbm(4, shoes)]));
    await money.pay(first, first.total);
    const { id, items } = await ship(customer, plain, [cbm(2, shoes)]);
    await money.bill({ id, customer_id: customer.id });
    const account = async () => (await admin.get(`/customers/${customer.id}/statement`)).currencies;
    const settled = [{ amount_due: "600000", credit: "120000" }];
    expect(await account()).toMatchObject(settled);
    for (const volume_cbm of [0.5, 2]) await admin.put(`/shipments/${id}`, { items: [{ ...items[0], volume_cbm }] });
    expect(await account()).toMatchObject(settled);
  });

  test("costs no more for being split over two containers", async () => {
    const customer = await company.customer();
    const { items } = await ship(customer, plain, [cbm(6, shoes)]);
    for (const _ of [1, 2]) {
      const { id } = await company.container({ route_id: plain.route_id });
      await admin.post(`/admin/containers/${id}/assign-items`, { items: [{ item_id: items[0].id, quantity: 1 }] });
      await admin.post(`/admin/containers/${id}/invoices`, { issue: true });
    }
    expect(await owedBy(customer)).toBe("1800000");
  });
});

describe("a category", () => {
  test("changed on billed cargo is a re-measuring, within the staff's limit", async () => {
    const shipment = await ship(await company.customer(), plain, [cbm(1, batteries)]);
    await money.bill(shipment);
    const path = `/shipments/${shipment.id}`;
    const cheaper = withCategory(shipment, shoes);
    expect(await staff.try.put(path, cheaper)).toMatchObject(refused(403, "discount_limit_exceeded"));
    expect((await admin.put(path, cheaper)).billing_changes).toEqual([{ currency: "XAF", amount: "-90000" }]);
    expect((await staff.put(path, withCategory(shipment, batteries))).billing_changes[0].amount).toBe("90000");
  });

  test("changed on one line gives a further invoice with a heading for each freight", async () => {
    const shipment = await ship(await company.customer(), plain, [cbm(2), cbm(1)]);
    const { id } = await money.bill(shipment);
    const [first, second] = shipment.items;
    await admin.put(`/shipments/${shipment.id}`, { items: [first, { ...second, category_id: batteries }] });
    const [further] = (await admin.get(`/invoices?adjusts_invoice_id=${id}`)).invoices;
    expect(wordsOf(further)[0]).toMatch(/; Sea freight; 2 CBM × .*; Sea freight · Batteries; 1 CBM × /);
  });

  test("of cargo that has sailed can be made dearer by staff, but not cheaper", async () => {
    const shipment = await money.arrived({ items: [cbm(1, shoes)] });
    const path = `/shipments/${shipment.id}`;
    await staff.put(path, withCategory(shipment, batteries));
    expect(await staff.try.put(path, withCategory(shipment, null))).toMatchObject(refused(403, "forbidden"));
  });

  test("stays through a split and a claim, and serves only its own type", async () => {
    const customer = await company.customer();
    const { id, items } = await ship(customer, plain, [cbm(1, batteries)]);
    const named = { category_id: batteries, category_name: "Batteries" };
    const split = await admin.post(`/shipments/${id}/items/${items[0].id}/split`, { quantity: 1 });
    expect(split.items).toMatchObject([named, named]);
    expect((await admin.put(`/shipments/${id}`, { type: "cars" })).items[0].category_id).toBeNull();
    expect(await admin.try.put(`/shipments/${id}`, withCategory(split, batteries))).toMatchObject(
      invalid("items.0.category_id", "The category Batteries is for the other type of cargo"),
    );
    expect(await admin.try.put(`/admin/cargo-categories/${batteries}`, { shipment_type: "cars" })).toMatchObject(
      refused(409, "category_in_use"),
    );

    const tyres = await category({ name: "Tyres" });
    const found = await admin.post("/admin/unclaimed-cargo", { ...plain.ports, items: [cbm(1, tyres)] });
    expect(found.items[0].category_name).toBe("Tyres");
    expect((await admin.delete(`/admin/cargo-categories/${tyres}`)).archived).toBe(true);
    const { shipment } = await admin.post(`/admin/unclaimed-cargo/${found.id}/claim`, { customer_id: customer.id });
    expect((await admin.get(`/shipments/${shipment.id}`)).items[0].category_id).toBe(tyres);
  });

  test("in use is archived: its cargo keeps it, and no new cargo gets it", async () => {
    const [paint, unused] = [await category({ name: "Paint" }), await category({ name: "Unused" })];
    const shipment = await ship(await company.customer(), plain, [cbm(1, paint)]);
    expect((await admin.delete(`/admin/cargo-categories/${unused}`)).archived).toBe(false);
    expect((await admin.delete(`/admin/cargo-categories/${paint}`)).archived).toBe(true);
    const offered = async () => (await company.visitor.get("/cargo-categories")).cargo_categories.map(({ id }) => id);
    expect(await offered()).toEqual([batteries, shoes]);

    await staff.put(`/shipments/${shipment.id}`, withCategory(shipment, paint));
    const cargo = { ...plain.ports, items: [cbm(1, paint)], contact: { name: "Awa", phone: "+237699112233" } };
    for (const path of ["/quotes", "/shipments/bookings"])
      expect(await company.visitor.try.post(path, cargo)).toMatchObject(
        invalid("items.0.category_id", "The category Paint is archived. Choose another"),
      );
    expect(await admin.try.post("/admin/cargo-categories", { name: "PAINT" })).toMatchObject(
      refused(409, "category_name_taken"),
    );
    await admin.put(`/admin/cargo-categories/${paint}`, { archived: false });
    expect(await offered()).toContain(paint);
  });

  test("is imported by name, with a question about any other, and exported", async () => {
    const { code } = await company.customer();
    const row = (description, name) => `${code},AEJEA,CMDLA,${description},2,30,${name}`;
    const sheet = [
      "Customer,Origin,Destination,Description,Quantity,Weight (kg),Category",
      ...[row("Rice", ""), row("Cells", "BATTERIES"), row("Sandals", "Footwear")],
    ];
    const preview = await uploadSheet(admin, "shipments", sheet);
    expect(preview.questions).toMatchObject([{ kind: "category", example: "Footwear", proposed: null }]);
    expect(faultsOf(preview)).toContain("4 category");
    await commit(admin, await answer(admin, preview, shoes));
    const [{ items }] = (await admin.get("/shipments?search=Sandals")).shipments;
    expect(items.map(({ category_id }) => category_id)).toEqual([null, batteries, shoes]);
    expect(String(await admin.get("/admin/exports/shipments?format=csv&search=Sandals"))).toContain("Batteries, Shoes");
  });
});

describe("a customer's rate", () => {
  test("holds on its route alone, and never in another currency or basis", async () => {
    const [route, customer] = [await lane("BJCOO"), await company.customer({ name: "Regular" })];
    const own = await giveRate(customer, route, 310_000);
    const path = `/admin/customers/${customer.id}/rates`;
    const totalOn = async (where) => (await quoteFor(customer, where, [cbm(1)])).total;
    expect([await totalOn(route), await totalOn(plain)]).toEqual(["310000", "330000"]);
    expect(await admin.try.post(path, { route_id: route.route_id, rate: 1 })).toMatchObject(
      refused(409, "customer_rate_exists"),
    );

    for (const [changes, total] of [
      [{ basis: "kg", rate: 900, rates: [] }, "18000"],
      [{ basis: "cbm", currency: "EUR", rate: 500 }, "500.00"],
    ]) {
      const { warnings } = await admin.put(`/admin/tariffs/${route.id}`, changes);
      expect(warnings[0].message).toContain("Regular");
      expect(await quoteFor(customer, route, [cbm(1)])).toMatchObject({
        total,
        warnings: [{ code: "customer_rate_unused" }],
      });
    }
    const stale = await staff.get(`${path}/${own.id}`);
    expect(stale).toMatchObject({ rate: "310000", currency: "XAF", in_force: false });
    for (const { rate, currency, category_id } of [stale, { category_id: shoes }])
      expect((await admin.try.put(`${path}/${own.id}`, { rate, currency, category_id })).status).toBe(400);
    expect(await admin.put(`${path}/${own.id}`, { rate: 470 })).toMatchObject({ currency: "EUR", in_force: true });
    expect(await totalOn(route)).toBe("470.00");
  });

  test("follows a merge unless the survivor has their own, comes back, and is erased with its customer", async () => {
    const [twin, survivor] = [await company.customer(), await company.customer()];
    await giveRate(twin, plain, 1000);
    await giveRate(twin, surcharged, 2000);
    await giveRate(survivor, plain, 3000);
    const ratesOf = async ({ id }) => (await admin.get(`/admin/customers/${id}/rates`)).rates.map(({ rate }) => rate);
    await admin.post(`/admin/customers/${twin.id}/merge`, { customer_id: survivor.id });
    expect(await ratesOf(survivor)).toEqual(["2000", "3000"]);
    await admin.post(`/admin/customers/${twin.id}/unmerge`);
    expect([await ratesOf(twin), await ratesOf(survivor)]).toEqual([["1000", "2000"], ["3000"]]);

    const login = await company.user("customer", twin);
    expect((await login.post(`/customers/${twin.id}/quotes`, { ...plain.ports, items: [cbm(1)] })).total).toBe("1000");
    await login.delete("/settings/delete-account", { password: PASSWORD });
    expect(await ratesOf(twin)).toEqual([]);
  });
});

test("an archived category's rate is marked and leaves the price list, which calls cars cars", async () => {
  const category_id = await category({ name: "Pickups", shipment_type: "cars" });
  const { id, route_id } = await lane("TGLFW", {
    shipment_type: "cars",
    basis: "piece",
    rates: [{ category_id, rate: 900_000 }],
  });
  await admin.delete(`/admin/cargo-categories/${category_id}`);
  const { tariffs } = await admin.get(`/admin/tariffs?category_id=${category_id}`);
  expect(tariffs).toMatchObject([{ id, rates: [{ category_archived: true }] }]);
  const list = await textOf(await staff.get(`/admin/price-list?route_id=${route_id}`));
  expect(list).toContain("Standard cars");
  expect(list).not.toMatch(/General cargo|Pickups/);
});

test("a month's price list has the tariffs in force, with their dates, and no customer's rate", async () => {
  const route = await lane("CIABJ", { minimum_units: 0.5, documentation_fee: 15_000, surcharges: SURCHARGES });
  const special = { valid_from: "2031-02-10", valid_until: "2031-02-19", rate: 275_000, rates: [], surcharges: [] };
  await admin.post("/admin/tariffs", { ...route.terms, ...special });
  await giveRate(await company.customer(), route, 123_456);
  const listFor = async (month) =>
    (await textOf(await staff.get(`/admin/price-list?month=${month}&route_id=${route.route_id}`))).replace(/\s+/g, " ");

  const february = await listFor("2031-02");
  expect(february).toMatch(/February 2031.*to 9 Feb.*330,000.*From 10 Feb.*to 19 Feb.*275,000.*From 20 Feb.*to 28 Feb/);
  expect(february).toMatch(/From 5 CBM.*300,000.*Batteries.*420,000.*0\.5 CBM.*Fuel.*5%.*Port dues.*10,000.*15,000/);
  expect(february).not.toContain("123,456");
  expect(await listFor("2031-03")).not.toMatch(/275,000|Mar 2031/);
  expect((await staff.try.get("/admin/price-list?month=2031-13")).status).toBe(400);
});
