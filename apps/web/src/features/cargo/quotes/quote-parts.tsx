import type { OfferedQuote } from "@tallyship/api/areas/cargo/quotes/output.schemas";
import {
  itemName,
  priceConditions,
  QUOTE_STATUS_LABELS,
  type QuoteStatus,
} from "@tallyship/api/areas/cargo/quotes/rules";
import { hasVolume, measureItem } from "@tallyship/api/lib/freight/measures";
import { m } from "@tallyship/i18n/messages";
import { Ban, CalendarX, CircleCheck, Hourglass, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { TextField } from "@/components/form/field";
import { FieldRow } from "@/components/form/form";
import { RouteName } from "@/components/journey";
import { Badge, type Look } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { QuoteResult } from "@/features/billing/tariffs/quote-result";
import { format } from "@/lib/format";
import { currentLocale } from "@/lib/locale";

// What the team's page and the link's page both show.

const LOOKS: Record<QuoteStatus, Look> = {
  open: { tone: "blue", icon: Hourglass },
  won: { tone: "success", icon: CircleCheck },
  expired: { tone: "warning", icon: CalendarX },
  withdrawn: { tone: "neutral", icon: Undo2 },
  cancelled: { tone: "neutral", icon: Ban },
};

export function QuoteBadge({ status }: { status: QuoteStatus }): ReactNode {
  return <Badge {...LOOKS[status]}>{QUOTE_STATUS_LABELS[status]()}</Badge>;
}

function measuresOf(item: OfferedQuote["items"][number], type: OfferedQuote["type"]): string {
  const { quantity, weight_kg } = item;
  return [
    (quantity > 1 || type === "cars") && m.count_pieces({ count: quantity }),
    hasVolume(item) && format.volume(measureItem({ ...item, weight_kg: 0 }).volume_cbm.toNumber()),
    weight_kg && format.weight(weight_kg),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function OfferCard({ quote }: { quote: OfferedQuote }): ReactNode {
  const locale = currentLocale();
  return (
    <Card>
      <p className="font-semibold text-lg">
        <RouteName {...quote} />
      </p>
      <ul className="space-y-2 border-b pb-4">
        {quote.items.map((item, line) => (
          <li key={line} className="flex flex-wrap justify-between gap-x-4">
            <span className="min-w-0">
              <bdi className="font-medium">{itemName(item, quote.type, locale)}</bdi>{" "}
              {item.description && item.category_name && <bdi className="text-muted">{item.category_name}</bdi>}
            </span>
            <span className="text-muted tabular-nums">{measuresOf(item, quote.type)}</span>
          </li>
        ))}
      </ul>
      <QuoteResult asPrinted quote={{ ...quote, items: quote.lines }} />
      <p className="text-[13px] text-muted">{priceConditions(quote, locale).join(" ")}</p>
    </Card>
  );
}

/** `isOwn`: the prospect is typing, so the browser may fill it in. */
export function AcceptorFields({ isOwn }: { isOwn?: boolean }): ReactNode {
  return (
    <FieldRow>
      <TextField name="contact.name" label={m.label_name()} autoComplete={isOwn ? "name" : "off"} />
      <TextField
        name="contact.phone"
        label={m.label_phone()}
        hint={m.customer_phone_hint()}
        type="tel"
        dir="ltr"
        autoComplete={isOwn ? "tel" : "off"}
      />
    </FieldRow>
  );
}
