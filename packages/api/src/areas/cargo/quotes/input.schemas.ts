import { z } from "zod";
import { printOptions } from "../../../platform/documents/schemas";
import { calendarDate, email, id, optional, phone, version } from "../../../platform/schemas/fields";
import { listInput } from "../../../platform/schemas/lists";
import { personName, tokenInput } from "../../identity/browser";
import { contactInput } from "../bookings/schemas";
import { checkItem, itemInput, listOfItems } from "../shipments/input.schemas";
import { DEFAULT_VALID_DAYS, QUOTE_STATUSES } from "./rules";
import { quoteInput } from "./schemas";

const { id: _, description, quantity, weight_kg, ...itemFields } = itemInput.shape;

/** A prospect seldom knows more than the volume, so a line needs only what its tariff charges by. */
const quoteItemInput = z
  .object({
    ...itemFields,
    description: optional(description),
    quantity: quantity.default(1),
    weight_kg: optional(weight_kg),
  })
  .superRefine(checkItem);
export type QuoteItem = z.output<typeof quoteItemInput>;

const pricedFields = quoteInput.extend({
  items: listOfItems(quoteItemInput),
  customer_id: optional(id()).meta({ description: "Whose own rates apply" }),
});

export const previewQuoteInput = pricedFields.extend({
  quote_id: optional(id()).meta({ description: "Prices it as a correction of that quote" }),
});
export type PreviewQuoteInput = z.output<typeof previewQuoteInput>;

export const createQuoteInput = pricedFields.extend({
  contact: z
    .object({ name: optional(personName), phone: optional(phone), email: optional(email) })
    .nullish()
    .meta({ description: "A prospect, who is kept only on the quote. Ignored with `customer_id`" }),
  valid_until: optional(calendarDate()).meta({
    description: `Its last day, on the company's calendar: ${DEFAULT_VALID_DAYS} days from today by default`,
  }),
});
export type CreateQuoteInput = z.output<typeof createQuoteInput>;

// A default would overwrite a field that was not sent.
export const updateQuoteInput = createQuoteInput
  .extend({ type: quoteInput.shape.type.unwrap(), insured: quoteInput.shape.insured.unwrap() })
  .partial()
  .extend({ id: id(), version });
export type UpdateQuoteInput = z.output<typeof updateQuoteInput>;

export const quoteActionInput = z.object({ id: id(), version });
export type QuoteActionInput = z.output<typeof quoteActionInput>;

const acceptingContact = contactInput.nullish().meta({ description: "Needed if the quote has `needs_contact`" });

export const acceptQuoteInput = quoteActionInput.extend({
  customer_id: optional(id()).meta({ description: "Books a prospect's quote for this customer" }),
  contact: acceptingContact,
});
export type AcceptQuoteInput = z.output<typeof acceptQuoteInput>;

export const acceptByLinkInput = tokenInput.extend({
  version: version.unwrap().meta({ description: "Of the quote as it was shown. A later one is refused" }),
  contact: acceptingContact,
});
export type AcceptByLinkInput = z.output<typeof acceptByLinkInput>;

export const linkDocumentInput = tokenInput.extend({ language: printOptions.shape.language });
export type LinkDocumentInput = z.output<typeof linkDocumentInput>;

export const listQuotesInput = listInput(["created_at", "valid_until", "quote_number"], "desc").extend({
  status: optional(z.enum(QUOTE_STATUSES)),
  customer_id: optional(id()).meta({ description: "Made for this customer, or booked by them" }),
});
export type ListQuotesInput = z.output<typeof listQuotesInput>;
