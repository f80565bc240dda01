// Each test ties a rule that is written in TypeScript to the same rule in SQL.

import { INVOICE_PAYMENT_STATUSES, INVOICE_STATUSES } from "@tallyship/api/areas/billing/invoices/status.rules";
import { PAYMENT_STATUSES, RECEIVED_STATUSES } from "@tallyship/api/areas/billing/payments/status.rules";
import { PRICE_DECIMALS } from "@tallyship/api/areas/billing/tariffs/apply-terms";
import { billedLotsOf } from "@tallyship/api/areas/billing/tariffs/billed-lots";
import {
  isOpenPickup,
  PICKUP_SIDES,
  PICKUP_STATUSES,
  pickupSidesOf,
} from "@tallyship/api/areas/cargo/pickups/status.rules";
import { trackingNumber } from "@tallyship/api/areas/cargo/shipments/input.schemas";
import { refreshShipments } from "@tallyship/api/areas/cargo/shipments/move-pieces";
import {
  hasSailed,
  JOURNEY_STATUSES,
  LOADABLE_STATUSES,
  LOST_STATUSES,
  leastAdvanced,
  SHIPMENT_STATUSES,
  stageOf,
} from "@tallyship/api/areas/cargo/shipments/status.rules";
import { trackingKey } from "@tallyship/api/areas/cargo/shipments/tracking-number.rules";
import { assertBranchServes } from "@tallyship/api/areas/company/branches/assert-branch";
import { eraseCustomer } from "@tallyship/api/areas/customers/records/erase-customer";
import { MESSAGE_STATUSES, UNSENT } from "@tallyship/api/areas/messaging/outbox/status.rules";
import { bareKey } from "@tallyship/api/lib/bare-key";
import { isClosed } from "@tallyship/api/lib/freight/shipment-types";
import { searchText } from "@tallyship/api/lib/search-text";
import { UNLISTED_ACTIONS } from "@tallyship/api/platform/audit/rules";
import { loginKeyPrefix } from "@tallyship/api/platform/procedures/throttle";
import { RATE_DECIMALS } from "@tallyship/api/platform/schemas/money-fields";
import { withContext } from "@tallyship/api/platform/transactions/transaction";
import { beforeAll, describe, expect, test } from "vitest";
import { CARTONS, newCompany } from "#tests/company";
import { moneyOf } from "#tests/money";
import { jobsDone, sharedServer } from "#tests/server";

let company;
let database;
let services;

beforeAll(async () => {
  company = await newCompany();
  ({ database, services } = await sharedServer());
});

const rows = async (sql, ...values) => (await database.queryAsOwner(sql, values)).rows;

function inTenant(work, scope = {}) {
  const { tenant } = company;
  return database.withTenant({ tenantId: tenant.id, ...scope }, (transaction) =>
    withContext(services, tenant, transaction, (ctx) => work({ ...transaction, ...ctx, publish: async () => {} })),
  );
}

describe("money", () => {
  test("an invoice's status is the same on its record, in filters, in the running totals and in aged debt", async () => {
    const own = await newCompany();
    const { admin } = own;
    const money = moneyOf(own);
    for (const paid of [0, 40, 100])
      for (const change of ["sent_at = NULL", "sent_at = now()", "due_date = current_date - 5"]) {
        const invoice = await money.invoice(100);
        if (paid) await money.pay(invoice, paid);
        await rows(`UPDATE invoices SET ${change} WHERE id = $1`, invoice.id);
      }
    await money.invoice(100, { issue: false });
    for (const issue of [true, false]) {
      const { id } = await money.invoice(100, { issue });
      await admin.put(`/invoices/${id}/status`, { status: "cancelled", reason: "Mistake" });
    }

    const { invoices } = await admin.get("/invoices");
    const ids = (list) => list.map(({ id }) => id).sort();
    for (const [field, values] of Object.entries({
      status: INVOICE_STATUSES,
      payment_status: INVOICE_PAYMENT_STATUSES,
    }))
      for (const value of values) {
        const expected = ids(invoices.filter((invoice) => invoice[field] === value));
        expect(expected, value).not.toEqual([]);
        expect(ids((await admin.get(`/invoices?${field}=${value}`)).invoices), value).toEqual(expected);
      }

    const { by_status } = await admin.get("/invoices/stats");
    for (const status of INVOICE_STATUSES)
      expect(by_status[status], status).toBe(invoices.filter((invoice) => invoice.status === status).length);

    const owed = invoices.filter(({ status }) => !["draft", "paid", "cancelled"].includes(status));
    const [debt] = (await admin.get("/admin/reports/aged-debt")).currencies;
    expect(Number(debt.amount_due)).toBe(owed.reduce((sum, { amount_due }) => sum + Number(amount_due), 0));
  });

  test("the running totals, the entries and the statement count the payments in RECEIVED_STATUSES", async () => {
    const money = moneyOf(company);
    const invoice = await money.invoice(100);
    await money.pay(invoice, 40);
    const collected = async (query) =>
      Number((await company.admin.get(`/invoices/stats${query}`)).currencies[0].collected);

    for (const status of PAYMENT_STATUSES) {
      await rows("UPDATE payments SET status = $2 WHERE customer_id = $1", invoice.customer_id, status);
      const expected = RECEIVED_STATUSES.includes(status) ? 40 : 0;
      const [{ entries }] = (await company.admin.get(`/customers/${invoice.customer_id}/statement`)).currencies;
      const stated = entries.filter(({ kind }) => kind === "payment").reduce((sum, { amount }) => sum - amount, 0);
      expect([await collected(""), await collected("?from=2000-01-01"), stated], status).toEqual(
        Array(3).fill(expected),
      );
    }
  });

  test.each([
    ["customers", "base_price", PRICE_DECIMALS],
    ["exchange_rates", "rate", RATE_DECIMALS],
  ])("%s.%s keeps as many decimals as its copies in stored tariff terms", async (table, column, decimals) => {
    const sql = "SELECT numeric_scale::int FROM information_schema.columns WHERE table_name = $1 AND column_name = $2";
    expect(await rows(sql, table, column)).toEqual([{ numeric_scale: decimals }]);
  });
});

