import type { Tariff } from "@tallyship/api/areas/billing/tariffs/schemas";
import { createQuoteInput } from "@tallyship/api/areas/cargo/quotes/input.schemas";
import type { SavedQuote } from "@tallyship/api/areas/cargo/quotes/output.schemas";
import { text } from "@tallyship/api/platform/schemas/fields";
import { m } from "@tallyship/i18n/messages";
import type { z } from "zod";

type Request = z.input<typeof createQuoteInput>;
type Ports = Pick<Request, "origin_port" | "destination_port">;

export const quoteFormSchema = createQuoteInput
  .omit({ origin_port: true, destination_port: true })
  .extend({ journey: text(11, m.invalid_route_required) });
export type QuoteValues = z.input<typeof quoteFormSchema>;

/** A route and type of cargo that can be quoted, and what its tariff charges by. */
export type Lane = Pick<Tariff, keyof Ports | "origin" | "destination" | "shipment_type" | "basis">;

export const BLANK_LINE = { quantity: "1" } satisfies QuoteValues["items"][number];

export const journeyOf = ({ origin_port, destination_port }: Ports): string => `${origin_port}-${destination_port}`;

export function requestOf({ journey, contact, ...values }: QuoteValues): Request {
  const [origin_port = "", destination_port = ""] = journey.split("-");
  return { ...values, origin_port, destination_port, contact: values.customer_id ? null : contact };
}

export function valuesOf(quote: SavedQuote): QuoteValues {
  const { type, insured, customer_id, contact, valid_until } = quote;
  const items = quote.items.map(({ category_name, ...item }) => item);
  return { journey: journeyOf(quote), type, insured, items, customer_id, contact: contact ?? {}, valid_until };
}
