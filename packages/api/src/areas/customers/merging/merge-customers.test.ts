import { beforeAll, expect, test } from "vitest";
import { refused } from "#tests/client";
import { CARTONS, newCompany } from "#tests/company";
import { moneyOf } from "#tests/money";
import { customerWithPhone } from "#tests/notifications";
import { textOf } from "#tests/pdf";
import { sharedServer } from "#tests/server";

let company;
let admin;
let sql;
beforeAll(async () => {
  company = await newCompany();
  ({ admin } = company);
  const { database } = await sharedServer();
  sql = async (...query) => (await database.queryAsOwner(...query)).rows;
});

async function bookedBy(contact) {
  const cargo = { origin_port: "AEJEA", destination_port: "CMDLA", items: [CARTONS] };
  const { id } = await company.visitor.post("/shipments/bookings", { ...cargo, contact });
  return admin.get(`/shipments/${id}`);
}
const receive = ({ id }) => admin.put(`/shipments/${id}/status`, { status: "received", location: "Dubai" });
const isConfirmed = async ({ customer_id }) => (await admin.get(`/admin/customers/${customer_id}`)).confirmed;
const merge = ({ customer_id }, target, fields, client = admin) =>
  client.try.post(`/admin/customers/${customer_id}/merge`, { customer_id: target.id, ...fields });

test("confirming a booking or receiving its cargo confirms a contact who resembles nobody", async () => {
  const first = await bookedBy({ name: "Omar Sy", email: "omar@example.com" });
  const second = await bookedBy({ name: "Lina Haddad", phone: "+237677000001" });
  const twin = await bookedBy({ name: "O. S.", email: "omar@example.com" });
  await admin.post(`/shipments/${first.id}/booking/confirm`, {});
  await receive(second);
  await receive(twin);
  expect([await isConfirmed(first), await isConfirmed(second), await isConfirmed(twin)]).toEqual([true, true, false]);
  expect(await admin.try.post(`/admin/customers/${twin.customer_id}/confirm`, {})).toMatchObject(
    refused(409, "contact_email_taken", { error: expect.stringContaining("Omar Sy") }),
  );
});

test("matches are found by phone, email and name however they were typed, the likeliest first", async () => {
  const namesake = await company.customer({ name: "Hélène Marie Mbarga" });
  const same = await company.customer({ name: "Ets HM", phone: "+237677000002", email: "hm@example.com" });
  await company.customer({ name: "Helene Mbargane" });
  const booked = await bookedBy({ name: "MBARGA helene", phone: "00237 677 00 00 02", email: "HM@example.com" });
  expect((await admin.get(`/admin/customers/${booked.customer_id}/matches`)).matches).toMatchObject([
    { id: same.id, matched_on: ["phone", "email"] },
    { id: namesake.id, matched_on: ["name"] },
  ]);
  expect(
    (
      await admin.post(
        `/admin/customers/${(await bookedBy({ name: "Z", phone: "+237677000002" })).customer_id}/confirm`,
        {},
      )
    ).confirmed,
  ).toBe(true);
});

test("a merge moves the contact's records, and leaves its links and login opening nothing", async () => {
  const target = await company.customer({ phone: "+237677000003" });
  const booked = await bookedBy({ name: "Stranger", phone: "+237677000003", email: "stranger@example.com" });
  const login = await company.user("customer", booked.customer);
  await receive(booked);
  const container = await company.containerWith([booked]);
  const keys = [company.tenant.id, booked.customer_id];
  await sql(
    `INSERT INTO access_links (tenant_id, id, customer_id, mode, token_hash)
     VALUES ($1, gen_random_uuid(), $2, 'magic', 'merged-away')`,
    keys,
  );
  await sql(
    `INSERT INTO notifications (tenant_id, id, customer_id, type, priority, kind, details, event_key)
     VALUES ($1, gen_random_uuid(), $2, 'booking', 'low', 'test', '{}', 'merged-away')`,
    keys,
  );

  expect((await merge(booked, target)).body).toMatchObject({ shipment_count: 1, email: null, user_id: null });
  expect((await admin.get(`/admin/customers/${booked.customer_id}`)).id).toBe(target.id);
  expect((await admin.get(`/admin/containers/${container.id}/customers`)).customer_items).toMatchObject([
    { customer_id: target.id },
  ]);
  expect(await sql("SELECT id FROM access_links WHERE token_hash = 'merged-away' AND revoked_at IS NULL")).toEqual([]);
  expect(await sql("SELECT customer_id FROM notifications WHERE event_key = 'merged-away'")).toEqual([
    { customer_id: target.id },
  ]);
  expect(await login.try.get("/shipments")).toMatchObject({ status: 401 });
});

