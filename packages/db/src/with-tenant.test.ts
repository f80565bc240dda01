import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { newCompany } from "#tests/company";
import { onPostgres, queuedEvents, sharedServer } from "#tests/server";
import { Batch } from "./batch";
import { reads, rowsOf } from "./reads";

// Each fault here made another way of setting the tenant leak or lose a write. Run them after any Prisma upgrade.

let server;
let ours;
let theirs;

const inTenant = ({ tenant }, work, scope) => server.database.withTenant({ tenantId: tenant.id, ...scope }, work);
const add = (db, name) => db.counter.create({ data: { name, value: 1 } });
const namesIn = async (db) => (await db.counter.findMany()).map(({ name }) => name).sort();
const saved = (company) => inTenant(company, ({ db }) => namesIn(db));
const divideByZero = (db) => db.$queryRaw`SELECT 1 / 0`;

/** A customer and a shipment in one nested write, which Prisma wraps in a transaction of its own. */
const nestedCreate = (db, status) =>
  db.customer.create({
    data: {
      code: "NESTED",
      name: "Nested",
      search_text: "",
      shipments: {
        create: {
          tracking_number: "N",
          tracking_key: "N",
          type: "goods",
          origin_port: "A",
          destination_port: "B",
          search_text: "",
          status,
        },
      },
    },
  });

beforeEach(async () => {
  server = await sharedServer();
  [ours, theirs] = [await newCompany(), await newCompany()];
  await inTenant(theirs, ({ db }) => add(db, "theirs"));
});

test("a call after a caught SQL error fails, and nothing is saved", async () => {
  let later;
  const request = inTenant(ours, async ({ db }) => {
    await add(db, "before");
    await divideByZero(db).catch(() => {});
    later = await namesIn(db).catch((error) => error);
  });
  await expect(request).rejects.toThrow("nothing was saved");
  expect(later).toBeInstanceOf(Error);
  expect(await saved(ours)).toEqual([]);
});

test("the siblings of a failing query save nothing and see nothing of another tenant", async () => {
  let siblings;
  const request = inTenant(ours, ({ db }) => {
    const calls = [
      add(db, "first"),
      divideByZero(db),
      add(db, "second"),
      namesIn(db),
      sleep(20).then(() => add(db, "late")),
    ];
    siblings = Promise.allSettled(calls);
    return Promise.all(calls);
  });
  await expect(request).rejects.toThrow("division by zero");
  expect(JSON.stringify(await siblings)).not.toContain("theirs");
  expect([await saved(ours), await saved(theirs)]).toEqual([[], ["theirs"]]);
});

test.each([
  ["a nested create", (db) => nestedCreate(db, "received")],
  ["a batch transaction", (db) => db.$transaction([db.counter.count(), db.customer.count()])],
  ["an interactive transaction", (db) => db.$transaction((inner) => inner.counter.count())],
])("a call after %s is still in the tenant's transaction", async (_, call) => {
  let seen;
  const request = inTenant(ours, async ({ db }) => {
    await add(db, "ours");
    await call(db);
    seen = await namesIn(db);
    throw new Error("Changed my mind");
  });
  await expect(request).rejects.toThrow("Changed my mind");
  expect(seen).toEqual(["ours"]);
  expect(await saved(ours)).toEqual([]);
  expect(await inTenant(ours, ({ db }) => db.customer.count())).toBe(0);
});

test.each([
  ["unique violation", (db) => add(db, "ours")],
  ["failure of a nested create", (db) => nestedCreate(db, "no such status")],
  [
    "failure of a batch that PostgreSQL never saw",
    (db) => db.$transaction([add(db, "half"), db.customer.findFirstOrThrow()]),
  ],
])("a caught %s never passes for a success", async (_, call) => {
  const request = inTenant(ours, async ({ db }) => {
    await add(db, "ours");
    await call(db).catch(() => {});
  });
  await expect(request).rejects.toThrow("nothing was saved");
  expect(await saved(ours)).toEqual([]);
});

test("a call after the request ended is refused, and does not disturb the next request", async () => {
  const late = await inTenant(ours, async (transaction) => ({ ...transaction, prepared: add(transaction.db, "lazy") }));
  await inTenant(theirs, async ({ db }) => {
    await add(db, "next");
    const calls = [
      () => late.prepared,
      () => namesIn(late.db),
      () => late.db.$queryRaw`SELECT * FROM counters`,
      () => late.read(rowsOf("counters")),
      () => late.readSql("TABLE counters", []),
      () => late.query("SELECT * FROM counters"),
      () => late.db.$transaction([add(late.db, "batch")]),
      () => late.db.$transaction((inner) => add(inner, "inner")),
    ];
    for (const call of calls) await expect((async () => call())()).rejects.toThrow("after its request ended");
  });
  expect([await saved(ours), await saved(theirs)]).toEqual([[], ["next", "theirs"]]);
});

test("a call that nobody awaited ends inside its own transaction", async () => {
  let forgotten;
  await inTenant(ours, async ({ query }) => {
    forgotten = query("INSERT INTO counters (name, value) SELECT 'slow', 1 FROM pg_sleep(0.05)");
  });
  await forgotten;
  expect(await saved(ours)).toEqual(["slow"]);
});

