import { LOCALES } from "@tallyship/i18n/locales";
import { expect, test, vi } from "vitest";
import { invoiceLine, invoiceProps } from "#tests/pdf";
import { pageImage } from "#tests/pdf-image";
import { render } from "../render";
import { leftToRight } from "../text/bidi";
import { paintedCell } from "./painted-cells";

vi.mock("./painted-cells", { spy: true });

const TEXTS = [
  "AVA Tea, office files",
  "12, rue de l'Été",
  "-10.00",
  "1\u202f250,5",
  "12 - 14",
  "(3) a  b",
  "أجهزة 12",
  "配件 3",
];

test.each(LOCALES)("in %s, painted cells look just as typeset ones do", async (locale) => {
  const lines = [...TEXTS, leftToRight("+237 670"), "Long words ".repeat(20)].map((text, index) => ({
    ...invoiceLine(text),
    details: TEXTS.slice(index, index + 1),
    quantity: TEXTS[2 + (index % 3)],
  }));
  const print = async () => {
    const bytes = await render({ document: "invoice", props: invoiceProps({ locale, lines }) });
    return (await pageImage(bytes, { dpi: 72 })).data;
  };
  vi.mocked(paintedCell).mockReset();
  const painted = await print();
  expect(vi.mocked(paintedCell).mock.results.filter(({ value }) => value).length).toBeGreaterThan(30);
  vi.mocked(paintedCell).mockReturnValue(undefined);
  const typeset = await print();
  expect(painted.filter((byte, index) => byte !== typeset[index]).length).toBe(0);
});
