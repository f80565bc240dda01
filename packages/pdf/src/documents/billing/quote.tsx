import { Link, View } from "@react-pdf/renderer";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { QrCode } from "../../parts/barcode";
import { Beside } from "../../parts/beside";
import { Caution } from "../../parts/caution";
import { type Fact, Facts } from "../../parts/facts";
import { Letterhead } from "../../parts/letterhead";
import { Note } from "../../parts/note";
import { PartyBlock } from "../../parts/party";
import { Cell, Row } from "../../parts/row";
import { Sheet } from "../../parts/sheet";
import { Text } from "../../parts/text";
import { Totals } from "../../parts/totals";
import type { QuoteProps } from "../../props/billing";
import { leftToRight } from "../../text/bidi";
import { ChargeLines } from "./charges";

const QR_SIZE = 92;

export function Quote(quote: QuoteProps): ReactNode {
  const { locale, number, issuer, name, acceptUrl, trackingNumber } = quote;
  const options = { locale };
  const title = m.quote_result({}, options);
  const facts: Fact[] = [
    [m.pdf_issue_date({}, options), quote.issueDate],
    [m.quotes_valid_until({}, options), quote.validUntil],
    [m.quotes_transit({}, options), quote.transit],
    [m.pdf_tracking_number({}, options), trackingNumber && leftToRight(trackingNumber)],
  ];
  return (
    <Sheet locale={locale} title={`${title} ${number}`} issuerName={issuer.name}>
      <Letterhead locale={locale} issuer={issuer} title={title} number={number} />
      <Caution locale={locale}>{quote.caution}</Caution>
      <Beside locale={locale} width={220}>
        <View>
          {name && <PartyBlock locale={locale} heading={m.quotes_for({}, options)} party={{ name }} />}
          <Row locale={locale} style={{ gap: 12, marginTop: name ? 0 : -10 }}>
            <Cell>
              <Note locale={locale} heading={m.label_origin_port({}, options)}>
                {quote.origin}
              </Note>
            </Cell>
            <Cell>
              <Note locale={locale} heading={m.label_destination_port({}, options)}>
                {quote.destination}
              </Note>
            </Cell>
          </Row>
        </View>
        <Facts locale={locale} facts={facts} />
      </Beside>
      <ChargeLines {...quote} />
      <Totals locale={locale} totals={[{ label: m.pdf_total({}, options), amount: quote.total, kind: "result" }]} />
      <Note locale={locale} heading={m.pdf_notes({}, options)}>
        {quote.notes}
      </Note>
      {acceptUrl && (
        <View wrap={false}>
          <Row locale={locale} style={{ gap: 8, marginTop: 12, alignItems: "center" }}>
            <Cell width={QR_SIZE}>
              <Link src={acceptUrl}>
                <View>
                  <QrCode value={acceptUrl} size={QR_SIZE} />
                </View>
              </Link>
            </Cell>
            <Cell>
              <Text locale={locale} bold>
                {m.quotes_scan_to_accept({}, options)}
              </Text>
            </Cell>
          </Row>
        </View>
      )}
      <Note small locale={locale} heading={m.pdf_conditions({}, options)}>
        {quote.conditions}
      </Note>
    </Sheet>
  );
}
