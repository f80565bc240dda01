import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { installOracle, RULED, staleRules } from "#tests/branch-oracle";
import { branchSteps, DESTINATIONS, ORIGINS } from "#tests/branch-steps";
import { branchUser, newBranch } from "#tests/branches";
import { newCompany } from "#tests/company";
import { newHold } from "#tests/hold";
import { moneyOf } from "#tests/money";
import { jobsDone, onPostgres, PATIENTLY, startServer } from "#tests/server";
import { expectTalliesTrue } from "#tests/tallies";

const RUNS = Number(process.env.MODEL_RUNS ?? (process.env.THOROUGH ? 3 : 1));
const SEED = Number(process.env.MODEL_SEED ?? 2044);
const ROUNDS = process.env.THOROUGH ? 6 : 2;

// Of its own, because the oracle adds a schema, and refresh_seen_by() reads every company.
let server;
let database;
let compare;

beforeAll(async () => {
  server = await startServer();
  ({ database } = server);
  compare = await installOracle(database);
});
afterAll(() => server.close());

async function expectAsOracle({ tenant }, branches) {
  const seen = [];
  for (const { id } of branches) {
    const { oracle, policies } = await compare(tenant.id, id);
    expect(policies).toEqual(oracle);
    await expectTalliesTrue(database, { tenantId: tenant.id, branchId: id });
    seen.push(oracle);
  }
  return seen;
}

const insertShipment = (customer, origin, destination) => `
  INSERT INTO shipments (id, tracking_number, tracking_key, customer_id, type, origin_port, destination_port, status, search_text)
  SELECT id, id, id, '${customer.id}', 'goods', ${origin}, ${destination}, 'received', '' FROM gen_random_uuid() id`;

const insertNotification = (customer) => `
  INSERT INTO messages (id, channel, recipient, language, subject, body, search_text, purpose, customer_id)
  VALUES (gen_random_uuid(), 'sms', '', 'en', '', '', '', 'notification', '${customer.id}')`;

const run = ({ tenant }, sql, scope) =>
  database.withTenant({ tenantId: tenant.id, ...scope }, ({ query }) => query(sql));

