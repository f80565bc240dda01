import { expect, test } from "vitest";
import { newCompany } from "#tests/company";
import { sharedServer } from "#tests/server";
import { inTenant } from "./transaction";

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
