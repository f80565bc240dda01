import { userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { cargoFigures, recentShipments, unsailedFill } from "./cargo-figures";
import { checklistFor } from "./checklist";
import { listEntries } from "./list-entries";
import { moneyFigures } from "./money-figures";
import { openInvoices } from "./open-invoices";
import { periodsUpTo } from "./periods";
import { dashboardInput, dashboardOut, entriesInput, entriesOut } from "./schemas";
import { countTasks } from "./tasks";

export const dashboardRouter = router({
  get: userProcedure("records:read")
    .meta(rest("GET", "/admin/dashboard", "The company's figures against the period before, and today's tasks"))
    .input(dashboardInput)
    .output(dashboardOut)
    .query(async ({ ctx, input }) => {
      const period = periodsUpTo(ctx.today, input.period);
      const open = openInvoices(ctx);
      const [cargo, currencies, fill, tasks, recent_shipments, checklist] = await Promise.all([
        cargoFigures(ctx, period),
        moneyFigures(ctx, period, open),
        unsailedFill(ctx),
        countTasks(ctx, open),
        recentShipments(ctx),
        checklistFor(ctx),
      ]);
      return { period, ...cargo, currencies, fill, tasks, recent_shipments, checklist };
    }),

  entries: userProcedure("records:read")
    .meta(rest("GET", "/admin/dashboard/entries", "List the documents behind the invoiced or the collected figure"))
    .input(entriesInput)
    .output(entriesOut)
    .query(({ ctx, input }) => listEntries(ctx, input)),
});
