import { createHash } from "node:crypto";
import { createReadStream, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createBrotliDecompress } from "node:zlib";
import { reckonLots } from "@tallyship/api/areas/billing/differences/plan";
import { billedLotsOf } from "@tallyship/api/areas/billing/tariffs/billed-lots";
import { undoImport } from "@tallyship/api/areas/integrations/imports/undo-import";
import { findTenant } from "@tallyship/api/platform/as-owner/tenants";
import { inTenant } from "@tallyship/api/platform/transactions/transaction";
import { migrate } from "@tallyship/db/migrate";
import { extract } from "tar-stream";
import { expect, test } from "vitest";
import { bearer, restClient } from "#tests/client";
import { MIGRATIONS, restoreInto, rowsIn, withStorage } from "#tests/installation";
import { projectPath } from "#tests/paths";
import { emptyDatabase, onPostgres, scratchDir, startServer } from "#tests/server";
import { expectTalliesTrue } from "#tests/tallies";
import { readArchive } from "../apps/server/src/backup/archive";
import { TEXT_SETTINGS } from "../apps/server/src/backup/tables";

// Never replace these files: add others for each new format. Release 1 made both from the sample company and one more.
// It wrote the backup, and was then killed, so the folder also has to be recovered from its log.
const FOLDER = projectPath("tests/backups/format-1-data-folder.tar.br");
const BACKUP = projectPath("tests/backups/format-1-data-folder-backup.tar.gz");

async function unpackedFolder() {
  const DATA_DIR = scratchDir();
  for await (const entry of createReadStream(FOLDER).pipe(createBrotliDecompress()).pipe(extract())) {
    const [path, bytes] = [join(DATA_DIR, entry.header.name), await buffer(entry)];
    if (entry.header.type === "directory") mkdirSync(path, { recursive: true, mode: 0o700 });
    else writeFileSync(path, bytes);
  }
  return { DATA_DIR };
}

/** What a migration has moved, as it can be read back. */
const MOVED = {
  "invoices.carries_fees": "EXISTS (SELECT FROM invoice_shipments WHERE invoice_id = invoices.id AND turn = 0)",
};

/** A customer's login gains the email and phone of their record. */
async function expectedRows(table) {
  const rows = await rowsIn(BACKUP, table);
  if (table !== "users") return rows;
  const customers = await rowsIn(BACKUP, "customers");
  return rows.map((user) => {
    const { email, phone } = customers.find(({ user_id }) => user_id === user.id) ?? {};
    if (email === undefined) return user;
    expect([user.email, user.phone]).toEqual([null, null]);
    return { ...user, email, phone, search_text: `${user.search_text} ${email}` };
  });
}

/** Every value that the release had stored, and every file, is as its backup says. */
async function expectWhole({ database, files }) {
  const entries = readArchive(BACKUP);
  // The tallies are only sums of the invoices and payments, and are counted again.
  const { "pgboss.job": _, invoice_tallies: __, ...tables } = JSON.parse((await entries.next()).value.bytes).tables;
  await entries.return();
  for (const [table, columns] of Object.entries(tables)) {
    const values = columns.map((column) => `(${MOVED[`${table}.${column}`] ?? `"${column}"`})::text AS "${column}"`);
    const replies = await database.queryAsOwner(`BEGIN; ${TEXT_SETTINGS}; SELECT ${values} FROM ${table}; COMMIT`);
    const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
    expect(sorted(replies.at(-2).rows), table).toEqual(sorted(await expectedRows(table)));
  }
  const stored = await rowsIn(BACKUP, "files");
  expect(stored.length).toBeGreaterThan(0);
  for (const file of stored)
    expect(
      createHash("sha256")
        .update(await files.get(file))
        .digest("hex"),
    ).toBe(file.sha256);
}

async function expectWorking(database) {
  const server = await startServer({ database });
  const login = { username: "admin", password: "Sample-password-1!" };
  const { token } = await restClient(server.url, { "x-tenant": "released" }).post("/auth/login", login);
  const admin = restClient(server.url, bearer(token));
  const tallied = [];
  for (const { id } of (await server.database.queryAsOwner("SELECT id FROM tenants")).rows)
    tallied.push(...(await expectTalliesTrue(server.database, { tenantId: id })));
  expect(tallied).toEqual(expect.arrayContaining(["payments", "shipments_handled"]));
  const [invoice] = (await admin.get("/invoices")).invoices;
  expect(invoice).toMatchObject({ total: "500.00", amount_paid: "120.50" });
  const payment = await admin.post(`/invoices/${invoice.id}/payments`, { amount: "379.50", method: "cash" });
  expect(payment.remaining_balance).toBe("0.00");
  expect(await admin.get("/invoices/stats")).toEqual(await admin.get("/invoices/stats?from=2000-01-01"));
  await expectBillingUnchanged(server);
  await expectImportUndone(server);
  await server.close();
}

async function expectImportUndone({ services }) {
  const tenant = await findTenant({ services, tenantSlug: "sample" });
  await inTenant(services, tenant, {}, async (ctx) => {
    const [{ id }, customers] = [await ctx.db.import.findFirst(), await ctx.db.customer.count()];
    expect(await undoImport(ctx, id)).toMatchObject({ status: "undone", created: 2, corrected: 0 });
    expect(await ctx.db.customer.count()).toBe(customers - 2);
  });
}

/** The sample company's invoices still match their cargo, and its discounts know their payments. */
async function expectBillingUnchanged({ services }) {
  const tenant = await findTenant({ services, tenantSlug: "sample" });
  await inTenant(services, tenant, { readOnly: true }, async (ctx) => {
    const shipments = await ctx.db.shipment.findMany({ select: { id: true } });
    const reckonings = await reckonLots(
      ctx,
      await billedLotsOf(
        ctx,
        shipments.map(({ id }) => id),
      ),
    );
    expect(reckonings.length).toBeGreaterThan(20);
    expect(reckonings.filter(({ invoice, owed }) => owed !== invoice.total)).toEqual([]);
    expect(await ctx.db.creditNote.findMany({ where: { kind: "discount" } })).toMatchObject([
      { payment_id: expect.any(String) },
    ]);
  });
}

test.skipIf(onPostgres)("a data folder of release 1 opens whole, and work goes on in it", async () => {
  await withStorage(await unpackedFolder(), async (storage) => {
    await migrate(storage.database.pool, MIGRATIONS);
    await expectWhole(storage);
  });
  await expectWorking(await unpackedFolder());
});

test("a backup of release 1 opens whole, and work goes on in it", async () => {
  const target = await emptyDatabase();
  await withStorage(target, async (storage) => {
    await restoreInto(storage, BACKUP);
    await expectWhole(storage);
  });
  await expectWorking(target);
});
