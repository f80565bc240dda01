import { Batch } from "@tallyship/db/batch";
import { vi } from "vitest";

/** The answer to a request, and how many of its statements match `about`. */
export async function countStatements(request, about = /./) {
  const spy = vi.spyOn(Batch.prototype, "add");
  try {
    const answer = await request();
    const sent = spy.mock.calls.map(([{ text }], index) => ({ text, client: spy.mock.contexts[index].client }));
    // Jobs and upkeep run meanwhile, and may name any table. Only a request's transaction adds an audit entry.
    const audit = sent.find(({ text }) => text.startsWith('INSERT INTO "public"."audit_entries"'));
    const own = sent.filter(({ client }) => client === audit.client);
    const start = own.slice(0, own.indexOf(audit)).findLastIndex(({ text }) => text === "BEGIN");
    const end = own.findIndex(({ text }, index) => index > start && text === "COMMIT");
    return [answer, own.slice(start, end).filter(({ text }) => about.test(text)).length];
  } finally {
    spy.mockRestore();
  }
}
