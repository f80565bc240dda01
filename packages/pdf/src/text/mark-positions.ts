import type { Font } from "@react-pdf/renderer";
import { ownDirection } from "./bidi";

// React-PDF 4.9 turns a glyph's offset into points and then scales it by the font size over 1,000 once more, so vowel
// signs and tone marks miss their letters. The offsets are enlarged beforehand by as much. A font learns the size of the
// text only through its features, so the size travels as one.

export type Face = NonNullable<ReturnType<typeof Font.getFont>["data"]>;
type Layout = (text: string, features?: Record<string, boolean>, ...rest: unknown[]) => ReturnType<Face["layout"]>;

const SIZE_FEATURE = "size=";

/** For the style of a text that is set in such fonts. */
export function sizeAsFeature(size: number): { fontFeatureSettings: never[] } {
  return { fontFeatureSettings: [`${SIZE_FEATURE}${size}` as never] };
}

const corrected = new WeakSet<Face>();

export function correctMarkPositions(face: Face): void {
  if (corrected.has(face)) return;
  corrected.add(face);
  const layout = face.layout.bind(face) as Layout;
  const withOffsets: Layout = (text, features = {}, ...rest) => {
    const run = layout(text, undefined, ...rest);
    const size = Number(
      Object.keys(features)
        .find((tag) => tag.startsWith(SIZE_FEATURE))
        ?.slice(SIZE_FEATURE.length),
    );
    if (!size) return run;
    // Right-to-left text is shaped left to right and then reversed, which puts a mark before its letter.
    const isReversed = ownDirection(text) === "rtl";
    let letterWidth = 0;
    for (const position of run.positions) {
      if (position.xAdvance !== 0) letterWidth = position.xAdvance;
      else if (isReversed && position.xOffset !== 0) position.xOffset += letterWidth;
      position.xOffset *= 1000 / size;
      position.yOffset *= 1000 / size;
    }
    return run;
  };
  Object.assign(face, { layout: withOffsets });
}
