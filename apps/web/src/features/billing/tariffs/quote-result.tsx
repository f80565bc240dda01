import { lineTitle } from "@tallyship/api/areas/billing/invoices/wording.rules";
import type { Quote } from "@tallyship/api/areas/billing/tariffs/schemas";
import { describeWorking, type Working } from "@tallyship/api/areas/billing/tariffs/working.schemas";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { Warnings } from "@/components/ui/alert";
import { format } from "@/lib/format";
import { currentLocale } from "@/lib/locale";

interface Row {
  label: string;
  amount: string;
  phrases: string[];
}

/** `asPrinted` gives the lines of a stored quote's PDF. Otherwise it has a booking's fixed rows, even at zero. */
export function QuoteResult({ quote, asPrinted }: { quote: Quote; asPrinted?: boolean }): ReactNode {
  const { currency, tax_rate } = quote;
  const locale = currentLocale();
  const linesOf = (kind: Working["kind"]): Quote["items"] =>
    quote.items.filter(({ working }) => working?.kind === kind);
  const phrasesOf = (line: Quote["items"][number]): string[] => describeWorking(line, currency, locale);
  const together = (kind: Working["kind"], label: string, amount: string): Row => ({
    label,
    amount,
    phrases: linesOf(kind).flatMap(phrasesOf),
  });
  const rowOf = (line: Quote["items"][number]): Row => ({
    label: lineTitle(line, locale),
    amount: line.total_price,
    phrases: phrasesOf(line),
  });
  const oneByOne = (kind: Working["kind"]): Row[] => linesOf(kind).map(rowOf);
  const hasCategories = quote.items.some(({ working }) => working?.kind === "freight" && working.category);
  const rows = asPrinted
    ? quote.items.map(rowOf)
    : [
        ...(hasCategories ? oneByOne("freight") : [together("freight", m.quote_base_shipping(), quote.base_shipping)]),
        ...oneByOne("surcharge"),
        together("insurance", m.charge_insurance(), quote.insurance),
        together("handling", m.charge_handling(), quote.handling),
        together("documentation", m.charge_documentation(), quote.documentation),
      ];

  return (
    <>
      <dl className="space-y-3 tabular-nums *:grid *:grid-cols-[1fr_auto] *:items-baseline *:gap-x-4">
        {[...rows.entries()].map(([place, { label, amount, phrases }]) => (
          <div key={place}>
            <dt className="wrap-anywhere">{label}</dt>
            <dd>{format.money(amount, currency)}</dd>
            {phrases.map((phrase) => (
              <dd key={phrase} className="col-span-2 text-muted text-xs">
                {phrase}
              </dd>
            ))}
          </div>
        ))}
        <div className="border-t pt-3 font-semibold">
          <dt>{m.quote_total()}</dt>
          <dd className="text-xl">{format.money(quote.total, currency)}</dd>
          {tax_rate > 0 && (
            <dd className="col-span-2 font-normal text-muted text-xs">
              {m.quote_before_tax({ percent: format.percent(tax_rate, 4) })}
            </dd>
          )}
        </div>
        <div>
          <dt className="text-muted">{m.quote_days()}</dt>
          <dd>{m.count_days({ count: quote.estimated_delivery_days })}</dd>
        </div>
      </dl>
      <Warnings warnings={quote.warnings} />
    </>
  );
}
