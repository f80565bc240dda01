import { isId } from "@tallyship/api/areas/insights/audit/given-values.rules";
import { listAudit } from "@tallyship/api/areas/insights/audit/list-audit";
import { listAuditInput } from "@tallyship/api/areas/insights/audit/schemas";
import { UNLISTED_ACTIONS } from "@tallyship/api/platform/audit/rules";
import { withoutSecrets } from "@tallyship/api/platform/sessions/secrets";
import { withContext } from "@tallyship/api/platform/transactions/transaction";
import { appRouter } from "@tallyship/api/router";
import { beforeAll, expect, test } from "vitest";
import { newWorld } from "#tests/access";
import { CASES, callProcedure, leavesOf, rehearsing } from "#tests/procedures";
import { sharedServer } from "#tests/server";
import { hasDeed } from "../apps/web/src/features/insights/audit/deeds";
import { hasLabel } from "../apps/web/src/features/insights/audit/field-labels";

// Runs every signed-in mutation with its case from tests/access, and reads its entry before rolling it back.

/** They change nothing that lasts: previews, and the list of what a user looked at. */
const UNAUDITED = /^search\.|\.preview/;
const MUTATIONS = Object.entries(appRouter._def.procedures)
  .filter(([path, { _def }]) => _def.type === "mutation" && !_def.meta?.public && !UNAUDITED.test(path))
  .map(([path]) => path)
  // A case that nobody passes has no entry to read.
  .filter((path) => !UNLISTED_ACTIONS.includes(path) && CASES[path].allowed.length > 0);

let services;
let world;
let callers;

beforeAll(async () => {
  ({ services } = await sharedServer());
  world = await newWorld();
  callers = { admin: world.admin, customer: await world.user("customer", world.owner) };
  for (const role of ["manager", "staff", "viewer"]) callers[role] = await world.user(role);
  const password = world.newcomer.temp_password;
  callers.newcomer = await world.visitor.post("/auth/login", { username: "newcomer", password });
});

async function rehearse(path, input) {
  const rehearsal = rehearsing(services);
  let entry;
  const withTenant = (scope, work) =>
    rehearsal.database.withTenant(scope, async (transaction) => {
      const result = await work(transaction);
      if (!scope.changeId) return result;
      await transaction.query("SET LOCAL app.customer = ''");
      const { entries } = await withContext(services, world.tenant, transaction, (ctx) =>
        listAudit(ctx, listAuditInput.parse({ action: path, limit: 1 })),
      );
      entry ??= entries.find(({ id }) => id === scope.changeId);
      return result;
    });
  const watched = { ...rehearsal, database: { ...rehearsal.database, withTenant } };
  const answer = await callProcedure(watched, { token: callers[CASES[path].allowed[0]].token }, path, input);
  expect(answer).toMatchObject({ status: 200 });
  return { entry, output: answer.body };
}

function secretsIn(value) {
  const kept = withoutSecrets(value);
  return leavesOf(value ?? {})
    .map(([, leaf]) => leaf)
    .filter((leaf) => typeof leaf === "string" && !kept.includes(JSON.stringify(leaf)));
}

test.each(MUTATIONS)("%s names its record and values, and no secret", async (path) => {
  const input = (await CASES[path].input?.(world)) ?? {};
  const { entry, output } = await rehearse(path, input);
  const { record, changes, values, reason } = entry;
  expect(record, "its record").not.toBeNull();
  // A draft has no number yet.
  if (record.kind !== "invoice") expect(record.name, "its record's name").toBeTruthy();

  const sent = leavesOf(JSON.parse(withoutSecrets(input))).map(([, value]) => String(value));
  const isRemoval = /\.(delete|remove|lift)\w*$/.test(path) && sent.length > 0;
  const isAboutPart = record.kind === "company" && sent.some(isId);
  if (isRemoval || isAboutPart || sent.some((value) => !isId(value)))
    expect([...changes, ...values, ...(reason ? [reason] : [])], "its values").not.toEqual([]);
  for (const secret of [...secretsIn(input), ...secretsIn(output)]) expect(JSON.stringify(entry)).not.toContain(secret);

  const fields = [...changes.flatMap((change) => change.fields), ...values].map(({ field }) => field);
  expect(
    fields.filter((field) => !hasLabel(field)),
    "fields to add to audit/field-labels.ts",
  ).toEqual([]);
  expect(hasDeed(entry), "has a sentence in audit/deeds.ts").toBe(true);
});

test("a webhook's entries say which one, from what to what, and leave out its receiver's secrets", async () => {
  const { admin } = world;
  const { id } = await admin.post("/admin/webhooks", {
    url: "https://one.example.com/in",
    events: ["shipment.created"],
  });
  await admin.put(`/admin/webhooks/${id}`, { url: "https://two.example.com/in/Zq81hTk3Lw0pXc5vB7nM2a?key=hush" });
  await admin.delete(`/admin/webhooks/${id}`);

  const { entries } = await admin.get(`/admin/audit?record_id=${id}`);
  const [, changed, added] = entries;
  const shown = "https://two.example.com/in/…?…";
  expect(changed.record).toEqual({ id, kind: "webhook", name: shown, exists: false });
  expect(changed.changes[0].fields).toEqual([
    { field: "url", old: { value: "https://one.example.com/in" }, new: { value: shown } },
  ]);
  expect(added.changes[0].fields).toContainEqual({ field: "events", old: null, new: { value: "shipment.created" } });
  expect(JSON.stringify(entries)).not.toMatch(/Zq81|hush|whsec/);
});
