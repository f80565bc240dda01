import { View } from "@react-pdf/renderer";
import { directionOf, type Locale } from "@tallyship/i18n/locales";
import { Fragment, type ReactNode } from "react";
import { greatestHeight, sizeForWords } from "../text/extent";
import { BOLD, REGULAR } from "../text/fonts";
import { useArea } from "./area";
import { usePalette } from "./branding";
import { type CellText, type PaintedCell, PaintedCells, paintedCell } from "./painted-cells";
import { Milestone } from "./progress";
import { Cell } from "./row";
import { type Column, layOutTable, type SizedColumn, type TableLayout } from "./table-layout";
import { Text, type TextProps } from "./text";
import { COLOUR, INSET, type Style } from "./theme";

export type { Column };

interface TableProps<Item> {
  locale: Locale;
  columns: Column<Item>[];
  items: Item[];
  /** Smaller type, for many columns. A table that needs it gets it anyway. */
  dense?: boolean;
  /** An item that belongs with the one before it is not ruled off from it. */
  continues?(item: Item): boolean;
}

const MILESTONE_EVERY = 25;
const RULE = { borderBottomWidth: 0.75, borderBottomColor: COLOUR.rule };

/** Its heading is repeated on every page. */
export function Table<Item>({ locale, columns, items, dense, continues }: TableProps<Item>): ReactNode {
  const { fill, onFill, tint } = usePalette();
  const layout = layOutTable(columns, items, useArea().width, dense);
  const line = { locale, layout };
  const hasTotal = columns.some(({ total }) => total);
  const ruleFor = (index: number): Style | undefined => {
    const next = items[index + 1];
    return next && continues?.(next) ? undefined : RULE;
  };
  return (
    <View>
      <View fixed minPresenceAhead={40} wrap={false}>
        <Line
          {...line}
          style={{ backgroundColor: fill }}
          look={{ size: layout.smallSize, colour: onFill, bold: true }}
          content={({ heading }) => [heading]}
        />
      </View>
      {items.map((item, index) => (
        <Fragment key={index}>
          <Line
            {...line}
            style={ruleFor(index)}
            content={({ text, details }) => [text(item), ...(details?.(item) ?? [])]}
          />
          {(index + 1) % MILESTONE_EVERY === 0 && index < items.length - 1 && <Milestone at={index / items.length} />}
        </Fragment>
      ))}
      {hasTotal && (
        <Line {...line} style={{ backgroundColor: tint }} look={{ bold: true }} content={({ total = "" }) => [total]} />
      )}
    </View>
  );
}

interface LineProps<Item> {
  locale: Locale;
  layout: TableLayout<Item>;
  style?: Style;
  look?: Pick<TextProps, "size" | "colour" | "bold">;
  /** A cell's text, and then its small print. */
  content(column: SizedColumn<Item>): string[];
}

/** Stays on one page, unless it could take more than half of one. */
function Line<Item>({ locale, layout, style, look, content }: LineProps<Item>): ReactNode {
  const { tiers, size, smallSize, gap, padding } = layout;
  const { height } = useArea();
  const wrap = tiers.flat().some((column) => greatestHeight(content(column), column.width, size) > height / 2);
  const direction = directionOf(locale);
  const row: Style = {
    flexDirection: direction === "rtl" ? "row-reverse" : "row",
    justifyContent: "flex-end",
    gap,
  };
  const box = { paddingHorizontal: INSET, paddingVertical: padding, ...style };

  function painted(column: SizedColumn<Item>): PaintedCell | undefined {
    const [text = "", ...details] = content(column);
    const texts: CellText[] = [
      { text, size: look?.size ?? size, colour: look?.colour ?? COLOUR.ink, weight: look?.bold ? BOLD : REGULAR },
      ...details.map((text): CellText => ({ text, size: smallSize, colour: COLOUR.muted, weight: REGULAR })),
    ];
    return paintedCell(texts, column.width, direction, Boolean(column.figures) === (direction === "ltr"));
  }

  function typeset(column: SizedColumn<Item>, key: number): ReactNode {
    const [text = "", ...details] = content(column);
    const align = column.figures ? "end" : "start";
    return (
      <Cell key={key} width={column.width}>
        <Text locale={locale} align={align} {...look} size={sizeForWords(text, column.width, look?.size ?? size)}>
          {text}
        </Text>
        {details.map((detail, place) => (
          <Text
            key={place}
            locale={locale}
            align={align}
            size={sizeForWords(detail, column.width, smallSize)}
            colour={COLOUR.muted}
          >
            {detail}
          </Text>
        ))}
      </Cell>
    );
  }

  const cells = tiers.map((tier) => {
    const groups: (PaintedCell[] | SizedColumn<Item>)[] = [];
    for (const column of tier) {
      // A canvas cannot go on over the next page.
      const cell = wrap ? undefined : painted(column);
      const last = groups.at(-1);
      if (cell && Array.isArray(last)) last.push(cell);
      else groups.push(cell ? [cell] : column);
    }
    return groups.map((group, key) =>
      Array.isArray(group) ? <PaintedCells key={key} cells={group} {...{ gap, direction }} /> : typeset(group, key),
    );
  });
  if (cells.length === 1)
    return (
      <View wrap={wrap} style={{ ...box, ...row }}>
        {cells[0]}
      </View>
    );
  return (
    <View wrap={wrap} style={box}>
      {cells.map((tier, index) => (
        <View key={index} style={row}>
          {tier}
        </View>
      ))}
    </View>
  );
}
