import { preparedOut } from "../../../platform/documents/prepared-document";
import { userProcedure } from "../../../platform/procedures/procedures";
import { printed, rest, router } from "../../../platform/procedures/trpc";
import { byIdInput } from "../../../platform/schemas/fields";
import { getShippingMark, markCard } from "./card";
import { CARD_FORMATS, markCardInput, shippingMarkOut } from "./schemas";

export const marksRouter = router({
  get: userProcedure("own_records:read")
    .meta(rest("GET", "/customers/{id}/shipping-mark", "A customer's shipping mark, and where their suppliers deliver"))
    .input(byIdInput)
    .output(shippingMarkOut)
    .query(({ ctx, input }) => getShippingMark(ctx, input.id)),

  card: userProcedure("own_records:read")
    .meta(printed("GET", "/customers/{id}/shipping-mark/card", "The card to forward to suppliers", [...CARD_FORMATS]))
    .input(markCardInput)
    .output(preparedOut)
    .query(({ ctx, input }) => markCard(ctx, input)),
});
