import { quoteInput } from "@tallyship/api/areas/cargo/quotes/schemas";
import { m } from "@tallyship/i18n/messages";
import { skipToken, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useFormContext } from "react-hook-form";
import { Loaded } from "@/components/loaded";
import { Alert } from "@/components/ui/alert";
import { QuoteResult } from "@/features/billing/tariffs/quote-result";
import { describeFailure } from "@/lib/api-error";
import { cn } from "@/lib/cn";
import { format } from "@/lib/format";
import { currentLocale } from "@/lib/locale";
import { ALWAYS_FRESH, type RouterInputs, trpcClient } from "@/lib/trpc";
import { useDebounced } from "@/lib/use-debounced";
import { type BookingValues, portsOf } from "./values";

type Question = RouterInputs["quotes"]["get"];

/** Only the fields that affect the price, so that typing a description sends no new request. */
function questionFrom({ journey, type, insured, items }: BookingValues): Question | null {
  const figures = items.map(
    ({ quantity, weight_kg, value, length_cm, width_cm, height_cm, volume_cbm, category_id }) => {
      return { description: "-", quantity, weight_kg, value, length_cm, width_cm, height_cm, volume_cbm, category_id };
    },
  );
  const question = { ...portsOf(journey), type, insured, items: figures };
  return quoteInput.safeParse(question).success ? question : null;
}

interface LiveQuoteProps {
  /** The customer whose own tariff applies. */
  customer_id?: string | null;
  /** On a phone, the total alone. */
  brief?: boolean;
}

export function LiveQuote({ customer_id, brief }: LiveQuoteProps): ReactNode {
  const typed = JSON.stringify(questionFrom(useFormContext<BookingValues>().watch()));
  const asked = useDebounced(typed);
  const question: Question | null = JSON.parse(asked);
  const { get, forCustomer } = trpcClient.quotes;
  const query = useQuery({
    ...ALWAYS_FRESH,
    queryKey: ["live-quote", asked, customer_id, currentLocale()],
    queryFn: question
      ? () => (customer_id ? forCustomer.query({ ...question, id: customer_id }) : get.query(question))
      : skipToken,
  });

  if (!question) return <p className="text-muted">{m.booking_quote_waiting()}</p>;
  if (query.error && ["no_tariff", "exchange_rate_missing"].includes(describeFailure(query.error).code ?? ""))
    return <Alert tone="warning">{m.warning_booking_unpriced()}</Alert>;
  return (
    <Loaded query={query} lines={2}>
      {(quote) => (
        <>
          {brief && (
            <p className="mb-0 flex items-baseline justify-between font-semibold lg:hidden">
              {m.quote_total()}
              <span className="text-xl tabular-nums">{format.money(quote.total, quote.currency)}</span>
            </p>
          )}
          <div className={cn("space-y-4", brief && "max-lg:hidden")}>
            <QuoteResult quote={quote} />
          </div>
        </>
      )}
    </Loaded>
  );
}
