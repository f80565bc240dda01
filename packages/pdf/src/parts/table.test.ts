import { LOCALES } from "@tallyship/i18n/locales";
import { expect, test } from "vitest";
import { invoiceLine, invoiceProps } from "#tests/pdf";
import { pageImage } from "#tests/pdf-image";
import { render } from "../render";
import { leftToRight } from "../text/bidi";
import { plainLine } from "../text/plain-line";

const PLAIN = ["AVA Tea, office files", "12, rue de l'Été", "1\u202f250,5", leftToRight("+237 670")];
const SIGNED = ["-10.00", "12 - 14"];
const OTHERS = ["(3) a  b", "أجهزة 12", "配件 3"];

/** A space at its end changes nothing that is printed, but has a text typeset. */
const spaced = (text) => `${text} `;

test("only text that needs no cleaning, second font or reordering is painted", () => {
  const all = [...PLAIN, ...SIGNED, ...OTHERS];
  expect(all.filter((text) => plainLine(text, "ltr"))).toEqual([...PLAIN, ...SIGNED]);
  expect(all.filter((text) => plainLine(text, "rtl"))).toEqual(PLAIN);
  expect(all.filter((text) => plainLine(spaced(text), "ltr"))).toEqual([]);
});

test.each(LOCALES)("in %s, painted cells look just as typeset ones do", async (locale) => {
  const texts = [...PLAIN, ...SIGNED, ...OTHERS, "Long words ".repeat(20).trim()];
  async function pixels(written) {
    const lines = texts.map((text, index) => ({
      ...invoiceLine(written(text)),
      details: index % 2 ? [written(text)] : [],
      quantity: written(texts[2 + (index % 4)]),
    }));
    const bytes = await render({ document: "invoice", props: invoiceProps({ locale, lines }) });
    return (await pageImage(bytes, { dpi: 72 })).data;
  }
  const [painted, typeset] = [await pixels(String), await pixels(spaced)];
  // Coordinates that differ in their last decimal can shade the edge of a glyph a little.
  expect(painted.filter((byte, index) => Math.abs(byte - typeset[index]) > 16).length).toBe(0);
});
