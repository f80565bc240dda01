import { userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { unauditedProcedure } from "../../../platform/procedures/unaudited-procedure";
import { successOut } from "../../../platform/schemas/outputs";
import { findRecords } from "./find-records";
import { recentItems, recordVisit } from "./recent-items";
import { findInput, recentItemsOut, resultsOut, visitInput } from "./schemas";

export const searchRouter = router({
  find: userProcedure("records:read")
    .meta(rest("GET", "/search", "Find records of any kind by number, barcode, mark, name or phone"))
    .input(findInput)
    .output(resultsOut)
    .query(async ({ ctx, input }) => ({ results: await findRecords(ctx, input.search ?? "") })),

  recent: userProcedure("records:read")
    .meta(rest("GET", "/search/recent", "List the records that you opened last"))
    .output(recentItemsOut)
    .query(async ({ ctx }) => ({ items: await recentItems(ctx) })),

  visit: unauditedProcedure
    .meta(rest("PUT", "/search/recent/{id}", "Note that you opened a record, unless your activity tracking is off"))
    .input(visitInput)
    .output(successOut)
    .mutation(async ({ ctx, input }) => {
      await recordVisit(ctx, input);
      return { success: true };
    }),
});
