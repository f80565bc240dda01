import { migrate, readMigrations } from "@tallyship/db/migrate";
import { expect, test } from "vitest";
import { MIGRATIONS, withStorage } from "#tests/installation";
import { projectPath } from "#tests/paths";
import { emptyDatabase, onPostgres, scratchDir } from "#tests/server";
import { checkBackup } from "../../apps/server/src/backup/check-backup";
import { restoreBackup } from "../../apps/server/src/backup/restore-backup";
import { createLogger } from "../../apps/server/src/runtime/logger";

test("upgrading from release 1 gives each customer a mark of their own, and finds old courier numbers", async () => {
  await withStorage(onPostgres ? await emptyDatabase() : { DATA_DIR: scratchDir() }, async (storage) => {
    const { database } = storage;
    const rows = async (sql, values) => (await database.queryAsOwner(sql, values)).rows;
    const backup = await checkBackup(projectPath("tests/backups/format-1.tar.gz"), await readMigrations(MIGRATIONS));
    await restoreBackup(storage, { ...backup, after: [] }, createLogger("silent"));
    const [{ tenant_id, shipment_id }] = await rows(
      "UPDATE drop_offs SET supplier_reference = 'sf 12-34' WHERE id = (SELECT id FROM drop_offs LIMIT 1) RETURNING *",
    );
    await rows(
      `INSERT INTO customers (tenant_id, id, code, name, search_text, created_at)
       SELECT $1, gen_random_uuid(), code, 'Alike', '', now() + place * interval '1 second'
       FROM unnest('{z-1, Z1, ---}'::text[]) WITH ORDINALITY given (code, place)`,
      [tenant_id],
    );

    await migrate(database.pool, MIGRATIONS);

    expect(
      await rows("SELECT shipping_mark FROM customers WHERE shipping_mark IS NOT NULL ORDER BY created_at"),
    ).toEqual([
      { shipping_mark: expect.stringMatching(/^Z1-[A-Z]{5}$/) },
      { shipping_mark: expect.stringMatching(/^-+[A-Z]{5}$/) },
    ]);
    const found = await database.withTenant({ tenantId: tenant_id }, ({ query }) =>
      query(`SELECT (SELECT code FROM customers WHERE id = customer_with_mark('z 1')),
        (SELECT id FROM shipments WHERE id = ANY(ids_with_courier_number('SF1234')))`),
    );
    expect(found.rows).toEqual([{ code: "z-1", id: shipment_id }]);
  });
});
