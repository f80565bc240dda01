// What an invoice and a credit note have in common.
import { View } from "@react-pdf/renderer";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { useArea } from "../../parts/area";
import { QrCode } from "../../parts/barcode";
import type { Fact } from "../../parts/facts";
import { Cell, Row } from "../../parts/row";
import { type Column, Table } from "../../parts/table";
import { Text } from "../../parts/text";
import { COLOUR } from "../../parts/theme";
import { type Total, Totals } from "../../parts/totals";
import type { Charges, InvoiceBalance, InvoiceLine } from "../../props/billing";
import { isolate, leftToRight } from "../../text/bidi";

const QR_SIZE = 74;

/** With more rows, the totals may need a second page, and a side-by-side row cannot break across pages. */
const MOST_SUMS_BESIDE_CODES = 10;

export function referencesOf({ locale, customerCode, containerNumber, trackingNumbers }: Charges): Fact[] {
  return [
    [m.pdf_customer_code({}, { locale }), customerCode && leftToRight(customerCode)],
    [m.pdf_container({}, { locale }), containerNumber && leftToRight(containerNumber)],
    [m.pdf_tracking_number({}, { locale }), trackingNumbers?.map(leftToRight).join("\n")],
  ];
}

export function ChargeLines({ locale, taxes, lines }: Pick<Charges, "locale" | "taxes" | "lines">): ReactNode {
  const { narrow } = useArea();
  const tax: Column<InvoiceLine> = { heading: m.pdf_tax({}, { locale }), text: (line) => line.taxRate, figures: true };
  const workings: Column<InvoiceLine>[] = [
    { heading: m.pdf_quantity({}, { locale }), text: (line) => line.quantity, figures: true },
    { heading: m.pdf_unit_price({}, { locale }), text: (line) => line.unitPrice, figures: true },
    ...(taxes.length > 0 ? [tax] : []),
  ];
  // With wide margins these columns would leave the description no room, so they are printed under it.
  const inWords = (line: InvoiceLine): string =>
    workings.map(({ heading, text }) => `${heading}\u00a0${isolate(text(line))}`).join(" · ");
  const columns: Column<InvoiceLine>[] = [
    {
      heading: m.pdf_description({}, { locale }),
      text: (line) => line.description,
      details: (line) => (narrow ? [inWords(line), ...line.details] : line.details),
    },
    ...(narrow ? [] : workings),
    { heading: m.pdf_amount({}, { locale }), text: (line) => line.amount, figures: true },
  ];
  return <Table locale={locale} columns={columns} items={lines} />;
}

export function chargeTotals({ locale, subtotal, discount, taxes }: Charges): Total[] {
  return [
    { label: m.pdf_subtotal({}, { locale }), amount: subtotal },
    { label: m.pdf_discount({}, { locale }), amount: discount },
    ...taxes.map(({ rate, base, amount }) => ({
      label: m.pdf_tax_on({ rate: leftToRight(rate), base: isolate(base) }, { locale }),
      amount,
    })),
  ];
}

export function balanceTotals(locale: Locale, { paid, credited, due }: InvoiceBalance, kind: Total["kind"]): Total[] {
  return [
    { label: m.pdf_paid({}, { locale }), amount: paid },
    { label: m.pdf_credited({}, { locale }), amount: credited },
    { label: m.pdf_amount_due({}, { locale }), amount: due, kind },
  ];
}

/** The totals, with the QR codes in the space beside them. */
export function TrackedTotals(props: Pick<Charges, "locale" | "tracking"> & { totals: Total[] }): ReactNode {
  const { locale, tracking = [], totals } = props;
  const { narrow } = useArea();
  const sums = <Totals locale={locale} totals={totals} />;
  if (tracking.length === 0) return sums;

  const caption = { locale, size: 7, colour: COLOUR.muted, align: "center" } as const;
  const codes = (
    <Row locale={locale} style={{ flexWrap: "wrap", gap: 4, marginTop: 8 }}>
      {tracking.map(({ url, number }) => (
        <Cell key={url} width={QR_SIZE}>
          <QrCode value={url} size={QR_SIZE} />
          <Text {...caption}>{m.pdf_scan_to_track({}, { locale })}</Text>
          <Text {...caption}>{number && leftToRight(number)}</Text>
        </Cell>
      ))}
    </Row>
  );
  if (narrow || totals.length > MOST_SUMS_BESIDE_CODES)
    return (
      <>
        {sums}
        {codes}
      </>
    );
  return (
    <Row locale={locale}>
      <Cell>{codes}</Cell>
      <View>{sums}</View>
    </Row>
  );
}
