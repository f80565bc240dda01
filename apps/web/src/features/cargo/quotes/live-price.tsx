import { previewQuoteInput } from "@tallyship/api/areas/cargo/quotes/input.schemas";
import { m } from "@tallyship/i18n/messages";
import { skipToken } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useFormContext } from "react-hook-form";
import { Loaded } from "@/components/loaded";
import { Alert } from "@/components/ui/alert";
import { QuoteResult } from "@/features/billing/tariffs/quote-result";
import { describeFailure } from "@/lib/api-error";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { useDebounced } from "@/lib/use-debounced";
import { type Lane, type QuoteValues, requestOf } from "./values";

/** The price of what is typed so far. With `quote_id`, as a correction of that quote. */
export function LivePrice({ basis, quote_id }: { basis: Lane["basis"]; quote_id?: string }): ReactNode {
  const { contact, valid_until, items, ...cargo } = requestOf(useFormContext<QuoteValues>().watch());
  // A description does not change the price, so typing one sends no new request.
  const typed = { ...cargo, quote_id, items: items.map(({ description, ...item }) => item) };
  const isMeasured = basis === "piece" || items.every((item) => item.volume_cbm || item.weight_kg || item.length_cm);
  const isComplete = isMeasured && previewQuoteInput.safeParse(typed).success;
  const question: typeof typed | null = JSON.parse(useDebounced(JSON.stringify(isComplete ? typed : null)));
  const query = trpc.savedQuotes.preview.useQuery(question ?? skipToken, ALWAYS_FRESH);

  if (!question) return <p className="text-muted">{m.quotes_price_waiting()}</p>;
  const failure = query.error && describeFailure(query.error);
  if (failure && [400, 409].includes(failure.status)) return <Alert tone="warning">{failure.error}</Alert>;
  return (
    <Loaded query={query} lines={3}>
      {(quote) => <QuoteResult asPrinted quote={quote} />}
    </Loaded>
  );
}
