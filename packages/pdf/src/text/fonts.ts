import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Font } from "@react-pdf/renderer";
import FONTS from "./font-list.json" with { type: "json" };
import { correctMarkPositions, type Face } from "./mark-positions";
import { shapeByPairs } from "./pair-shaping";

export const REGULAR = 400;
export const BOLD = 600;
export type Weight = typeof REGULAR | typeof BOLD;

// Noto's Arabic faces, Amiri and Tajawal are shaped wrongly by React-PDF.
const MAIN = "IBMPlexSansArabic";
const EXTENDED = "NotoSans";
/** Chinese and Japanese, and many symbols. */
const HAN = "NotoSansSC";

/** The build sets it to the folder, beside the bundle, that it copies the fonts to. */
declare const BUNDLED_FONTS: string | undefined;

function pathOf(file: string): string {
  if (typeof BUNDLED_FONTS === "string") return fileURLToPath(new URL(BUNDLED_FONTS + file, import.meta.url));
  return createRequire(import.meta.url).resolve(`@expo-google-fonts/${file}`);
}

for (const { package: name, family, bold } of FONTS) {
  const register = (fontWeight: Weight, style: string): void =>
    Font.register({ family, fontWeight, src: pathOf(`${name}/${style}/${family}_${style}.ttf`) });
  register(REGULAR, "400Regular");
  if (bold) register(BOLD, "600SemiBold");
}

const SCRIPT_FONTS = FONTS.flatMap(({ script, family }) =>
  script ? { family, letters: new RegExp(`\\p{Script=${script}}`, "u") } : [],
);

const faceOf = (fontFamily: string, fontWeight: Weight = REGULAR) => Font.getFont({ fontFamily, fontWeight }).data;

function loadedFace(family: string, weight: Weight): Face {
  const face = faceOf(family, weight);
  if (!face) throw new Error("The fonts are not loaded");
  return face;
}

export const mainFace = (weight: Weight): Face => loadedFace(MAIN, weight);

function covers(family: string, character: string): boolean {
  return faceOf(family)?.hasGlyphForCodePoint(character.codePointAt(0) ?? 0) ?? false;
}

const inUsualFonts = (character: string): boolean => covers(MAIN, character) || covers(EXTENDED, character);

/** The fonts, besides the usual two, that some text needs. One per script, and the Chinese one for whatever is left. */
function furtherFamilies(text: string): string[] {
  const ofScripts = SCRIPT_FONTS.filter(({ letters }) => letters.test(text));
  const isLeft = (character: string): boolean =>
    !inUsualFonts(character) && !ofScripts.some(({ letters }) => letters.test(character));
  return [...ofScripts.map(({ family }) => family), ...([...new Set(text)].some(isLeft) ? [HAN] : [])];
}

async function load(fontFamily: string): Promise<void> {
  for (const fontWeight of [REGULAR, BOLD] as const) {
    await Font.load({ fontFamily, fontWeight });
    const adjust = fontFamily === MAIN ? shapeByPairs : correctMarkPositions;
    adjust(loadedFace(fontFamily, fontWeight));
  }
}

/** Call it before any other function here. Some fonts are 10 MB, so each is read only for text that needs it. */
export async function loadFontsFor(text: string): Promise<void> {
  await Promise.all([MAIN, EXTENDED].map(load));
  await Promise.all(furtherFamilies([...new Set(text)].join("")).map(load));
}

export function hasGlyphs(text: string): boolean {
  const rare = [...text].filter((character) => !inUsualFonts(character));
  if (rare.length === 0) return true;
  const families = furtherFamilies(text);
  return rare.every((character) => families.some((family) => covers(family, character)));
}

/** The font fallback order. A name such as Nguyễn is set wholly in the font that has all its letters. */
export function familiesFor(text: string): string[] {
  const missing = [...text].filter((character) => !covers(MAIN, character));
  if (missing.length === 0) return [MAIN];
  const further = furtherFamilies(text);
  if (missing.some((character) => /\p{Script=Latin}/u.test(character))) return [EXTENDED, MAIN, ...further];
  // A script's own font comes first, or the joiners inside its words would be set apart from them.
  const ofScripts = further.filter((family) => family !== HAN);
  return [...ofScripts, MAIN, EXTENDED, ...further.slice(ofScripts.length)];
}

/** The width in points of a figure or a label on one line. */
export function widthOf(text: string, fontSize: number, weight: Weight = REGULAR): number {
  const visible = text.replace(/\p{Format}/gu, "");
  const families = familiesFor(visible);
  const runs = new Map<string, string>(families.length === 1 ? [[MAIN, visible]] : []);
  for (const character of families.length === 1 ? "" : visible) {
    const family = families.find((each) => covers(each, character)) ?? MAIN;
    runs.set(family, (runs.get(family) ?? "") + character);
  }
  return [...runs].reduce((width, [family, run]) => {
    const face = loadedFace(family, weight);
    return width + (face.layout(run).advanceWidth * fontSize) / face.unitsPerEm;
  }, 0);
}
