import fc from "fast-check";
import { expect, test } from "vitest";
import { clickToChatUrl } from "../../../lib/links";
import { plainText, templateVariable } from "./text";

const links = [
  { label: "Track", url: "https://cargo.test/track/A1" },
  { label: "Unsubscribe", url: "https://cargo.test/unsubscribe/abc" },
];

test("however long a text is, it fits, keeps its links whole and splits no character", () => {
  const body = fc
    .tuple(fc.string({ unit: fc.constantFrom("a", "ش", "📦", "\n", "\t", "   "), minLength: 1 }), fc.nat(900))
    .map(([part, times]) => `Hello${part.repeat(times)}`);
  const fits = fc.property(body, (body) => {
    const content = { company: "Nour", body, links };
    const [text, variable] = [plainText(content), templateVariable(content)];
    expect(text.length).toBeLessThanOrEqual(1600);
    expect(text.split("\n").slice(-2)).toEqual(links.map(({ label, url }) => `${label}: ${url}`));
    expect(new URL(clickToChatUrl("+12025550110", text)).searchParams.get("text")).toBe(text);
    expect(variable.length).toBeLessThanOrEqual(800);
    expect(variable).not.toMatch(/[\n\t]| {2}|\p{Surrogate}/u);
    expect(variable.endsWith(links[1].url)).toBe(true);
  });
  fc.assert(fits, { seed: 5 });
});

test("a text names its sender once", () => {
  expect(plainText({ company: "Nour", body: "Arrived.", links: [] })).toBe("Nour: Arrived.");
  expect(plainText({ company: "Nour", body: "Nour has your box.", links: [] })).toBe("Nour has your box.");
});
