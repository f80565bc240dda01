import { expect, test } from "vitest";
import { newCompany } from "#tests/company";
import { sharedServer } from "#tests/server";
import { newId } from "./bulk";
import { insertInto } from "./insert";
import { inTenant } from "./transaction";

test("new ids ascend, within a millisecond too", () => {
  const ids = Array.from({ length: 20_000 }, newId);
  expect([...new Set(ids)].sort()).toEqual(ids);
});

test("inserted rows keep their text, and a value that is left out gets the column's default", async () => {
  const { services } = await sharedServer();
  const { tenant } = await newCompany();
  const at = new Date("2020-02-03T04:05:06.789Z");
  const entry = { action: "test", request_id: "test", input: `'); $1 \\ "{عربي}"` };
  const rows = [
    { ...entry, id: newId(), created_at: at },
    ...Array.from({ length: 600 }, () => ({ ...entry, id: newId() })),
  ];

  const saved = await inTenant(services, tenant, {}, async (ctx) => {
    await Promise.all([insertInto(ctx, "audit_entries", rows), insertInto(ctx, "audit_entries", [])]);
    return ctx.db.auditEntry.findMany({ where: { action: "test" }, orderBy: { id: "asc" } });
  });
  expect(saved).toMatchObject(rows);
  expect(+saved[1].created_at).toBeGreaterThan(+at);
});

test("events are queued together when the work ends, and one that comes later is refused", async () => {
  const { services } = await sharedServer();
  const { tenant } = await newCompany();
  const batches = [];
  const jobs = { enqueue: async (_, published) => batches.push(published.map(({ event }) => event.type)) };

  const ended = await inTenant({ ...services, jobs }, tenant, {}, async (ctx) => {
    await ctx.publish({ type: "first" });
    await ctx.publish({ type: "second" });
    return ctx;
  });
  await expect(ended.publish({ type: "late" })).rejects.toThrow();
  expect(batches).toEqual([["first", "second"]]);
});
