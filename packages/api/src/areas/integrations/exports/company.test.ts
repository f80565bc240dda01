import { unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { newCompany } from "#tests/company";
import { addManyCustomers, csvRows } from "#tests/exports";
import { fileForm } from "#tests/files";
import { jobsDone, sharedServer } from "#tests/server";
import { TABLES_LEFT_OUT } from "./company-tables";

/** Wider than the export's own pattern, so that a column that may be secret fails this test until it is reviewed. */
const SECRET_LOOKING =
  /pass|token|secret|hash|seal|key|credential|otp|salt|sign|_sid$|private|cipher|auth_|recovery|pin$/;
const LOOKED_AT = [
  ...["audit_changes.row_key", "notifications.event_key", "payments.reference_key"],
  ...[
    "shipments.tracking_key",
    "shipments.bare_key",
    "parcels.bare_key",
    "users.username_key",
    "containers.seal_number",
    "messaging_providers.account_sid",
  ],
];

let company;
let stranger;
let server;
let files;
let text;
let secrets;
let attachment;

const download = async () => unzipSync(await company.admin.get("/admin/exports/company"));
const rowsOf = (table) => csvRows(files[`tables/${table}.csv`]);
const query = async (sql, ...values) => (await server.database.queryAsOwner(sql, values)).rows;

beforeAll(async () => {
  server = await sharedServer();
  [company, stranger] = [await newCompany(), await newCompany()];
  await stranger.customer({ name: "Of another company" });
  await addManyCustomers(company, 600);
  const customer = await company.customer({ name: "=Top Bazar", email: "bazar@example.com" });
  const shipment = await company.shipment({ customer_id: customer.id });
  attachment = Buffer.from("%PDF-1.4 packing list");
  await company.admin.post(`/shipments/${shipment.id}/attachments`, fileForm(attachment, "liste é.pdf"));
  const link = await company.admin.post(`/admin/customers/${customer.id}/access`, {
    mode: "magic",
    channels: ["email"],
  });
  const user = await company.admin.post("/admin/users/create-direct", {
    username: "new",
    name: "New",
    role: "staff",
    email: "quiet@example.com",
  });
  await query(
    "UPDATE users SET phone = '+971509998877', data_sharing = false, sealed_totp = 'sealed-value' WHERE id = $1",
    user.id,
  );
  await jobsDone();
  const stored = await query(
    `SELECT password_hash AS value FROM users WHERE tenant_id = $1
    UNION SELECT token_hash FROM access_links WHERE tenant_id = $1 UNION SELECT id FROM sessions WHERE tenant_id = $1`,
    company.tenant.id,
  );
  secrets = [link.token, user.temp_password, company.admin.token, "sealed-value", ...stored.map(({ value }) => value)];

  files = await download();
  text = Buffer.concat(Object.values(files)).toString();
});

test("it has every row of every table of the company, and nothing of another", async () => {
  const tables = await query(
    "SELECT table_name FROM information_schema.columns WHERE table_schema = 'public' AND column_name = 'tenant_id'",
  );
  const names = tables.map((row) => row.table_name).filter((name) => !TABLES_LEFT_OUT.includes(name));
  const counts = await query(
    names
      .map((name) => `SELECT '${name}' AS name, count(*)::int FROM ${name} WHERE tenant_id = $1`)
      .join(" UNION ALL "),
    company.tenant.id,
  );
  expect(counts.map(({ name }) => ({ name, count: rowsOf(name).length }))).toEqual(counts);
  expect(rowsOf("tenants")).toMatchObject([{ slug: company.tenant.slug, currency: "USD" }]);
  expect(rowsOf("customers")).toContainEqual(expect.objectContaining({ name: "'=Top Bazar", confirmed: "true" }));
  expect(text).not.toContain("Of another company");
});

test("it holds no secret, and no contact details that a user does not share", () => {
  expect([...secrets, "+971509998877", "quiet@example.com"].filter((secret) => text.includes(secret))).toEqual([]);
});

test("it has no column that looks like a secret and has not been looked at", async () => {
  const textual = await query(
    `SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = 'public' AND data_type IN ('text', 'character varying', 'ARRAY', 'jsonb', 'json', 'bytea')`,
  );
  const headingsOf = (table) => new TextDecoder().decode(files[`tables/${table}.csv`]).split("\r\n")[0].split(",");
  const doubtful = textual
    .filter(({ column_name }) => SECRET_LOOKING.test(column_name.replace("consignee", "")))
    .filter(({ table_name, column_name }) => headingsOf(table_name).includes(column_name))
    .map(({ table_name, column_name }) => `${table_name}.${column_name}`);
  expect(doubtful.filter((column) => !LOOKED_AT.includes(column))).toEqual([]);
});

test("it has the stored files, and names one that is gone", async () => {
  const [{ id }] = rowsOf("files");
  const path = `files/${id}-liste é.pdf`;
  expect(Buffer.from(files[path])).toEqual(attachment);
  expect(files).not.toHaveProperty(["missing-files.txt"]);

  await server.services.files.remove({ tenant_id: company.tenant.id, id });
  expect(Buffer.from((await download())["missing-files.txt"]).toString()).toBe(`${path}\r\n`);
});
