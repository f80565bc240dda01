import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { branchUser, newBranch } from "#tests/branches";
import { newCompany } from "#tests/company";
import { moneyOf } from "#tests/money";
import { amountOf, CATEGORIES, LANES, lineOf, Model, minorOf, OWN_RATES, priceOfLot, total } from "#tests/money-model";
import { stepsOf } from "#tests/money-steps";
import { sharedServer } from "#tests/server";

const RUNS = Number(process.env.MODEL_RUNS ?? (process.env.THOROUGH ? 5 : 2));
const SEED = Number(process.env.MODEL_SEED ?? 1612);
const STEPS = 60;

/** It is still 31 December in Dakar, and already 1 January in Douala and Dubai. */
const START = Date.parse("2026-12-31T23:00:00Z");

afterEach(async () => {
  (await sharedServer()).clock.now = undefined;
});

async function openCompany() {
  const company = await newCompany();
  const money = moneyOf(company);
  await money.rate("XOF", 600, { effective_date: "2026-01-01" });
  const routes = {};
  const categoryIds = {};
  for (const name of CATEGORIES.slice(1))
    categoryIds[name] = (await company.admin.post("/admin/cargo-categories", { name })).id;
  for (const [port, { currency, rate, rates, surcharges, fee }] of Object.entries(LANES)) {
    routes[port] = (await company.route({ destination_port: port })).id;
    await money.tariff({
      route_id: routes[port],
      currency,
      rate: amountOf(rate, currency),
      rates: Object.entries(rates).flatMap(([name, sizes]) =>
        Object.entries(sizes).map(([from, price]) => ({
          category_id: categoryIds[name],
          from_units: from / 100,
          rate: amountOf(price, currency),
        })),
      ),
      surcharges: Object.entries(surcharges).map(([basis, amount]) => ({
        name: `Per ${basis}`,
        basis,
        amount: basis === "percent" ? amount : amountOf(amount, currency),
      })),
      documentation_fee: amountOf(fee, currency),
    });
  }
  const newContainer = async (port) =>
    (await company.container({ route_id: routes[port], estimated_departure: "2150-01-01" })).id;
  async function favour(customer) {
    for (const [port, rates] of Object.entries(OWN_RATES))
      for (const [name, rate] of Object.entries(rates))
        await company.admin.post(`/admin/customers/${customer}/rates`, {
          route_id: routes[port],
          category_id: categoryIds[name],
          rate: amountOf(rate, LANES[port].currency),
        });
  }
  return { company, newContainer, categoryIds, favour };
}

async function openWorld() {
  const { company, newContainer, categoryIds, favour } = await openCompany();
  const model = new Model();
  const desks = { office: { client: company.admin, day: "2027-01-01" } };
  for (const [port, { timezone, currency }] of Object.entries(LANES)) {
    const client = await branchUser(
      company,
      await newBranch(company, { name: port, ports: [port], timezone, cash_currency: currency }),
    );
    desks[port] = { client, day: port === "SNDKR" ? "2026-12-31" : "2027-01-01" };
    for (let count = 0; count < 3; count++) model.containers.push({ id: await newContainer(port), port });
  }
  const [single, ...customers] = [await company.customer(), await company.customer(), await company.customer()].map(
    ({ id }) => id,
  );
  [model.favoured] = customers;
  await favour(model.favoured);
  return { company, model, desks, customers, single, categoryIds };
}

async function readBooks({ company: { admin }, desks, customers, single }) {
  const books = { ...(await admin.get("/invoices?limit=1000&order=asc")), accounts: {}, tills: {}, holds: {} };
  for (const id of [single, ...customers]) {
    books.accounts[id] = (await admin.get(`/customers/${id}/statement`)).currencies;
    for (const shipment of (await admin.get(`/delivery-receipts/release-check?customer_id=${id}`)).shipments)
      books.holds[shipment.id] = shipment.held_quantity > 0;
  }
  for (const { client } of Object.values(desks)) {
    const { cashiers } = await client.get(`/admin/cash-close?cashier_id=${client.user.id}`);
    const lines = cashiers.flatMap((cashier) => cashier.lines);
    books.tills[client.user.id] = Object.fromEntries(
      lines.map((each) => [`${each.method} ${each.currency}`, minorOf(each.expected)]),
    );
  }
  books.figures = {};
  for (const path of ["/invoices/stats", "/admin/dashboard", "/admin/reports/revenue", "/admin/reports/aged-debt"])
    books.figures[path] = (await admin.get(path)).currencies;
  return books;
}

