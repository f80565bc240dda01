import { userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { byIdInput } from "../../../platform/schemas/fields";
import { deletedOut } from "../../../platform/schemas/outputs";
import {
  createTariffInput,
  listTariffsInput,
  savedTariffOut,
  tariffListOut,
  tariffOut,
  updateTariffInput,
} from "./schemas";
import { createTariff, deleteTariff, getSavedTariff, getTariff, listTariffs, updateTariff } from "./tariffs";

export const tariffsRouter = router({
  list: userProcedure("records:read")
    .meta(rest("GET", "/admin/tariffs", "List tariffs"))
    .input(listTariffsInput)
    .output(tariffListOut)
    .query(({ ctx, input }) => listTariffs(ctx, input)),

  get: userProcedure("records:read")
    .meta(rest("GET", "/admin/tariffs/{id}", "Get a tariff"))
    .input(byIdInput)
    .output(tariffOut)
    .query(({ ctx, input }) => getTariff(ctx, input.id)),

  create: userProcedure("tariffs:write")
    .meta(rest("POST", "/admin/tariffs", "Create a tariff", 201))
    .input(createTariffInput)
    .output(savedTariffOut)
    .mutation(async ({ ctx, input }) => getSavedTariff(ctx, await createTariff(ctx, input))),

  update: userProcedure("tariffs:write")
    .meta(rest("PUT", "/admin/tariffs/{id}", "Change a tariff"))
    .input(updateTariffInput)
    .output(savedTariffOut)
    .mutation(async ({ ctx, input }) => {
      await updateTariff(ctx, input);
      return getSavedTariff(ctx, input.id);
    }),

  delete: userProcedure("tariffs:write")
    .meta(rest("DELETE", "/admin/tariffs/{id}", "Delete a tariff"))
    .input(byIdInput)
    .output(deletedOut)
    .mutation(({ ctx, input }) => deleteTariff(ctx, input.id)),
});