describe("cargo", () => {
  const PIECE_STATES = [
    ...JOURNEY_STATUSES.map((status) => ({ status, last_stage: null })),
    ...LOST_STATUSES.flatMap((status) => ["received", "arrived"].map((last_stage) => ({ status, last_stage }))),
  ];
  const shipmentOf = (quantity, fields) => company.shipment({ items: [{ ...CARTONS, quantity }], ...fields });

  test("close_settled_pickups() closes an open request exactly when pickupSidesOf finds no cargo waiting", async () => {
    const { id: shipment_id, customer_id } = await shipmentOf(1);
    const requests = PICKUP_SIDES.flatMap((side) => PICKUP_STATUSES.map((status) => ({ side, status })));

    for (const piece of PIECE_STATES) {
      const common = { shipment_id, customer_id, date: new Date(), time_window: "any", created_at: new Date() };
      const made = await inTenant(async ({ db }) => {
        await db.piece.updateMany({ where: { shipment_id }, data: piece });
        await db.shipment.updateMany({ where: { id: shipment_id }, data: { version: { increment: 1 } } });
        return db.pickupRequest.createManyAndReturn({ data: requests.map((request) => ({ ...common, ...request })) });
      });
      const after = await rows("DELETE FROM pickup_requests WHERE shipment_id = $1 RETURNING *", shipment_id);

      for (const before of made) {
        const { status } = after.find(({ id }) => id === before.id);
        const closes = isOpenPickup(before) && !pickupSidesOf([piece]).includes(before.side);
        const expected = closes ? ["done", "cancelled"] : [before.status];
        expect(expected, `${before.status} at ${before.side}, piece ${piece.status}`).toContain(status);
      }
    }
  });

  test("refreshShipments stores the stage that leastAdvanced gives", async () => {
    const { id } = await shipmentOf(2);
    await inTenant(async (ctx) => {
      const pieces = await ctx.db.piece.findMany({ where: { shipment_id: id } });
      for (const pair of PIECE_STATES.flatMap((one, index) => PIECE_STATES.slice(index).map((other) => [one, other]))) {
        for (const [index, data] of pair.entries())
          await ctx.db.piece.updateMany({ where: { id: pieces[index].id }, data });
        await refreshShipments(ctx, [id]);
        const counted = pair.filter(({ status }) => status !== "written_off");
        const expected = leastAdvanced(counted.map((piece) => ({ status: stageOf(piece) })));
        expect((await ctx.db.shipment.findFirst({ where: { id } })).status, JSON.stringify(pair)).toBe(expected);
      }
    });
  });

  test("cargo without a container leaves the waiting lot when hasSailed says so", async () => {
    const customer_id = (await company.customer()).id;
    const waiting = await shipmentOf(1, { customer_id });
    const { id } = await moneyOf(company).arrived({ customer_id });
    await inTenant(async (ctx) => {
      for (const piece of PIECE_STATES) {
        await ctx.db.piece.updateMany({ where: { shipment_id: id }, data: piece });
        const { lotOf } = await billedLotsOf(ctx, [id, waiting.id]);
        expect(lotOf(id) !== lotOf(waiting.id), JSON.stringify(piece)).toBe(hasSailed(piece));
      }
    });
  });

  test("a customer's old shipment stays in the waiting lot until isClosed says otherwise", async () => {
    const customer_id = (await company.customer()).id;
    const [waiting, old] = [await shipmentOf(1, { customer_id }), await shipmentOf(1, { customer_id })];
    await rows("UPDATE shipments SET created_at = now() - interval '2 years' WHERE id = $1", old.id);
    await inTenant(async (ctx) => {
      for (const status of SHIPMENT_STATUSES) {
        await ctx.db.shipment.updateMany({ where: { id: old.id }, data: { status } });
        const { lotOf } = await billedLotsOf(ctx, [waiting.id]);
        expect(lotOf(old.id) !== lotOf(waiting.id), status).toBe(isClosed(status));
      }
    });
  });

  test("set_bare_key() agrees with bareKey on every character that a tracking number may hold", async () => {
    const { id } = await shipmentOf(1);
    const numbers = Array.from({ length: 0x800 }, (_, code) => `TS0${String.fromCharCode(code)}123`);
    const keys = new Set(numbers.flatMap((typed) => trackingNumber.safeParse(typed).data ?? []).map(trackingKey));
    expect(keys).toContain("TS0/123");
    for (const key of keys) {
      const [stored] = await rows("UPDATE shipments SET tracking_key = $2 WHERE id = $1 RETURNING bare_key", id, key);
      expect(stored.bare_key).toBe(bareKey(key));
    }
  });

  test("to_bare_key() agrees with bareKey on what people type and paste", async () => {
    const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
    for (const typed of [ascii, `${ascii}\u00a0`, "ｓｆ １２３", "\u200fyt–٤٥٦ ۷\u2212x", "广州-08", "عـ/١٢"])
      expect(await rows("SELECT to_bare_key($1) AS key", typed)).toEqual([{ key: bareKey(typed) }]);
  });

  test("assertBranchServes accepts the journeys that the branch's policy shows", async () => {
    const shipment = await shipmentOf(1);
    for (const ports of [["AEJEA"], ["CMDLA"], ["FRMRS"], ["FRMRS", "CMDLA"]]) {
      const fields = { name: ports.join(), ports, timezone: "UTC", cash_currency: "USD" };
      const { id: branchId } = await company.admin.post("/admin/branches", fields);
      await inTenant(
        async (ctx) => {
          const isShown = (await ctx.db.shipment.count({ where: { id: shipment.id } })) === 1;
          const journey = { origin_port: "AEJEA", destination_port: "CMDLA" };
          const check = assertBranchServes({ ...ctx, user: { branch_id: branchId } }, journey);
          if (isShown) await expect(check).resolves.toBeUndefined();
          else await expect(check).rejects.toMatchObject({ code: "outside_branch_ports" });
        },
        { branchId },
      );
    }
  });
});

