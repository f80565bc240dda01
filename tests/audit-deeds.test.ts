import { UNLISTED_ACTIONS } from "@tallyship/api/platform/audit/rules";
import { appRouter } from "@tallyship/api/router";
import { expect, test } from "vitest";
import { deedOf } from "../apps/web/src/features/insights/audit/deeds";

/** They leave no entry. */
const UNAUDITED = [
  "search.visit",
  "shipments.previewEdit",
  "shipments.previewChangeCustomer",
  "repackings.previewRepack",
  "repackings.previewUndo",
];

test("the audit log has words for every write of a signed-in user", () => {
  const actions = Object.entries(appRouter._def.procedures)
    .filter(([, { _def }]) => _def.type === "mutation" && !_def.meta?.public)
    .map(([action]) => action)
    .filter((action) => ![...UNLISTED_ACTIONS, ...UNAUDITED].includes(action));
  expect(actions.length).toBeGreaterThan(100);
  const wordsFor = (action) => deedOf({ action, record: {}, changes: [] })({ user: "Awa", record: "it" });
  expect(actions.filter((action) => wordsFor(action).includes(action))).toEqual([]);
});
