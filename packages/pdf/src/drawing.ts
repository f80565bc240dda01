// Draws a page that React-PDF has laid out as SVG, with each glyph as its outline, so that it needs no fonts. It draws
// only backgrounds, text, images and barcodes. The layout's shape is React-PDF's own, whose version is exact.

interface Run {
  attributes: { color?: string; fontSize: number; font?: { unitsPerEm: number }[] };
  glyphs?: { path: { toSVG(): string } }[];
  positions?: { xAdvance: number; xOffset: number; yOffset: number }[];
}

interface Line {
  box: { x: number; y: number };
  ascent?: number;
  runs: Run[];
}

export interface LaidOut {
  type: string;
  box?: Record<"left" | "top" | "width" | "height", number>;
  style?: { backgroundColor?: string };
  props?: { d?: string; fill?: string; src?: string };
  lines?: Line[];
  alignOffset?: number;
  children?: LaidOut[];
}

function lineOf({ box, ascent = 0, runs }: Line): string {
  let pen = box.x;
  const outlines = runs.flatMap(({ attributes: { color, fontSize, font }, glyphs = [], positions = [] }) => {
    const scale = fontSize / (font?.[0]?.unitsPerEm ?? 1000);
    return positions.map(({ xAdvance, xOffset, yOffset }, index) => {
      const [x, y] = [pen + (xOffset * fontSize) / 1000, box.y + ascent - (yOffset * fontSize) / 1000];
      pen += xAdvance;
      const outline = glyphs[index]?.path.toSVG() ?? "";
      return `<path fill="${color}" transform="matrix(${scale} 0 0 ${-scale} ${x} ${y})" d="${outline}"/>`;
    });
  });
  return outlines.join("");
}

function shapesOf({ type, box, style, props, lines = [], alignOffset = 0, children = [] }: LaidOut): string {
  if (type === "PATH") return `<path fill="${props?.fill}" shape-rendering="crispEdges" d="${props?.d}"/>`;
  if (!box) return "";
  const size = `width="${box.width}" height="${box.height}"`;
  const shapes = [
    style?.backgroundColor ? `<rect ${size} fill="${style.backgroundColor}"/>` : "",
    type === "IMAGE" ? `<image ${size} href="${props?.src}"/>` : "",
    ...(type === "TEXT" ? lines.map(lineOf) : children.map(shapesOf)),
  ];
  return `<g transform="translate(${box.left - alignOffset} ${box.top - (lines[0]?.box.y ?? 0)})">${shapes.join("")}</g>`;
}

export function drawFirstPage({ children: [page] = [] }: LaidOut): Uint8Array {
  if (!page?.box) throw new Error("The document has no page");
  const size = `width="${page.box.width}" height="${page.box.height}"`;
  return new TextEncoder().encode(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${shapesOf(page)}</svg>`);
}