test("a login is carried over only on request, and only to a customer who has none", async () => {
  const [free, taken] = [await company.customer(), await company.customer()];
  await company.user("customer", taken);
  const booked = await bookedBy({ name: "Registered", email: "registered@example.com" });
  const { user } = await company.user("customer", booked.customer);
  expect(await merge(booked, taken, { move_login: true })).toMatchObject(refused(409, "customer_already_linked"));
  expect((await merge(booked, free, { move_login: true })).body.user_id).toBe(user.id);
});

test("staff merge only an unconfirmed contact without invoices, and only into a confirmed customer", async () => {
  const staff = await company.user("staff");
  const [target, other] = [await company.customer(), await company.customer()];
  const booked = await bookedBy({ name: "Billed", email: "billed@example.com" });
  const contact = (await bookedBy({ name: "Other", email: "other@example.com" })).customer;
  expect(await merge({ customer_id: other.id }, target, {}, staff)).toMatchObject(refused(409, "merge_confirmed"));
  expect(await merge(booked, contact, {}, staff)).toMatchObject(refused(409, "merge_target_unconfirmed"));
  const items = [{ description: "Packing", quantity: 1, unit_price: 10 }];
  await admin.post("/invoices", { customer_id: booked.customer_id, kind: "service", items, issue: true });
  expect(await merge(booked, target, {}, staff)).toMatchObject(refused(409, "merge_has_documents"));
  expect(await merge({ customer_id: target.id }, target)).toMatchObject({ status: 400 });
});

test("a known name or phone warns, before and after saving", async () => {
  const known = await company.customer({ name: "Fatou Bintou Sow", phone: "+221771234567" });
  expect(known.warnings).toEqual([]);
  expect((await admin.get("/admin/customers/look-alikes?name=sow fatou")).matches).toMatchObject([{ id: known.id }]);
  expect((await company.customer({ name: "F. Sow", phone: "00221 77 123 45 67" })).warnings).toMatchObject([
    { code: "possible_duplicate", field: "phone", message: expect.stringContaining(known.code) },
  ]);
});

async function twins() {
  const money = moneyOf(company);
  const [twin, survivor] = [
    await company.customer({ name: "Aissatou Ndiay", credit_terms_days: 9 }),
    await company.customer(),
  ];
  const shipment = await money.arrived({ customer_id: twin.id });
  const invoice = await money.invoice(100, { customer_id: twin.id });
  const payment = await money.pay(invoice, 130, { keep_as_credit: true });
  const receipt = (await money.handOver(shipment)).body;
  await money.invoice(50, { customer_id: survivor.id });
  const statementOf = ({ id }) => admin.get(`/customers/${id}/statement`);
  const before = [await statementOf(twin), await statementOf(survivor)];
  const merged = (await merge({ customer_id: twin.id }, survivor)).body;
  return { money, twin, survivor, merged, shipment, invoice, payment, receipt, before, statementOf };
}