describe("personal data", () => {
  test("blank_messages() cancels the messages that are UNSENT", async () => {
    await jobsDone();
    await inTenant(async ({ db }) => {
      const text = { channel: "email", recipient: "a@example.com", language: "en", subject: "Hi", body: "Hi" };
      for (const status of MESSAGE_STATUSES) {
        const { id } = await db.message.create({ data: { ...text, status, search_text: "", created_at: new Date() } });
        await db.$executeRaw`SELECT blank_messages(ARRAY[${id}::uuid])`;
        const after = await db.message.findFirst({ where: { id } });
        expect(after.status).toBe(UNSENT.includes(status) ? "cancelled" : status);
      }
    });
  });

  test("erase_copies_of_customers() takes from the audit log every column that eraseCustomer clears", async () => {
    const { id } = await company.customer();
    const optionalText = `SELECT column_name AS name FROM information_schema.columns
      WHERE table_name = 'customers' AND data_type = 'text' AND is_nullable = 'YES'`;
    const columns = (await rows(optionalText)).map(({ name }) => name);
    await rows(`UPDATE customers SET ${columns.map((name) => `${name} = 'private'`)} WHERE id = $1`, id);

    const erased = await inTenant(async (ctx) => {
      await eraseCustomer(ctx, await ctx.db.customer.findFirst({ where: { id } }));
      return ctx.db.customer.findFirst({ where: { id } });
    });
    const cleared = columns.filter((name) => erased[name] === null);
    const logged = await rows("SELECT jsonb_object_keys(fields) AS name FROM audit_changes WHERE record_id = $1", id);
    expect(cleared).toContain("other_phones");
    expect(logged).toContainEqual({ name: "code" });
    expect(logged.filter(({ name }) => cleared.includes(name))).toEqual([]);
  });

  test("erase_copies_of_user() deletes the sign-in failures kept under loginKeyPrefix", async () => {
    const { id, username } = (await company.user("staff")).user;
    const key = `${loginKeyPrefix(company.tenant.id, username)}192.0.2.1`;
    await rows("INSERT INTO throttles VALUES ($1, 1, now() + interval '1 hour')", key);
    await company.admin.delete(`/admin/users/${id}`);
    expect(await rows("SELECT key FROM throttles WHERE key = $1", key)).toEqual([]);
  });

  test("with_email() leaves the words that searchText would give", async () => {
    for (const was of [null, "old@example.com"])
      for (const becomes of [null, "old@example.com", "o'neil+1@example.org"]) {
        const text = (email) => searchText("awa", "Awa Ngono", email, "Société Awa");
        const [{ changed }] = await rows("SELECT with_email($1, $2, $3) AS changed", text(was), was, becomes);
        expect(changed.split(" ").sort()).toEqual(text(becomes).split(" ").sort());
      }
  });
});

test.each([
  ["audit_entries_unlisted", UNLISTED_ACTIONS],
  ["pieces_loadable", LOADABLE_STATUSES],
])("the partial index %s covers the values that its queries ask for", async (index, values) => {
  const [{ definition }] = await rows("SELECT pg_get_indexdef($1::regclass) AS definition", index);
  expect([...definition.matchAll(/'([^']+)'/g)].map(([, value]) => value).sort()).toEqual(values.toSorted());
});
