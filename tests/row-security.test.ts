import { REQUEST_ROLE } from "@tallyship/db/tenant-scope";
import { beforeAll, expect, test } from "vitest";
import { COMPANY_WIDE } from "#tests/branches";
import { newCompany } from "#tests/company";
import { sharedServer } from "#tests/server";

// Reads the catalogue, so a table added tomorrow is held to the same rules.

const OUTSIDE_TENANCY = ["_prisma_migrations", "feed_leases", "setup_links", "throttles"];
const APPEND_ONLY = ["audit_entries", "shipment_events"];

/** Keys by which a row is found before its tenant is known. */
const GLOBAL_KEYS = [
  "access_links_token_hash_key",
  "api_keys_token_hash_key",
  "quotes_token_hash_key",
  "sessions_id_key",
];

let database;
let tables;
let tenantTables;

const rows = async (sql, values) => (await database.queryAsOwner(sql, values)).rows;
const names = (list) => list.map(({ name }) => name).sort();
const columnsOf = (table, numbers) => `ARRAY(
  SELECT attname::text FROM unnest(${numbers}) WITH ORDINALITY AS k(number, place)
  JOIN pg_attribute ON attrelid = ${table} AND attnum = number ORDER BY place)`;

beforeAll(async () => {
  ({ database } = await sharedServer());
  tables = await rows(
    `SELECT relname AS name, relrowsecurity AS secured,
       EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname = 'tenant_id' AND attnotnull) AS has_tenant,
       has_table_privilege($1, oid, 'SELECT, INSERT, UPDATE, DELETE') AS reachable,
       has_table_privilege($1, oid, 'TRUNCATE, TRIGGER') AS escapable
     FROM pg_class c WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p')`,
    [REQUEST_ROLE],
  );
  tenantTables = names(tables.filter((table) => table.has_tenant));
});

test("every table has row-level security, and no privilege that ignores it", () => {
  expect(names(tables.filter((table) => !table.secured))).toEqual([]);
  expect(names(tables.filter((table) => table.escapable))).toEqual([]);
});

test("every table belongs to a tenant, or is out of a request's reach", () => {
  expect(tenantTables).toContain("shipments");
  const others = tables.filter((table) => !table.has_tenant && table.name !== "tenants");
  expect(names(others)).toEqual(OUTSIDE_TENANCY);
  expect(names(others.filter((table) => table.reachable))).toEqual([]);
});

test("every tenant table admits one tenant's rows, and narrows them for a customer", async () => {
  const policies = await rows("SELECT * FROM pg_policies WHERE schemaname = 'public'");
  for (const table of [...tenantTables, "tenants"]) {
    const own = policies.filter(({ tablename }) => tablename === table);
    const qual = `(${table === "tenants" ? "id" : "tenant_id"} = ( SELECT current_tenant() AS current_tenant))`;
    // Permissive policies add up, so a second one would widen the first.
    const permissive = own.filter((policy) => policy.permissive === "PERMISSIVE");
    expect(permissive, table).toMatchObject([{ cmd: "ALL", qual, with_check: null }]);
    if (table === "tenants") continue;
    expect(own, table).toContainEqual(
      expect.objectContaining({
        permissive: "RESTRICTIVE",
        qual: expect.stringMatching(/(current|first)_customer\(\)/),
      }),
    );
  }
});

test("every tenant table says what a branch reaches", async () => {
  const policies = await rows(
    `SELECT tablename AS name, qual FROM pg_policies
     WHERE schemaname = 'public' AND policyname = 'branch' AND permissive = 'RESTRICTIVE' AND cmd IN ('ALL', 'SELECT')`,
  );
  expect(names(policies)).toEqual(tenantTables);
  const open = names(policies.filter(({ qual }) => qual === "true"));
  expect(open.filter((table) => !COMPANY_WIDE.includes(table))).toEqual([]);
});

test("a user without a branch has no other table planned for it", async () => {
  const { tenant } = await newCompany();
  for (const table of ["customers", "shipments", "invoices", "payments", "messages"]) {
    const explain = ({ query }) => query(`EXPLAIN SELECT FROM ${table}`);
    const plan = JSON.stringify((await database.withTenant({ tenantId: tenant.id }, explain)).rows);
    expect([...plan.matchAll(/(?<!Bitmap Index )Scan (?:using \w+ )?on (\w+)/g)].map(([, name]) => name)).toEqual([
      table,
    ]);
  }
});

