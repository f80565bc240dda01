import { Canvas, type CanvasProps } from "@react-pdf/renderer";
import type { ReactNode } from "react";
import type { Direction } from "../text/bidi";
import { mainFace, type Weight } from "../text/fonts";
import { plainLine } from "../text/plain-line";
import { Cell } from "./row";

// React-PDF styles and lays out each node three times, and breaks each text into lines. Most of a table's cells need
// none of that, so neighbouring ones are painted on one canvas, just where a `Text` would have put them.

/** A cell's text, or a line of its small print. */
export interface CellText {
  text: string;
  size: number;
  colour: string;
  weight: Weight;
}

export interface PaintedCell {
  width: number;
  height: number;
  /** `left` and `baseline` are from the cell's top left corner. */
  lines: (CellText & { left: number; baseline: number })[];
}

/** Nothing, unless each text is plain and fits on one line. */
export function paintedCell(
  texts: CellText[],
  width: number,
  direction: Direction,
  alignsRight: boolean,
): PaintedCell | undefined {
  const cell: PaintedCell = { width, height: 0, lines: [] };
  for (const { text: typed, size, colour, weight } of texts) {
    if (!typed) continue;
    const text = plainLine(typed, direction);
    if (!text) return undefined;
    const face = mainFace(weight);
    const scale = size / face.unitsPerEm;
    const spare = width - face.layout(text).advanceWidth * scale;
    if (spare < 0) return undefined;
    const baseline = cell.height + face.ascent * scale;
    cell.lines.push({ text, size, colour, weight, left: alignsRight ? spare : 0, baseline });
    cell.height += (face.ascent - face.descent + face.lineGap) * scale;
  }
  return cell;
}

/** With `features`, PDFKit shapes a line whole, and so kerns across its spaces. */
const AS_ONE_LINE = { lineBreak: false, baseline: "alphabetic", features: [] };

interface PaintedCellsProps {
  /** In reading order. */
  cells: PaintedCell[];
  gap: number;
  direction: Direction;
}

export function PaintedCells({ cells, gap, direction }: PaintedCellsProps): ReactNode {
  const width = cells.reduce((sum, cell) => sum + gap + cell.width, -gap);
  const height = Math.max(...cells.map((cell) => cell.height));
  if (height === 0) return <Cell width={width} />;
  const paint: CanvasProps["paint"] = (painter) => {
    let start = 0;
    for (const cell of cells) {
      const edge = direction === "ltr" ? start : width - start - cell.width;
      for (const { text, size, colour, weight, left, baseline } of cell.lines) {
        painter.save().font(mainFace(weight), size).fillColor(colour);
        painter.text(text, edge + left, baseline, AS_ONE_LINE).restore();
      }
      start += cell.width + gap;
    }
    return null;
  };
  return <Canvas paint={paint} style={{ width, height, flexShrink: 0 }} />;
}