async function expectToSurvive(cut) {
  let later;
  const request = inTenant(ours, async (transaction) => {
    await add(transaction.db, "before");
    await cut(transaction);
    later = await namesIn(transaction.db).catch((error) => error);
  });
  await expect(request).rejects.toThrow();
  expect(later).toBeInstanceOf(Error);
  const { rows } = await server.database.queryAsOwner("SELECT current_user = session_user AS owner, current_tenant()");
  expect(rows).toEqual([{ owner: true, current_tenant: null }]);
  expect([await saved(ours), await saved(theirs)]).toEqual([[], ["theirs"]]);
}

test("a connection cut mid-request saves nothing, and leaves nothing to its replacement", async () => {
  const acquired = new Set();
  const note = (client) => acquired.add(client);
  server.database.pool.on("acquire", note);
  await expectToSurvive(async ({ query }) => {
    server.database.pool.off("acquire", note);
    const [{ pid }] = (await query("SELECT pg_backend_pid() AS pid")).rows;
    const client = [...acquired].find(({ processID }) => !onPostgres || processID === pid);
    client.connection.stream.destroy();
  });
});

test.skipIf(!onPostgres)("a backend terminated mid-request saves nothing", () =>
  expectToSurvive(async ({ query }) => {
    const [{ pid }] = (await query("SELECT pg_backend_pid() AS pid")).rows;
    await server.database.queryAsOwner("SELECT pg_terminate_backend($1, 5000)", [pid]);
  }),
);

test("a read that leaves with a BEGIN which fails gives nothing", async () => {
  const { add } = Batch.prototype;
  const spy = vi.spyOn(Batch.prototype, "add").mockImplementation(function (statement) {
    const isOurs = statement.text === "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
    return add.call(this, isOurs ? { text: "SELECT 1 / 0", values: [] } : statement);
  });
  onTestFinished(() => spy.mockRestore());
  let seen;
  const work = async ({ db, read, readSql }) => {
    seen = await Promise.allSettled([read(rowsOf("counters")), readSql("TABLE counters", []), namesIn(db)]);
  };
  await expect(inTenant(ours, work, { readOnly: true, snapshot: true })).rejects.toThrow("division by zero");
  expect(seen.map(({ status }) => status)).toEqual(["rejected", "rejected", "rejected"]);
});

test.each([true, false])(
  "a precondition that fails, with readOnly %s, lets no row out and none in",
  async (readOnly) => {
    const check = (found) => expect.fail(`Found ${found}`);
    const preconditions = [
      { sql: "SELECT name FROM counters WHERE tenant_id = $1", values: [theirs.tenant.id], check },
    ];
    let seen;
    const work = async ({ db, read }) => {
      seen = await read(rowsOf("counters"));
      await add(db, "ours");
    };
    await expect(inTenant(ours, work, { readOnly, preconditions })).rejects.toThrow("Found theirs");
    expect([seen, await saved(ours)]).toEqual([undefined, []]);
  },
);

test("a read-only transaction cannot write", async () => {
  await expect(inTenant(ours, ({ db }) => add(db, "ours"), { readOnly: true })).rejects.toThrow("read-only");
});

test("2,000 mixed reads, writes and rollbacks for two tenants stay apart while jobs run", async () => {
  const companies = [ours, theirs];
  const expected = [[], ["theirs"]];
  const published = [0, 0];
  const kinds = fc.constantFrom("read", "look up", "write", "throw", "SQL error");
  const steps = fc.sample(fc.tuple(fc.nat(1), kinds), { seed: 7, numRuns: 2000 }).entries();

  async function perform(number, side, kind, transaction) {
    const { db } = transaction;
    const tenant_id = companies[side].tenant.id;
    if (kind === "read") {
      const rows = await (number % 2
        ? db.counter.groupBy({ by: ["tenant_id"] })
        : transaction.read(reads.selectFrom("counters").select("tenant_id").distinct()));
      return expect(rows.filter((row) => row.tenant_id !== tenant_id)).toEqual([]);
    }
    if (kind === "look up") {
      // Prisma merges look-ups that are made in the same tick.
      const found = await Promise.all(
        companies.map(({ tenant }) => db.tenant.findUnique({ where: { id: tenant.id } })),
      );
      return expect(found.flatMap((tenant) => tenant?.id ?? [])).toEqual([tenant_id]);
    }
    await add(db, `step ${number}`);
    if (number % 20 === 0) await server.services.jobs.enqueue(transaction, { tenant_id, event: { type: "test" } });
    if (kind === "throw") throw new Error("Changed my mind");
    if (kind === "SQL error") await divideByZero(db).catch(() => {});
  }

  async function work() {
    for (const [number, [side, kind]] of steps) {
      const scope = { readOnly: kind === "read" };
      const request = inTenant(companies[side], (transaction) => perform(number, side, kind, transaction), scope);
      if (kind === "throw" || kind === "SQL error") await expect(request).rejects.toThrow(/my mind|nothing was saved/);
      else await request;
      if (kind !== "write") continue;
      expected[side].push(`step ${number}`);
      if (number % 20 === 0) published[side]++;
    }
  }
  await Promise.all(Array.from({ length: 16 }, work));

  for (const [side, company] of companies.entries()) {
    expect(await saved(company)).toEqual(expected[side].sort());
    expect(await queuedEvents(company)).toHaveLength(published[side]);
    const handled = () => server.events.filter(({ tenant_id }) => tenant_id === company.tenant.id).length;
    await expect.poll(handled, { timeout: 30_000 }).toBe(published[side]);
  }
});
