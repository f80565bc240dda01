import { formatMoney, formatNumber } from "@tallyship/i18n/format";
import { LOCALES, type Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { formatMinor } from "../../../lib/money";
import { chargeName, describeWorking, type FreightWorking } from "../tariffs/working.schemas";
import type { InvoiceLine } from "./output.schemas";
import { lineNet } from "./totals.rules";

/**
 * Bidirectional text isolation, which keeps a name or a code from reordering the words around it on a page or in a PDF.
 */
export interface Isolation {
  isolate(text: string): string;
  leftToRight(text: string): string;
}

/** A charge's default name is translated. A description that someone typed in its place is not. */
export function lineTitle({ description, working }: InvoiceLine, locale: Locale): string {
  const isOwnName = working && LOCALES.some((each) => chargeName(working, each) === description);
  return isOwnName ? chargeName(working, locale) : description;
}

/** The text under a line's title: how it was calculated, then the cargo that it bills. */
export function lineDetails(
  line: Pick<InvoiceLine, "working" | "quantity" | "unit_price"> & { dimensions?: string | null },
  currency: string,
  locale: Locale,
  isolation: Isolation,
): string[] {
  const money = (amount: string): string => formatMoney(locale, amount, currency);
  const charges = line.working?.kind === "difference" ? line.working.charges : [];
  const allowed = line.working?.kind === "difference" && line.working.allowed;
  const cargo = line.working?.kind === "freight" ? line.working.cargo : [];
  return [
    ...describeWorking(line, currency, locale),
    ...cargo.map((each) => describeCargo(each, locale, isolation)),
    ...charges.flatMap((charge) =>
      charge.working.kind === "freight"
        ? [chargeName(charge.working, locale), ...lineDetails(charge, currency, locale, isolation)]
        : `${chargeName(charge.working, locale)} · ${money(formatMinor(lineNet(charge, currency), currency))}`,
    ),
    ...(allowed ? [m.working_allowed({ amount: money(`-${allowed}`) }, { locale })] : []),
    ...(line.dimensions && cargo.length === 0 ? [line.dimensions] : []),
  ];
}

/** "TS-JEA-7K2M9Q · 12 × Cartons · 60 × 40 × 45 cm · 300 kg" */
function describeCargo(
  cargo: FreightWorking["cargo"][number],
  locale: Locale,
  { isolate, leftToRight }: Isolation,
): string {
  const number = (value: number): string => formatNumber(locale, value);
  const sides = [cargo.length_cm, cargo.width_cm, cargo.height_cm];
  // Each line break inside the description would start a paragraph, and end its isolation.
  const description = isolate(cargo.description.replace(/\s+/g, " "));
  return [
    cargo.tracking_number && leftToRight(cargo.tracking_number),
    `${number(cargo.piece_count)} × ${description}`,
    sides.every((side) => side !== null) &&
      m.pdf_centimetres({ sides: sides.map(number).join("\u00a0×\u00a0") }, { locale }),
    cargo.volume_cbm && m.working_unit_cbm({ units: formatNumber(locale, cargo.volume_cbm, 4) }, { locale }),
    cargo.weight_kg > 0 && m.pdf_kilograms({ weight: number(cargo.weight_kg) }, { locale }),
  ]
    .filter(Boolean)
    .join(" · ");
}