test("a manager merges any two: documents keep their parties, and the old id and code find the survivor", async () => {
  const { twin, survivor, merged, invoice, payment, receipt } = await twins();
  expect(merged).toMatchObject({ id: survivor.id, shipment_count: 1, merged: [{ code: twin.code }] });
  expect(await admin.get(`/invoices/${invoice.id}`)).toMatchObject({
    customer_id: survivor.id,
    buyer: { name: twin.name },
  });
  for (const path of [`/payments/${payment.id}/receipt`, `/delivery-receipts/${receipt.id}/pdf`])
    expect(await textOf(await admin.post(path))).toContain(twin.name);

  expect((await admin.get(`/admin/customers?search=${twin.code}`)).customers).toMatchObject([{ id: survivor.id }]);
  expect((await admin.get(`/admin/customers?search=${twin.code}&archived=true`)).total).toBe(0);
  expect((await admin.get(`/invoices?customer_id=${twin.id}`)).total).toBe(2);
  expect((await company.shipment({ customer_id: twin.id })).customer_id).toBe(survivor.id);
  expect(await admin.try.delete(`/admin/customers/${twin.id}`)).toMatchObject(refused(409, "customer_merged"));
});

test("undoing a merge gives both their statements back, once nothing made since ties them", async () => {
  const { twin, survivor, payment, before, statementOf } = await twins();
  const undo = () => admin.try.post(`/admin/customers/${twin.id}/unmerge`);
  const [open] = (await admin.get(`/invoices?customer_id=${survivor.id}&open=true`)).invoices;
  await admin.post(`/invoices/${open.id}/use-credit`, {});
  expect(await undo()).toMatchObject(
    refused(409, "merge_entangled", { error: expect.stringContaining(payment.receipt_number) }),
  );
  await admin.post(`/invoices/${open.id}/move-to-credit`, {});

  expect((await undo()).body).toMatchObject({ id: twin.id, archived_at: null, shipment_count: 1 });
  expect([await statementOf(twin), await statementOf(survivor)]).toEqual(before);
  expect((await admin.get(`/admin/customers?search=${twin.code}`)).customers).toMatchObject([{ id: twin.id }]);
  expect(await undo()).toMatchObject(refused(409, "customer_not_merged"));
});

test("news that still waits for the merged customer goes to the survivor's phone", async () => {
  const [source, survivor] = [await customerWithPhone(company), await customerWithPhone(company)];
  const { tracking_number } = await company.shipment({ customer_id: source.id });
  expect(await source.waiting()).toHaveLength(1);
  await admin.post(`/admin/customers/${source.id}/merge`, { customer_id: survivor.id });
  expect(await survivor.messages("waiting")).toMatchObject([
    { recipient: survivor.phone, body: expect.stringContaining(tracking_number) },
  ]);
});

test("undoing a merge whose record lists no parcels, quotes or rates leaves the survivor's own", async () => {
  const own = await newCompany();
  const [source, survivor, { route_id }] = [await own.customer(), await own.customer(), await moneyOf(own).tariff()];
  const shipment = await own.shipment({ customer_id: source.id });
  await own.admin.post(`/admin/customers/${source.id}/merge`, { customer_id: survivor.id });
  await sql(
    "UPDATE customers SET merged_records = merged_records - '{parcels,quotes,customer_rates}'::text[] WHERE id = $1",
    [source.id],
  );
  const customer_id = survivor.id;
  await own.admin.post("/parcels", { customer_id, courier_number: "SF100200" });
  await own.admin.post("/admin/quotes", await own.shipmentInput({ customer_id }));
  await own.admin.post(`/admin/customers/${customer_id}/rates`, { route_id, rate: 300 });

  await own.admin.post(`/admin/customers/${source.id}/unmerge`, {});
  const countsOf = ({ id }) =>
    Promise.all(
      [`/parcels?customer_id=${id}`, `/admin/quotes?customer_id=${id}`, `/admin/customers/${id}/rates`].map(
        async (path) => (await own.admin.get(path)).total,
      ),
    );
  expect(await countsOf(source)).toEqual([0, 0, 0]);
  expect(await countsOf(survivor)).toEqual([1, 1, 1]);
  expect((await own.admin.get(`/shipments/${shipment.id}`)).customer_id).toBe(source.id);
});
