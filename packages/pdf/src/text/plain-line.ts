import type { Direction } from "./bidi";
import { LATIN } from "./pair-shaping";

const IN_ONE_ISOLATE = /^\u2066([^\u2069]*)\u2069$/;
const UNEVEN_SPACES = /^\s|\s$| {2}/;
const LETTER = /\p{Letter}/u;
/** Unicode's rules keep one figure in its order in either direction. */
const FIGURE = /^\d+(?:[.,\u00a0]\d+)*$/;

/** The text to draw, if it needs no cleaning, no second font and no reordering in a document of this direction. */
export function plainLine(typed: string, direction: Direction): string | undefined {
  const isolated = IN_ONE_ISOLATE.exec(typed)?.[1];
  const text = (isolated ?? typed).replaceAll("\u202f", "\u00a0");
  if (!LATIN.test(text) || UNEVEN_SPACES.test(text)) return undefined;
  return direction === "ltr" || isolated || LETTER.test(text) || FIGURE.test(text) ? text : undefined;
}
