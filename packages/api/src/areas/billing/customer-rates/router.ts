import { userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { deletedOut } from "../../../platform/schemas/outputs";
import { getCustomerRate, listCustomerRates } from "./queries";
import {
  createCustomerRateInput,
  customerRateInput,
  customerRateListOut,
  customerRateOut,
  listCustomerRatesInput,
  updateCustomerRateInput,
} from "./schemas";
import { createCustomerRate, deleteCustomerRate, updateCustomerRate } from "./write-rate";

export const customerRatesRouter = router({
  list: userProcedure("records:read")
    .meta(rest("GET", "/admin/customers/{id}/rates", "List a customer's route rates"))
    .input(listCustomerRatesInput)
    .output(customerRateListOut)
    .query(({ ctx, input }) => listCustomerRates(ctx, input)),

  get: userProcedure("records:read")
    .meta(rest("GET", "/admin/customers/{id}/rates/{rate_id}", "Get a customer's route rate"))
    .input(customerRateInput)
    .output(customerRateOut)
    .query(({ ctx, input }) => getCustomerRate(ctx, input)),

  create: userProcedure("customer_terms:write")
    .meta(rest("POST", "/admin/customers/{id}/rates", "Give a customer their own rate on a route", 201))
    .input(createCustomerRateInput)
    .output(customerRateOut)
    .mutation(async ({ ctx, input }) =>
      getCustomerRate(ctx, { id: input.id, rate_id: await createCustomerRate(ctx, input) }),
    ),

  update: userProcedure("customer_terms:write")
    .meta(rest("PUT", "/admin/customers/{id}/rates/{rate_id}", "Change a customer's route rate"))
    .input(updateCustomerRateInput)
    .output(customerRateOut)
    .mutation(async ({ ctx, input }) => {
      await updateCustomerRate(ctx, input);
      return getCustomerRate(ctx, input);
    }),

  delete: userProcedure("customer_terms:write")
    .meta(rest("DELETE", "/admin/customers/{id}/rates/{rate_id}", "Delete a customer's route rate"))
    .input(customerRateInput)
    .output(deletedOut)
    .mutation(({ ctx, input }) => deleteCustomerRate(ctx, input)),
});