test.each(Array.from({ length: RUNS }, (_, index) => SEED + index))(
  "after random work, every branch sees what the oracle says (seed %i)",
  async (seed) => {
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
    const oneOf = (values) => values[numbers.pop() % values.length];
    const company = await newCompany({}, server);
    const routes = [];
    for (const origin_port of ORIGINS)
      for (const destination_port of DESTINATIONS) routes.push(await company.route({ origin_port, destination_port }));
    for (const { id } of routes) await moneyOf(company).tariff({ route_id: id });
    const agents = [];
    for (const ports of [["CMDLA"], ["CMDLA", "SNDKR"], ["AESHJ"]])
      agents.push(await branchUser(company, await newBranch(company, { name: ports.join(), ports })));
    // Nobody changes its ports.
    const branches = [...agents.map(({ branch }) => branch), await newBranch(company, { ports: ["CIABJ"] })];

    const steps = branchSteps({ company, agents, routes, oneOf });
    const done = new Set();
    async function take(name) {
      // A refused step is tried again on other records. Any other failure is a fault.
      for (let attempt = 0; attempt < 3; attempt++) {
        const result = await steps[name]().catch((error) => expect(error.message).toMatch(/ answered 4\d\d/) && false);
        if (!result) continue;
        done.add(name);
        break;
      }
      expect(await staleRules(database, company.tenant.id), name).toEqual([]);
      await expectTalliesTrue(database, { tenantId: company.tenant.id }, name);
    }

    for (const name of ["customer", "customer", "customer", "customer", "receive", "receive", "load"]) await take(name);
    let seen;
    for (let round = 0; round < ROUNDS; round++) {
      const left = [...Object.keys(steps), "customer", "load", "load"];
      while (left.length > 0) await take(left.splice(oneOf([...left.keys()]), 1)[0]);
      await jobsDone(server);
      seen = await expectAsOracle(company, branches);
    }

    expect(server.logs.filter((line) => JSON.parse(line).level === "error")).toEqual([]);
    expect(Object.keys(steps).filter((name) => !done.has(name))).toEqual([]);
    const isTheSameForAll = (table) => new Set(seen.map((rows) => String(rows[table]))).size === 1;
    expect(RULED.filter(isTheSameForAll)).toEqual([]);

    const read = async (columns) => {
      const selects = RULED.map((table) => `SELECT id, ${columns} FROM ${table}`);
      const whole = "SELECT id, wholly_seen_by::text FROM customers";
      return (await database.queryAsOwner(`${[...selects, whole].join(" UNION ALL ")} ORDER BY 1, 2`)).rows;
    };
    const [places, rules] = [await read("ctid::text"), await read("seen_by::text")];
    await database.queryAsOwner("CALL refresh_seen_by()");
    expect(await read("ctid::text")).toEqual(places);

    const erase = (table) =>
      `ALTER TABLE ${table} DISABLE TRIGGER USER; UPDATE ${table} SET seen_by = NULL; ALTER TABLE ${table} ENABLE TRIGGER USER`;
    await database.queryAsOwner(`${RULED.map(erase).join(";")}; CALL refresh_seen_by()`);
    expect(await read("seen_by::text")).toEqual(rules);

    for (const step of ["SELECT fold_tallies(id) FROM tenants", "CALL recount_tallies()"]) {
      await database.queryAsOwner(step);
      await expectAsOracle(company, branches.slice(0, 1));
      const repeated = "SELECT FROM tallies GROUP BY tenant_id, figure, status, user_id, seen_by HAVING count(*) > 1";
      expect((await database.queryAsOwner(repeated)).rowCount).toBe(0);
    }
  },
);

test("a payment that an undone merge leaves with another customer's invoice is seen with both", async () => {
  const company = await newCompany({}, server);
  const { admin } = company;
  const money = moneyOf(company);
  await money.tariff();
  const [merged, survivor] = [await company.customer(), await company.customer()];
  const invoice = await money.bill(await company.shipment({ customer_id: merged.id }));
  await company.shipment({ customer_id: survivor.id, destination_port: "SNDKR" });
  await admin.post(`/admin/customers/${merged.id}/merge`, { customer_id: survivor.id });
  await admin.post(`/payments/${(await money.pay(invoice, 10)).id}/void`, { reason: "Test" });
  await admin.post(`/admin/customers/${merged.id}/unmerge`);

  const branches = [];
  for (const ports of [["CMDLA"], ["SNDKR"], ["CMDLA", "SNDKR"]])
    branches.push(await newBranch(company, { name: ports.join(), ports }));
  expect((await expectAsOracle(company, branches)).map(({ payments }) => payments.length)).toEqual([0, 0, 1]);
});

test("a new port for a customer rewrites no invoice for their cargo, and leaves no trace on what it does rewrite", async () => {
  const company = await newCompany({}, server);
  const money = moneyOf(company);
  await money.tariff();
  const branch = await newBranch(company, { ports: ["SNDKR"] });
  const customer = await company.customer();
  const forCargo = await money.bill(await company.shipment({ customer_id: customer.id }));
  await money.pay(forCargo, 2000, { keep_as_credit: true });
  await jobsDone(server);
  const traces = `SELECT (SELECT ctid::text FROM invoices) AS invoice, (SELECT version FROM payments) AS payment,
    (SELECT version FROM customers) AS customer, (SELECT array_agg(id ORDER BY id) FROM invoice_tallies) AS tallies,
    (SELECT count(*) FROM audit_changes WHERE table_name <> 'shipments') AS changes`;
  const before = (await run(company, traces)).rows;

  await run(company, insertShipment(customer, "'AEJEA'", "'SNDKR'"));
  expect((await run(company, traces)).rows).toEqual(before);
  expect(await expectAsOracle(company, [branch])).toMatchObject([{ invoices: [], payments: { length: 1 } }]);
});

