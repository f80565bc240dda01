import { preparedOut } from "../../../platform/documents/prepared-document";
import { documentInput } from "../../../platform/documents/schemas";
import { openProcedure, userProcedure } from "../../../platform/procedures/procedures";
import { printed, rest, router } from "../../../platform/procedures/trpc";
import { byIdInput } from "../../../platform/schemas/fields";
import { deletedOut } from "../../../platform/schemas/outputs";
import { quoteOut } from "../../billing";
import { tokenInput } from "../../identity/browser";
import { acceptQuote } from "./accept-quote";
import { acceptByLink, printByLink, viewByLink } from "./follow-link";
import {
  acceptByLinkInput,
  acceptQuoteInput,
  createQuoteInput,
  linkDocumentInput,
  listQuotesInput,
  previewQuoteInput,
  quoteActionInput,
  updateQuoteInput,
} from "./input.schemas";
import { linkedQuoteOut, quoteListOut, savedQuoteOut } from "./output.schemas";
import { priceQuote, teamWarnings } from "./price-quote";
import { findQuote, getQuote, listQuotes, tokenFor } from "./queries";
import { prepareQuote } from "./quote-document";
import {
  createQuote,
  deleteQuote,
  reopenQuote,
  replaceQuoteLink,
  revokeQuoteLink,
  updateQuote,
  withdrawQuote,
} from "./write-quote";

const read = userProcedure("records:read");
const write = userProcedure("shipments:write");

export const savedQuotesRouter = router({
  list: read
    .meta(rest("GET", "/admin/quotes", "List quotes"))
    .input(listQuotesInput)
    .output(quoteListOut)
    .query(({ ctx, input }) => listQuotes(ctx, input)),

  get: read
    .meta(rest("GET", "/admin/quotes/{id}", "A quote, with its link"))
    .input(byIdInput)
    .output(savedQuoteOut)
    .query(({ ctx, input }) => getQuote(ctx, input.id)),

  preview: write
    .meta(rest("POST", "/admin/quotes/preview", "The price that a quote would have, saving nothing"))
    .input(previewQuoteInput)
    .output(quoteOut)
    .query(async ({ ctx, input: { quote_id, ...input } }) => {
      const earlier = quote_id ? await findQuote(ctx, quote_id) : undefined;
      const priced = await priceQuote(ctx, input, ctx.locale, earlier);
      return { ...priced.price, warnings: [...priced.price.warnings, ...teamWarnings(priced, input.type)] };
    }),

  create: write
    .meta(rest("POST", "/admin/quotes", "Make a quote, for a customer, a prospect or nobody in particular", 201))
    .input(createQuoteInput)
    .output(savedQuoteOut)
    .mutation(async ({ ctx, input }) => getQuote(ctx, await createQuote(ctx, input, ctx.locale))),

  update: write
    .meta(rest("PUT", "/admin/quotes/{id}", "Correct or extend an open quote"))
    .input(updateQuoteInput)
    .output(savedQuoteOut)
    .mutation(({ ctx, input }) => updateQuote(ctx, input, ctx.locale).then(() => getQuote(ctx, input.id))),

  delete: userProcedure("records:delete")
    .meta(rest("DELETE", "/admin/quotes/{id}", "Delete a quote that has no booking"))
    .input(byIdInput)
    .output(deletedOut)
    .mutation(({ ctx, input }) => deleteQuote(ctx, input.id)),

  accept: write
    .meta(rest("POST", "/admin/quotes/{id}/accept", "Accept a quote for its customer, which books it"))
    .input(acceptQuoteInput)
    .output(savedQuoteOut)
    .mutation(({ ctx, input }) => acceptQuote(ctx, input, ctx.locale).then(() => getQuote(ctx, input.id))),

  withdraw: write
    .meta(rest("POST", "/admin/quotes/{id}/withdraw", "Withdraw an open quote"))
    .input(quoteActionInput)
    .output(savedQuoteOut)
    .mutation(({ ctx, input }) => withdrawQuote(ctx, input).then(() => getQuote(ctx, input.id))),

  reopen: write
    .meta(
      rest("POST", "/admin/quotes/{id}/reopen", "Reopen a quote that was withdrawn, or whose booking was cancelled"),
    )
    .input(quoteActionInput)
    .output(savedQuoteOut)
    .mutation(({ ctx, input }) => reopenQuote(ctx, input).then(() => getQuote(ctx, input.id))),

  replaceLink: write
    .meta(rest("POST", "/admin/quotes/{id}/link", "Give a quote a new link, in place of its earlier one"))
    .input(byIdInput)
    .output(savedQuoteOut)
    .mutation(({ ctx, input }) => replaceQuoteLink(ctx, input.id).then(() => getQuote(ctx, input.id))),

  revokeLink: write
    .meta(rest("DELETE", "/admin/quotes/{id}/link", "Revoke a quote's link"))
    .input(byIdInput)
    .output(savedQuoteOut)
    .mutation(({ ctx, input }) => revokeQuoteLink(ctx, input.id).then(() => getQuote(ctx, input.id))),

  document: read
    .meta(printed("GET", "/admin/quotes/{id}/pdf", "A quote"))
    .input(documentInput)
    .output(preparedOut)
    .query(async ({ ctx, input }) => {
      const quote = await findQuote(ctx, input.id);
      return prepareQuote(ctx, quote, tokenFor(ctx, quote), input.language ?? quote.customer?.language ?? ctx.locale);
    }),
});

export const quoteLinksRouter = router({
  get: openProcedure
    .meta(rest("GET", "/quote-links/{token}", "The quote behind a link. Reading it accepts nothing"))
    .input(tokenInput)
    .output(linkedQuoteOut)
    .query(({ ctx, input }) => viewByLink(ctx, input.token)),

  document: openProcedure
    .meta(printed("GET", "/quote-links/{token}/pdf", "The quote behind a link"))
    .input(linkDocumentInput)
    .output(preparedOut)
    .query(({ ctx, input }) => printByLink(ctx, input)),

  accept: openProcedure
    .meta(rest("POST", "/quote-links/{token}/accept", "Accept a quote, which books it once at its prices"))
    .input(acceptByLinkInput)
    .output(linkedQuoteOut)
    .mutation(({ ctx, input }) => acceptByLink(ctx, input)),
});
