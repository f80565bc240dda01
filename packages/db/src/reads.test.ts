import { sql } from "kysely";
import { beforeAll, expect, test } from "vitest";
import { newCompany } from "#tests/company";
import { sharedServer } from "#tests/server";
import { COLUMN_TYPES } from "../generated/tables";
import { anyOf, countOf, many, one, reads, rowsOf } from "./reads";

let company;
let inTenant;

beforeAll(async () => {
  const { database } = await sharedServer();
  company = await newCompany();
  inTenant = (work) => database.withTenant({ tenantId: company.tenant.id }, work);
  const { customer_id } = await company.shipment();
  await company.container();
  const items = [{ description: "Storage", quantity: 1.5, unit_price: "19.99" }];
  await company.admin.post("/invoices", { customer_id, kind: "service", items, issue: true });
});

test.each([
  ["shipments", "shipment"],
  ["shipment_items", "shipmentItem"],
  ["containers", "container"],
  ["customers", "customer"],
  ["invoices", "invoice"],
  ["invoice_lines", "invoiceLine"],
])("a row of %s is the same from Prisma, at the top of a query and nested in one", async (table, model) => {
  await inTenant(async ({ db, read }) => {
    const rows = await db[model].findMany();
    expect(Object.keys(rows[0]).sort()).toEqual(Object.keys(COLUMN_TYPES[table]).sort());
    expect(await read(rowsOf(table))).toEqual(rows);
    const inner = reads.selectNoFrom(many(rowsOf(table)).as("all"));
    const nested = reads.selectNoFrom([
      one(inner).as("twice"),
      one(reads.selectFrom(table).selectAll().limit(1)).as("first"),
    ]);
    expect(await read(nested)).toEqual([{ twice: { all: rows }, first: rows[0] }]);
  });
});

test("nested numbers keep every digit, and an empty sub-select is an empty list or null", async () => {
  const exact = reads.selectNoFrom((eb) => [
    eb.cast(sql`9007199254740993`, "bigint").as("minor"),
    eb.cast(sql`0.1234567890123456789`, "numeric").as("rate"),
  ]);
  const none = rowsOf("shipments").where("id", "=", anyOf([]));
  const query = reads.selectNoFrom([one(exact).as("exact"), many(none).as("all"), one(none).as("first")]);
  const [row] = await inTenant(({ read }) => read(query));
  expect([row.exact.minor, row.exact.rate.toFixed()]).toEqual([9007199254740993n, "0.1234567890123456789"]);
  expect(row).toMatchObject({ all: [], first: null });
});

test("a nested sum must say its type", () => {
  expect(() => many(reads.selectFrom("invoices").select((eb) => eb.fn.sum("total").as("total")))).toThrow("Cast");
});

test("text stays a parameter, in the select list and in the conditions", async () => {
  const typed = `'; SELECT "$1" \\ -- ${"received"}`;
  const query = reads
    .selectFrom("shipments")
    .select([sql`${typed}::text`.as("typed"), countOf().as("count")])
    .where("status", "=", "received")
    .where("tracking_number", "<>", `${typed}!`);
  expect(await inTenant(({ read }) => read(query))).toEqual([{ typed, count: 1 }]);
});

test("one of several reads sent together can fail without shifting the others' answers", async () => {
  const value = (text) => reads.selectNoFrom(sql.raw(text).as("value"));
  let answers;
  const request = inTenant(async ({ read }) => {
    answers = await Promise.allSettled(["1", "1 / 0", "3"].map((text) => read(value(text))));
  });
  await expect(request).rejects.toThrow("nothing was saved");
  expect(answers.map(({ value, reason }) => value ?? reason.code)).toEqual([[{ value: 1 }], "22012", "25P02"]);
  expect(await inTenant(({ read }) => read(value("3")))).toEqual([{ value: 3 }]);
});

test("statements that were skipped or refused on their first use work later", async () => {
  const statements = ["SELECT $1::int AS first_use", "SELECT $1::int + 1 AS first_use"];
  const ask = (value) => inTenant(({ query }) => Promise.all(statements.map((text) => query(text, [value]))));
  await expect(ask("no number")).rejects.toMatchObject({ code: "22P02" });
  for (const value of [1, 5]) {
    const answers = await ask(value);
    expect(answers.map(({ rows }) => rows)).toEqual([[{ first_use: value }], [{ first_use: value + 1 }]]);
  }
});

test("more statements at once than a connection keeps prepared each get their own answer", async () => {
  const numbers = Array.from({ length: 700 }, (_, number) => number);
  const answers = await inTenant(({ query }) =>
    Promise.all(numbers.map((number) => query(`SELECT ${number} AS at_once`, []))),
  );
  expect(answers.map(({ rows }) => rows[0].at_once)).toEqual(numbers);
});

test("a connection keeps only its most recent statements prepared", async () => {
  await inTenant(async ({ query }) => {
    const select = async (number) => (await query(`SELECT ${number} + $1::int AS often`, [1])).rows[0].often;
    for (let number = 0; number < 600; number++) await select(number);
    const { rowCount } = await query("SELECT FROM pg_prepared_statements WHERE statement LIKE '%AS often'");
    expect(rowCount).toBe(500);
    expect(await select(0)).toBe(1);
  });
});
