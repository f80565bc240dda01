import type { Face } from "./mark-positions";

// fontkit runs every rule of a font over every glyph. But Latin text in the main font is nearly always its characters'
// own glyphs, kerned in pairs. So fontkit shapes each pair once, and text is assembled from those.

type Run = ReturnType<Face["layout"]>;
type Layout = (text: string, features?: object, script?: string, ...rest: unknown[]) => Run;

/** Printable ASCII and the accented letters of Latin-1. The pairs of these are few enough to keep. */
export const LATIN = /^[ -~\u00a0À-ÖØ-öø-ÿ]+$/;
const LETTER = /\p{Letter}/u;

/** A character's glyph, and how far the pen moves before the next one. */
interface Step {
  glyph: Run["glyphs"][number];
  advance: number;
}

/** Gives the steps of a text, or nothing if it needs more than kerning, as a ligature does. */
function stepper(face: Face, layout: Layout, script: string): (text: string) => Step[] | undefined {
  const known = new Map<number, Step | null>();

  function firstStepOf(pair: string): Step | null {
    const { glyphs, positions } = layout(pair, undefined, script);
    const isPlain =
      glyphs.length === pair.length &&
      glyphs.every(({ id }, index) => id === face.glyphForCodePoint(pair.charCodeAt(index)).id) &&
      positions.every(({ xOffset, yOffset, yAdvance }) => !xOffset && !yOffset && !yAdvance) &&
      positions[1]?.xAdvance === glyphs[1]?.advanceWidth;
    return isPlain && glyphs[0] && positions[0] ? { glyph: glyphs[0], advance: positions[0].xAdvance } : null;
  }

  return (text) => {
    const steps: Step[] = [];
    for (let index = 0; index < text.length; index++) {
      const key = text.charCodeAt(index) * 256 + (text.charCodeAt(index + 1) || 0);
      if (!known.has(key)) known.set(key, firstStepOf(text.slice(index, index + 2)));
      const step = known.get(key);
      if (!step) return undefined;
      steps.push(step);
    }
    return steps;
  };
}

const patched = new WeakSet<Face>();

/** Only for a font whose rules for Latin text look at no more than two characters. A test checks the main font. */
export function shapeByPairs(face: Face): void {
  if (patched.has(face)) return;
  patched.add(face);
  const layout = face.layout.bind(face) as Layout;
  const [ofWords, ofFigures] = [stepper(face, layout, "latn"), stepper(face, layout, "zzzz")];
  const byPairs: Layout = (text, ...rest) => {
    const steps = LATIN.test(text) && (LETTER.test(text) ? ofWords : ofFigures)(text);
    if (!steps) return layout(text, ...rest);
    // Callers change the positions, so each gets its own.
    return {
      glyphs: steps.map(({ glyph }) => glyph),
      positions: steps.map(({ advance }) => ({ xAdvance: advance, yAdvance: 0, xOffset: 0, yOffset: 0 })),
      get advanceWidth() {
        return this.positions.reduce((width, { xAdvance }) => width + xAdvance, 0);
      },
    } as Run;
  };
  Object.assign(face, { layout: byPairs });
}
