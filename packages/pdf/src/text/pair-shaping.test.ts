import fc from "fast-check";
import { expect, test } from "vitest";
import { BOLD, loadFontsFor, mainFace, REGULAR } from "./fonts";
import { LATIN } from "./pair-shaping";

const CHARACTERS = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code)).filter((each) =>
  LATIN.test(each),
);

const textsOf = (characters) => fc.string({ unit: fc.constantFrom(...characters), minLength: 1, maxLength: 12 });

const outline = ({ glyphs, positions, advanceWidth }) =>
  JSON.stringify([glyphs.map(({ id, codePoints }) => [id, codePoints]), positions, advanceWidth]);

test.each([REGULAR, BOLD])("text of weight %i is shaped in pairs just as it is whole", async (weight) => {
  await loadFontsFor("");
  const face = mainFace(weight);
  const whole = Object.getPrototypeOf(face).layout.bind(face);
  const texts = fc.oneof(textsOf(CHARACTERS), textsOf("0123456789.,/-+%: "), textsOf("filjtAVTWYoé1/.' "));
  for (const text of ["office", "AVA Tea", "1/2", ...fc.sample(texts, { seed: 1, numRuns: 1500 })])
    expect(outline(face.layout(text)), text).toBe(outline(whole(text)));
});
