import { View } from "@react-pdf/renderer";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { usePalette } from "../../parts/branding";
import { Letterhead } from "../../parts/letterhead";
import { Note } from "../../parts/note";
import { Sheet } from "../../parts/sheet";
import { type Column, Table } from "../../parts/table";
import { Text } from "../../parts/text";
import { COLOUR, SIZE } from "../../parts/theme";
import type { PriceListLine, PriceListProps } from "../../props/billing";
import { isolate } from "../../text/bidi";

/** A tariff of up to this many lines stays on one page. */
const MOST_LINES_KEPT_TOGETHER = 12;

export function PriceList({ locale, issuer, month, date, tariffs, notes }: PriceListProps): ReactNode {
  const palette = usePalette();
  const title = m.price_list({}, { locale });
  const columns: Column<PriceListLine>[] = [
    { heading: m.label_description({}, { locale }), text: ({ name }) => name },
    { heading: m.price_list_applies({}, { locale }), text: ({ condition }) => condition },
    { heading: m.price_list_price({}, { locale }), text: ({ price }) => price, figures: true },
  ];
  return (
    <Sheet locale={locale} title={`${title} · ${month}`} issuerName={issuer.name}>
      <Letterhead locale={locale} issuer={issuer} title={title} number={null} />
      <View style={{ marginTop: 12 }}>
        <Text locale={locale} size={SIZE.name} bold>
          {month}
        </Text>
        <Text locale={locale} size={SIZE.small} colour={COLOUR.muted}>
          {m.price_list_as_of({ date: isolate(date) }, { locale })}
        </Text>
      </View>
      {tariffs.map(({ title, subtitle, lines }, index) => (
        <View key={index} wrap={lines.length > MOST_LINES_KEPT_TOGETHER} style={{ marginTop: 14 }}>
          <View wrap={false} minPresenceAhead={60} style={{ marginBottom: 4 }}>
            <Text locale={locale} size={SIZE.lead} colour={palette.text} bold>
              {title}
            </Text>
            <Text locale={locale} colour={COLOUR.muted}>
              {subtitle}
            </Text>
          </View>
          <Table locale={locale} columns={columns} items={lines} />
        </View>
      ))}
      <Note locale={locale} heading={m.label_notes({}, { locale })} small>
        {notes.join("\n")}
      </Note>
    </Sheet>
  );
}
