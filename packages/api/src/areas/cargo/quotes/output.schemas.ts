import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import { pageOut } from "../../../platform/schemas/lists";
import {
  choiceOut,
  dateOut,
  idOut,
  instantOut,
  numberOut,
  recordOut,
  volumeOut,
  weightOut,
} from "../../../platform/schemas/outputs";
import { quoteOut, TARIFF_BASES } from "../../billing/browser";
import { journeyOut } from "../../company/browser";
import { customerSummaryOut } from "../../customers/browser";
import { BOOKING_STATUSES } from "../bookings/rules";
import { QUOTE_STATUSES } from "./rules";

const words = z.string().nullish();
const side = numberOut(2).nullish();

const quoteItemOut = z.object({
  description: words,
  category_id: idOut.nullish(),
  category_name: words,
  quantity: z.int(),
  weight_kg: weightOut.nullish(),
  volume_cbm: volumeOut.nullish(),
  length_cm: side,
  width_cm: side,
  height_cm: side,
  value: words,
  hs_code: words,
  vin: words,
  make: words,
  model: words,
  year: z.int().nullish(),
  this_side_up: z.boolean().optional(),
  do_not_stack: z.boolean().optional(),
});

const { items: lines, ...figures } = quoteOut.shape;

/** What was offered, which anyone with the link may read. */
export const offeredQuoteOut = z.object({
  quote_number: z.string(),
  version: z.int(),
  created_at: instantOut,
  status: choiceOut(QUOTE_STATUSES),
  valid_until: dateOut,
  ...journeyOut,
  type: choiceOut(SHIPMENT_TYPES),
  insured: z.boolean(),
  items: z.array(quoteItemOut).meta({ description: "The cargo, as it was entered" }),
  ...figures,
  lines,
  basis: z.enum(TARIFF_BASES).meta({ description: "What its tariff charges by" }),
  max_kg_per_cbm: z
    .number()
    .nullable()
    .meta({ description: "For cargo quoted without a weight: above this, it is charged by weight" }),
  needs_contact: z.boolean().meta({ description: "Accepting it takes a name, and a phone or an email" }),
});
export type OfferedQuote = z.output<typeof offeredQuoteOut>;

export const linkedQuoteOut = offeredQuoteOut
  .extend({
    name: z.string().nullable().meta({ description: "Whom it is for" }),
    booking: z.object({ tracking_number: z.string(), answer: z.enum(BOOKING_STATUSES).nullable() }).nullable(),
    tenant_slug: z.string(),
  })
  .meta({ id: "LinkedQuote" });
export type LinkedQuote = z.output<typeof linkedQuoteOut>;
export type LinkedQuoteView = z.input<typeof linkedQuoteOut>;

const listedQuoteOut = offeredQuoteOut.extend({
  ...recordOut,
  customer_id: idOut.nullable(),
  customer: customerSummaryOut.nullable(),
  contact: z.object({ name: words, phone: words, email: words }).nullable(),
  booking: z
    .object({
      id: idOut.meta({ description: "The shipment's" }),
      tracking_number: z.string(),
      customer: customerSummaryOut,
    })
    .nullable(),
});
export type ListedQuote = z.output<typeof listedQuoteOut>;
export type ListedQuoteView = z.input<typeof listedQuoteOut>;

export const quoteListOut = pageOut.extend({ quotes: z.array(listedQuoteOut) });

export const savedQuoteOut = listedQuoteOut
  .extend({
    url: z.string().nullable().meta({ description: "Null once revoked, and for a viewer. A replay omits it" }),
    token: z.string().nullable(),
  })
  .meta({ id: "SavedQuote" });
export type SavedQuote = z.output<typeof savedQuoteOut>;
export type SavedQuoteView = z.input<typeof savedQuoteOut>;
