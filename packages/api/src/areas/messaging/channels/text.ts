import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";

/** Twilio refuses a longer `Body`. */
const MAX_TEXT_LENGTH = 1600;
/** Leaves room for the template's fixed text in WhatsApp's 1,024 characters. */
const MAX_VARIABLE_LENGTH = 800;

export interface Link {
  label: string;
  url: string;
}

export interface TextContent {
  company: string;
  body: string;
  links: Link[];
}

/** A text message has no letterhead, so its body names the company. */
export function plainText({ company, body, links }: TextContent): string {
  return fitted(body.includes(company) ? body : `${company}: ${body}`, links, "\n", MAX_TEXT_LENGTH);
}

/** The value of the WhatsApp template's only variable, which may contain no line break or repeated spaces. */
export function templateVariable({ body, links }: TextContent): string {
  return fitted(body.replace(/\s+/g, " ").trim(), links, " ", MAX_VARIABLE_LENGTH);
}

/** The template that a company submits for approval. WhatsApp requires fixed text on both sides of a variable. */
export function whatsappTemplate(company: string, locale: Locale): string {
  return [m.text_template_opening({ company }, { locale }), "{{1}}", m.text_template_closing({}, { locale })].join(
    "\n\n",
  );
}

/** Truncates the text but never the links. */
function fitted(words: string, links: Link[], separator: string, max: number): string {
  const ending = links.map(({ label, url }) => `${separator}${label}: ${url}`).join("");
  const room = Math.max(max - ending.length, 1);
  if (words.length <= room) return words + ending;
  return `${words.slice(0, room - 1).replace(/\p{Surrogate}$/u, "")}…${ending}`;
}
