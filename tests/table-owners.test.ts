import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { projectPath } from "#tests/paths";

// A table belongs to the area whose schema file holds its model. Any area may read it, and only that one writes it.

/** The database's owner runs these outside any request. */
const OPERATOR_WRITES = {
  "areas/company/installation/delete-tenant.as-owner.ts": [
    "api_keys",
    "file_removals",
    "messages",
    "sessions",
    "throttles",
    "webhooks",
  ],
  "platform/as-owner/logins.ts": ["users"],
};

const read = (folder, name) =>
  readdirSync(projectPath(folder), { recursive: true })
    .filter((file) => name.test(file))
    .map((file) => ({
      file: file.replaceAll("\\", "/"),
      text: readFileSync(projectPath(`${folder}/${file}`), "utf8"),
    }));

const MODELS = read("packages/db/prisma/schema", /\.prisma$/).flatMap(({ file, text }) =>
  [...text.matchAll(/^model (\w)(\w+) \{[\s\S]*?@@map\("(\w+)"\)/gm)].map(([, first, rest, table]) => ({
    delegate: first.toLowerCase() + rest,
    table,
    owner: file.replace(".prisma", ""),
  })),
);

const PRISMA_WRITE = /\b(\w+)\s*\.(?:create|update|upsert|delete)(?:Many\w*)?\(/g;
const SQL_WRITE = /\b(?:INSERT INTO|UPDATE|DELETE FROM)\s+(\w+)|\b(?:insertRows|deleteInBatches)\(\s*\w+,\s*"(\w+)"/g;

function foreignWrites(area, source) {
  const delegates = [...source.matchAll(PRISMA_WRITE)].map(([, delegate]) => delegate);
  const tables = [...source.matchAll(SQL_WRITE)].map(([, inSql, named]) => inSql ?? named);
  return MODELS.filter(
    ({ owner, delegate, table }) => owner !== area && (delegates.includes(delegate) || tables.includes(table)),
  )
    .map(({ table }) => table)
    .sort();
}

test("finds a write through Prisma, in SQL and in bulk, and lets reads and the owner's writes be", () => {
  const source = `await ctx.db.invoice.updateMany({}); await db.$executeRaw\`DELETE FROM tickets\`;
    await insertRows(ctx, "customers", rows); await ctx.db.user.findMany(); await ctx.db.shipment.create({});`;
  expect(foreignWrites("cargo", source)).toEqual(["customers", "invoices", "tickets"]);
});

test("every table is owned by an area, or by the platform", () => {
  const areas = ["platform", ...readdirSync(projectPath("packages/api/src/areas"))];
  expect([...new Set(MODELS.map(({ owner }) => owner))].sort()).toEqual(areas.sort());
});

test("no area writes another's table", () => {
  const found = read("packages/api/src", /(?<!\.test)\.ts$/)
    .map(({ file, text }) => [file, foreignWrites(/^(?:areas\/)?([^/]+)/.exec(file)[1], text)])
    .filter(([, tables]) => tables.length > 0);
  expect(Object.fromEntries(found)).toEqual(OPERATOR_WRITES);
});
