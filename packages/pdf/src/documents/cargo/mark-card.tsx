import { Document, Page, View } from "@react-pdf/renderer";
import type { ReactNode } from "react";
import { Code128, QrCode } from "../../parts/barcode";
import { usePalette } from "../../parts/branding";
import { Logo } from "../../parts/logo";
import { Text } from "../../parts/text";
import { COLOUR, MM } from "../../parts/theme";
import type { MarkCardProps } from "../../props/cargo";
import { leftToRight } from "../../text/bidi";
import { FittedText } from "./fitted-text";

// It is also sent as an image, so it uses only what drawing.ts draws: fills, text, barcodes and the logo.

const PAGE_WIDTH = 105 * MM;
const MARGIN = 18;
const WIDTH = PAGE_WIDTH - 2 * MARGIN;

/** Code 128 holds only ASCII, and more than this would make its bars too thin. */
const FITS_BARS = /^[ -~]{1,20}$/;

/** One page, as tall as its text needs. */
export function MarkCard(card: MarkCardProps): ReactNode {
  const { locale, issuerName, shippingMark, caption, instruction, warehouse, place, translation } = card;
  const palette = usePalette();
  return (
    <Document title={shippingMark} author={issuerName} creator="Tallyship" producer="Tallyship">
      <Page size={{ width: PAGE_WIDTH }} wrap={false}>
        <View style={{ height: 8, backgroundColor: palette.fill }} />
        <View style={{ paddingHorizontal: MARGIN, paddingVertical: 12, gap: 4 }}>
          <Logo locale={locale} width={120} height={32} />
          <Text locale={locale} size={12} bold colour={palette.text}>
            {issuerName}
          </Text>
          {place && (
            <Text locale={place.locale} size={11} bold>
              {place.text}
            </Text>
          )}
        </View>
        <View style={{ paddingHorizontal: MARGIN }}>
          <Text locale={locale} size={11} align="center" colour={COLOUR.muted}>
            {caption}
          </Text>
          <FittedText locale="en" width={WIDTH} height={66} largest={42} align="center" bold>
            {leftToRight(shippingMark)}
          </FittedText>
          <View style={{ alignItems: "center", gap: 4, paddingBottom: 14 }}>
            <QrCode value={shippingMark} size={104} />
            {FITS_BARS.test(shippingMark) && <Code128 value={shippingMark} width={WIDTH} height={34} />}
          </View>
        </View>
        <View style={{ paddingHorizontal: MARGIN, paddingVertical: 10, gap: 3, backgroundColor: palette.tint }}>
          <Text locale={locale} size={13} align="center" bold>
            {instruction}
          </Text>
          {translation && (
            <Text locale={translation.locale} align="center" colour={COLOUR.muted}>
              {translation.text}
            </Text>
          )}
        </View>
        {warehouse && <Warehouse locale={locale} {...warehouse} />}
      </Page>
    </Document>
  );
}

type WarehouseProps = Pick<MarkCardProps, "locale"> & NonNullable<MarkCardProps["warehouse"]>;

function Warehouse({ locale, name, facts, notes }: WarehouseProps): ReactNode {
  return (
    <View style={{ paddingHorizontal: MARGIN, paddingTop: 12, paddingBottom: MARGIN, gap: 7 }}>
      <Text locale={locale} size={13} bold>
        {name}
      </Text>
      {facts.map(([caption, text]) => (
        <View key={caption}>
          <Text locale={locale} colour={COLOUR.muted}>
            {caption}
          </Text>
          <Text locale={locale} size={12}>
            {text}
          </Text>
        </View>
      ))}
      <Text locale={locale} size={10}>
        {notes}
      </Text>
    </View>
  );
}
