import { publicProcedure, userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { inTenant } from "../../../platform/transactions/transaction";
import { findCustomer, quote, quoteOut } from "../../billing";
import { priceChangedBooking } from "./booking-price";
import { customerQuoteInput, quoteInput } from "./schemas";

export const quotesRouter = router({
  get: publicProcedure
    .meta(rest("POST", "/quotes", "Price cargo from the tariff, saving nothing"))
    .input(quoteInput)
    .output(quoteOut)
    .query(({ ctx: { services, tenant, locale }, input }) =>
      inTenant(services, tenant, { readOnly: true }, (ctx) => quote(ctx, input, locale)),
    ),

  forCustomer: userProcedure("own_records:read")
    .meta(rest("POST", "/customers/{id}/quotes", "Price cargo at a customer's own rate, saving nothing"))
    .input(customerQuoteInput)
    .output(quoteOut)
    .query(async ({ ctx, input }) => quote(ctx, input, ctx.locale, await findCustomer(ctx, input.id))),

  forBooking: userProcedure("own_records:read")
    .meta(rest("POST", "/shipments/{id}/booking/quotes", "Price a change to a booking, saving nothing"))
    .input(customerQuoteInput)
    .output(quoteOut)
    .query(({ ctx, input }) => priceChangedBooking(ctx, input, ctx.locale)),
});