test("a request cannot set who sees a record, and a route's ports are followed", async () => {
  const company = await newCompany({}, server);
  const branch = await newBranch(company, { ports: ["SNDKR"] });
  const customer = await company.customer();
  await moneyOf(company).invoice(10, { customer_id: customer.id });
  await company.container();
  await run(company, insertNotification(customer));

  await run(company, "UPDATE customers SET wholly_seen_by = '{}'");
  for (const table of ["customers", "containers", "invoices", "messages"])
    expect((await run(company, `UPDATE ${table} SET seen_by = '{}'`)).rowCount).toBeGreaterThan(0);
  expect(await staleRules(database, company.tenant.id)).toEqual([]);

  await run(company, "UPDATE routes SET destination_port = 'SNDKR'");
  expect(await expectAsOracle(company, [branch])).toMatchObject([{ containers: { length: 1 }, customers: [] }]);
});

test("a customer may have more lanes than a row could hold uncompressed", async () => {
  const company = await newCompany({}, server);
  const customer = await company.customer();
  await run(company, insertNotification(customer));
  const lanes = insertShipment(customer, "'CN' || (100 + n / 15)", "'CM' || (100 + n % 15)");
  await run(
    company,
    lanes.replace("gen_random_uuid() id", "(SELECT n, gen_random_uuid() id FROM generate_series(0, 224) n) lanes"),
  );
  expect((await run(company, "SELECT cardinality(seen_by) FROM messages")).rows).toEqual([{ cardinality: 225 }]);
});

test.runIf(onPostgres)("writes that overlap miss none of each other's changes, and do not deadlock", async () => {
  const company = await newCompany({}, server);
  const tenantId = company.tenant.id;
  const branchId = (await newBranch(company)).id;
  const writes = {
    newLane: (customer) => insertShipment(customer, "'AESHJ'", "'SNDKR'"),
    knownLane: (customer) => insertShipment(customer, "'AEJEA'", "'CMDLA'"),
    removal: (_, shipment) => `DELETE FROM shipments WHERE id = '${shipment.id}'`,
    notification: insertNotification,
    ticket: (customer) => `
      INSERT INTO tickets (id, ticket_number, customer_id, subject, category, priority, last_activity_at, status_since,
        inbox_order, search_text)
      SELECT id, id, '${customer.id}', '', 'account', 'low', now(), now(), '', '' FROM gen_random_uuid() id`,
  };
  const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";

  for (const [firstName, first] of Object.entries(writes))
    for (const [secondName, second] of Object.entries(writes)) {
      const customer = await company.customer();
      const [{ id }] = (await run(company, `${writes.knownLane(customer)} RETURNING id`)).rows;
      const hold = newHold();
      const held = database.withTenant({ tenantId }, ({ query }) => query(first(customer, { id })).then(hold.wait));
      await Promise.race([hold.reached, held]);
      let isOver = false;
      const overlapping = run(company, second(customer, { id })).finally(() => {
        isOver = true;
      });
      await vi.waitUntil(async () => isOver || (await database.queryAsOwner(waiting)).rowCount > 0, PATIENTLY);
      const names = [firstName, secondName];
      if (!names.includes("newLane") && !names.includes("removal")) expect(isOver, `${names} do not wait`).toBe(true);
      hold.release();
      await Promise.all([held, overlapping]);
      expect(await staleRules(database, tenantId), String(names)).toEqual([]);
    }

  // Nothing retries these, so a deadlock would fail one.
  for (let round = 0; round < 20; round++) {
    const customer = await company.customer();
    await Promise.all([1, 2, 3, 4].map(() => run(company, writes.newLane(customer))));
  }
  await expectAsOracle(company, [{ id: branchId }]);
});