const sumOf = (rows, field) => total(rows.map((row) => minorOf(row[field])));
const standingOn = (invoices) => sumOf(invoices, "total") - sumOf(invoices, "amount_credited");
const inCurrency = (rows, currency) => rows.filter((row) => row.currency === currency);

function expectAccounts({ model }, { invoices, accounts }) {
  for (const [customer, ledgers] of Object.entries(accounts))
    for (const [port, { currency }] of Object.entries(LANES)) {
      const billed = standingOn(inCurrency(invoices, currency).filter(({ customer_id }) => customer_id === customer));
      if (!model.unsettled.has(`${customer} ${port}`))
        expect(billed, "what stands billed").toBe(model.priceOf(customer, port));
      for (const field of ["closing_balance", "balance"])
        expect(sumOf(inCurrency(ledgers, currency), field), field).toBe(billed - model.collected(currency, customer));
    }
}

function expectFigures({ model }, { invoices, figures }) {
  for (const { currency } of Object.values(LANES)) {
    const shown = (path, field) =>
      total(inCurrency(figures[path], currency).map((row) => minorOf(row[field].current ?? row[field])));
    const own = inCurrency(invoices, currency);
    for (const path of ["/invoices/stats", "/admin/dashboard", "/admin/reports/revenue"])
      expect([shown(path, "invoiced"), shown(path, "collected")], path).toEqual([
        standingOn(own),
        model.collected(currency),
      ]);
    const due = [
      shown("/invoices/stats", "outstanding"),
      shown("/admin/dashboard", "outstanding"),
      shown("/admin/reports/aged-debt", "amount_due"),
    ];
    expect(due).toEqual(Array(3).fill(sumOf(own, "amount_due")));
  }
}

/** Cargo is held while it is unbilled, its own invoice is unpaid, or its lot has paid less than any lot costs. */
function expectHolds({ model }, { invoices, holds }) {
  for (const shipment of model.shipments.filter(({ id }) => id in holds)) {
    const { customer, port } = shipment;
    const lot = model.cargoOf(customer, port).filter(({ container }) => container === shipment.container);
    const billsOf = (some) =>
      invoices.filter(({ id, adjusts_invoice_id }) =>
        some.some(({ invoice }) => invoice === (adjusts_invoice_id ?? id)),
      );
    const isOwing = !shipment.invoice || sumOf(billsOf([shipment]), "amount_due") > 0;
    if (isOwing || sumOf(billsOf(lot), "amount_paid") === 0) expect(holds[shipment.id], "held").toBe(true);
    else if (!model.unsettled.has(`${customer} ${port}`) && sumOf(billsOf(lot), "amount_due") === 0)
      expect(holds[shipment.id], "held").toBe(false);
  }
}

/** All that a mistake and its undoing must leave as it was. */
const balancesIn = ({ accounts, tills, holds, figures }) => ({
  tills,
  holds,
  accounts: Object.values(accounts).map((ledgers) =>
    ledgers.map(({ amount_due, credit, closing_balance }) => [amount_due, credit, closing_balance]),
  ),
  figures: figures["/admin/dashboard"],
});

const ACTIONS = [
  ..."receive receive receive load load load sail invoice invoice invoice invoiceContainer settle settle settle".split(
    " ",
  ),
  ..."remeasure remeasure remeasure recategorise recategorise split cancel credit pay pay pay cheque void move bounce refund".split(
    " ",
  ),
];
const choice = fc.record({
  action: fc.noBias(fc.constantFrom(...ACTIONS)),
  pick: fc.noBias(fc.nat(1000)),
  size: fc.noBias(fc.nat(60)),
  flag: fc.boolean(),
  isMistake: fc.boolean(),
});

