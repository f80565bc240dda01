import { readdirSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { newCompany } from "#tests/company";
import { fileForm } from "#tests/files";
import { moneyOf } from "#tests/money";
import { jobsDone, sharedServer } from "#tests/server";
import { newStranger } from "#tests/strangers";
import { thinTracks } from "./areas/cargo/vessels/thin-tracks.as-owner";
import { BATCH_ROWS } from "./platform/as-owner/batches";
import { EXPIRED_ROWS, purgeExpired } from "./retention";

/** What a company created or must keep. It is deleted by its users, or with the company. */
const BUSINESS_RECORDS = `tenants users api_keys branches customers opt_outs ports routes tariffs exchange_rates vessels
  cargo_categories tariff_rates tariff_surcharges customer_rates
  webhooks shipments shipment_items pieces shipment_events journey_events bookings pickup_requests containers
  container_customers container_costs drop_offs unclaimed_cargo scans refused_scans missing_pieces invoices invoice_lines
  invoice_shipments credit_notes payments payment_invoices allocations refunds cash_counts delivery_receipts
  repackings retired_labels receipt_items receipt_signatures tickets ticket_replies ticket_files attachments imported_records
  parcels origin_warehouses`;

/** At most a fixed number of rows for the server, a company or a business record. */
const BOUNDED = `_prisma_migrations setup_links feed_leases company_profiles messaging_providers faqs container_limits
  port_positions counters invoice_tallies notification_preferences recent_items alert_marks booked_rates billed_pieces
  tallies uninvoiced_pieces handed_pieces load_plans pgboss.version pgboss.queue pgboss.schedule pgboss.subscription`;

/** Cleaned up by `sweepFiles`, `thinTracks`, and the job queue's own retention. */
const ENDED_OTHERWISE = "files file_removals vessel_positions pgboss.job pgboss.archive";

/** The database's log is checkpointed, files are swept, and automatic backups are rotated. The rest are of a fixed size. */
const DATA_DIR_ENTRIES = ["database", "files", "backups", "database.reserve", "secret.key", "run"];

let server;
let company;
const sql = async (text, values = []) =>
  (await server.database.queryAsOwner(text, [company.tenant.id, ...values])).rows;
const count = async (table) => (await sql(`SELECT FROM ${table} WHERE tenant_id = $1`)).length;

beforeAll(async () => {
  server = await sharedServer();
  company = await newCompany();
});

test("every table is a business record, is bounded, or has an end", async () => {
  const { rows } =
    await server.database.queryAsOwner(`SELECT oid::regclass::text AS tablename FROM pg_class WHERE relkind IN ('r', 'p', 'm') AND NOT relispartition
       AND relnamespace::regnamespace::text !~ '^(pg_|information_schema)'`);
  const classed = [BUSINESS_RECORDS, BOUNDED, ENDED_OTHERWISE].flatMap((names) => names.split(/\s+/));
  expect(rows.map(({ tablename }) => tablename).sort()).toEqual([...classed, ...Object.keys(EXPIRED_ROWS)].sort());
});

test("each kind of row goes at its age and not before, and records stay", async () => {
  const { admin, visitor } = company;
  const customer = await company.customer({ email: "aging@example.com" });
  const grant = () => admin.post(`/admin/customers/${customer.id}/access`, { mode: "magic", channels: ["email"] });
  await grant();
  await visitor.post("/auth/magic/request", { email: customer.email });
  await admin.post(`/admin/access-links/${(await grant()).id}/revoke`);
  // Another customer's, since a notification would give the first a further link whenever it left.
  const billed = await company.customer({ email: "billed@example.com" });
  await admin.post(`/invoices/${(await moneyOf(company).invoice(5, { customer_id: billed.id })).id}/send`);
  await company.containerWith([await company.shipment()], "arrived");
  await admin.post("/auth/refresh");
  await jobsDone();

  const times = {
    notifications: ["created_at"],
    messages: ["created_at"],
    access_links: ["expires_at", "revoked_at"],
    audit_entries: ["created_at"],
  };
  const tables = Object.keys(times);
  const counts = async () =>
    Object.fromEntries(await Promise.all(tables.map(async (name) => [name, await count(name)])));
  let age = 0;
  async function lostBy(days) {
    for (const [table, columns] of Object.entries(times))
      await sql(
        `UPDATE ${table} SET ${columns.map((name) => `${name} = ${name} - $2::interval`)} WHERE tenant_id = $1`,
        [`${days - age} days`],
      );
    age = days;
    const before = await counts();
    await purgeExpired(server.database);
    const lost = Object.entries(await counts()).map(([table, left]) => [table, before[table] - left]);
    return Object.fromEntries(lost.filter(([, rows]) => rows > 0));
  }
  const notifications = await count("notifications");
  expect(await lostBy(29)).toEqual({});
  expect(await lostBy(32)).toEqual({ messages: 1, access_links: 1 });
  expect(await lostBy(91)).toEqual({ audit_entries: 1 });
  expect(await lostBy(364)).toEqual({});
  expect(await lostBy(367)).toEqual({ notifications, messages: expect.any(Number), access_links: 1 });
  expect(await lostBy(733)).toEqual({});
  expect(await sql("SELECT DISTINCT invoice_id IS NOT NULL AS is_invoice FROM messages WHERE tenant_id = $1")).toEqual([
    { is_invoice: true },
  ]);
  expect(await count("access_links")).toBe(1);

  await sql("UPDATE audit_changes SET created_at = now() - interval '2 years' WHERE tenant_id = $1");
  const changes = () =>
    sql(`SELECT table_name = 'access_links' AND NOT signed_in AS is_spent, count(*)::int FROM audit_changes
      WHERE tenant_id = $1 GROUP BY 1 ORDER BY 1`);
  const [records, spent] = await changes();
  expect(spent.is_spent).toBe(true);
  await purgeExpired(server.database);
  expect(await changes()).toEqual([records]);
});

test("a backlog goes in batches, and a customer keeps their newest 100 logins", async () => {
  const stranger = await newStranger(company);
  await sql(
    `INSERT INTO sessions (tenant_id, id, login_id, user_id, expires_at)
     SELECT $1, gen_random_uuid(), gen_random_uuid(), $2, now() + interval '1 hour' FROM generate_series(1, $3)`,
    [stranger.user.id, BATCH_ROWS + 200],
  );
  const deleted = [];
  const queryAsOwner = async (...args) => {
    const result = await server.database.queryAsOwner(...args);
    deleted.push(result.rowCount);
    return result;
  };
  await purgeExpired({ ...server.database, queryAsOwner });
  expect(Math.max(...deleted)).toBe(BATCH_ROWS);
  expect(await sql("SELECT FROM sessions WHERE tenant_id = $1 AND user_id = $2", [stranger.user.id])).toHaveLength(100);
  await stranger.get("/auth/me");
});

test("a track ends after two years, but for what was entered by hand", async () => {
  const { id } = await company.admin.post("/admin/vessels", { name: "Old Ship" });
  await sql(
    `INSERT INTO vessel_positions (tenant_id, vessel_id, at, latitude, longitude, source)
     SELECT $1, $2, now() - days * interval '1 day', 0, 0, source
     FROM (VALUES (720, 'ais'), (740, 'ais'), (750, 'manual')) points(days, source)`,
    [id],
  );
  await thinTracks(server.database, new Date());
  expect(await sql("SELECT source FROM vessel_positions WHERE tenant_id = $1 ORDER BY at")).toEqual([
    { source: "manual" },
    { source: "ais" },
  ]);
});

test("everything in DATA_DIR has an end", async () => {
  await company.admin.post("/tenant/logo", fileForm());
  expect(readdirSync(server.settings.DATA_DIR).filter((name) => !DATA_DIR_ENTRIES.includes(name))).toEqual([]);
});