test("a function with its owner's rights has a fixed search path", async () => {
  const loose = await rows(
    `SELECT proname AS name FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND prosecdef
       AND coalesce(proconfig::text, '') NOT LIKE '%search_path=%'`,
  );
  expect(loose).toEqual([]);
});

test("tenant_id leads every key", async () => {
  const keys = await rows(
    `SELECT indexrelid::regclass::text AS name, indrelid::regclass::text AS table, indisprimary AS is_primary,
       pg_get_indexdef(indexrelid, 1, true) AS first_column
     FROM pg_index WHERE indisunique AND indrelid::regclass::text = ANY($1)`,
    [tenantTables],
  );
  expect(keys.flatMap((key) => (key.is_primary ? key.table : [])).sort()).toEqual(tenantTables);
  expect(names(keys.filter((key) => key.first_column !== "tenant_id"))).toEqual(GLOBAL_KEYS);
});

test("every foreign key stays inside its tenant", async () => {
  const keys = await rows(
    `SELECT conname AS name, conrelid::regclass::text AS source, confrelid::regclass::text AS target,
       ${columnsOf("conrelid", "conkey")} AS columns, ${columnsOf("confrelid", "confkey")} AS referenced
     FROM pg_constraint WHERE contype = 'f' AND connamespace = 'public'::regnamespace`,
  );
  for (const { name, target, columns, referenced } of keys) {
    expect(columns[0], name).toBe("tenant_id");
    expect(referenced, name).toEqual(target === "tenants" ? ["id"] : ["tenant_id", "id"]);
  }
  expect(tenantTables.filter((table) => !keys.some(({ source }) => source === table))).toEqual([]);
});

test("the request role owns nothing, creates nothing and passes no policy", async () => {
  const [role] = await rows(
    `SELECT rolsuper, rolbypassrls, has_schema_privilege(oid, 'public', 'CREATE') AS creates,
       ARRAY(SELECT relname::text FROM pg_class WHERE pg_has_role(r.oid, relowner, 'USAGE')
         UNION ALL SELECT nspname::text FROM pg_namespace WHERE pg_has_role(r.oid, nspowner, 'USAGE')
         UNION ALL SELECT proname::text FROM pg_proc WHERE pg_has_role(r.oid, proowner, 'USAGE')) AS owns
     FROM pg_roles r WHERE rolname = $1`,
    [REQUEST_ROLE],
  );
  expect(role).toEqual({ rolsuper: false, rolbypassrls: false, creates: false, owns: [] });
});

test("no view reads with its owner's rights", async () => {
  const views = await rows(
    `SELECT relname AS name FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('v', 'm')
       AND NOT coalesce(reloptions && ARRAY['security_invoker=true', 'security_invoker=on'], false)`,
  );
  expect(views).toEqual([]);
});

test("a request cannot change history, read the job queue, or write for another tenant", async () => {
  const [company, other] = [await newCompany(), await newCompany()];
  await company.shipment();
  const run = (sql, values) => database.withTenant({ tenantId: company.tenant.id }, ({ query }) => query(sql, values));

  for (const table of APPEND_ONLY) {
    expect((await run(`SELECT FROM ${table}`)).rowCount).toBeGreaterThan(0);
    for (const sql of [`UPDATE ${table} SET id = id`, `DELETE FROM ${table}`, `TRUNCATE ${table}`]) {
      await expect(run(sql), sql).rejects.toThrow("permission denied");
    }
  }
  await expect(run("SELECT data FROM pgboss.job")).rejects.toThrow("permission denied");
  await expect(run("INSERT INTO counters VALUES ($1, 'planted', 1)", [other.tenant.id])).rejects.toThrow(
    "row-level security",
  );
  for (const table of tenantTables) {
    expect((await run(`SELECT FROM ${table} WHERE tenant_id <> $1`, [company.tenant.id])).rowCount, table).toBe(0);
  }
});