test("the statement, tills, holds, tiles and reports agree with a simple model after every step", {
  timeout: RUNS * 120_000,
}, async () => {
  const { clock } = await sharedServer();
  const done = new Set();
  const property = fc.asyncProperty(fc.array(choice, { minLength: STEPS, maxLength: STEPS }), async (choices) => {
    clock.now = undefined;
    const world = await openWorld();
    const steps = stepsOf(world);
    let seconds = 0;
    const tick = () => {
      clock.now = new Date(START + 1000 * seconds++);
    };
    async function check() {
      tick();
      const books = await readBooks(world);
      for (const each of [expectAccounts, expectFigures, expectHolds]) each(world, books);
      for (const { client, day } of Object.values(world.desks))
        expect(books.tills[client.user.id], "till").toEqual(
          world.model.till(client.user.id, day, world.company.admin.user.id),
        );
      return books;
    }

    let books = await check();
    const opening = ["receive", "receive", "receive", "invoice", "invoice"].map((action, index) => ({
      ...choices[index],
      action,
    }));
    // A cheque that stands is too rare for every seed to bounce one.
    const closing = ["receive", "invoice", "cheque", "bounce"].map((action) => ({
      ...choices[0],
      action,
      isMistake: false,
    }));
    for (const { action, pick, isMistake, ...rest } of [...opening, ...choices, ...closing]) {
      const before = books;
      const undo = await steps[action]({ ...rest, oneOf: (rows) => rows[pick % rows.length] }, before);
      if (!undo) continue;
      done.add(action);
      books = await check();
      for (const { currency, amount } of before.promised ?? [])
        expect(
          standingOn(inCurrency(books.invoices, currency)) - standingOn(inCurrency(before.invoices, currency)),
        ).toBe(minorOf(amount));
      if (!isMistake || undo === true) continue;
      await undo();
      books = await check();
      expect(balancesIn(books), `undoing ${action}`).toEqual(balancesIn(before));
    }
    await steps.settle();
    await check();
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  expect(ACTIONS.filter((action) => !done.has(action))).toEqual([]);
});

test("the order of receiving, invoicing and loading does not change a total", { timeout: RUNS * 120_000 }, async () => {
  const { company, newContainer, categoryIds, favour } = await openCompany();
  const { admin } = company;
  const cargo = fc.array(
    fc.record({ height: fc.integer({ min: 5, max: 90 }), box: fc.nat(1), category: fc.constantFrom(...CATEGORIES) }),
    {
      minLength: 2,
      maxLength: 4,
    },
  );
  const turns = fc.array(fc.tuple(fc.noBias(fc.nat(100)), fc.boolean()), { minLength: 12, maxLength: 12 });

  const property = fc.asyncProperty(cargo, turns, fc.boolean(), async (parcels, order, isFavoured) => {
    const { id: customer_id } = await company.customer();
    if (isFavoured) await favour(customer_id);
    const boxes = [await newContainer("CMDLA"), await newContainer("CMDLA")];
    const queues = parcels.map(({ height, box, category }, index) => {
      let id;
      const receive = async () => {
        ({ id } = await company.shipment({ customer_id, items: [lineOf(2, height, categoryIds[category])] }));
      };
      const invoice = () => admin.post("/invoices", { customer_id, kind: "shipment", shipment_id: id, issue: true });
      const load = () => admin.post(`/shipments/${id}/assign/${boxes[box]}`);
      return order[index][1] ? [receive, invoice, load] : [receive, load, invoice];
    });
    for (const [pick] of order) {
      const waiting = queues.filter(({ length }) => length > 0);
      await waiting[pick % waiting.length]?.shift()();
    }
    for (const id of boxes) await admin.post(`/admin/containers/${id}/invoices`, { issue: true });

    const lots = [0, 1].map((box) =>
      parcels.flatMap((parcel) => (parcel.box === box ? { ...parcel, quantity: 2 } : [])),
    );
    const [{ balance }] = (await admin.get(`/customers/${customer_id}/balances`)).balances;
    expect(minorOf(balance)).toBe(total(lots.map((lines) => priceOfLot("CMDLA", lines, isFavoured))));
  });
  await fc.assert(property, { seed: SEED, numRuns: 4 * RUNS, endOnFailure: true });
});
