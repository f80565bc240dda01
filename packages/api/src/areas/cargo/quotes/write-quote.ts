import type { Prisma } from "@tallyship/db/client";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { addDays, type CalendarDate, toDateColumn } from "../../../lib/calendar";
import { changed } from "../../../lib/changes";
import { roundToMinor } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import { searchText } from "../../../lib/search-text";
import { assertVersion, NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type TenantContext, type UserContext } from "../../../platform/context";
import type { Deleted } from "../../../platform/schemas/outputs";
import { hashToken, newToken } from "../../../platform/sessions/secrets";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { nextDocumentNumber } from "../../../platform/transactions/document-numbers";
import { journeySearchText, nameEnds, readPhone } from "../../company";
import { refusal } from "../errors";
import type { CreateQuoteInput, QuoteActionInput, UpdateQuoteInput } from "./input.schemas";
import { type PricedQuote, priceQuote } from "./price-quote";
import { lockQuote } from "./queries";
import { DEFAULT_VALID_DAYS, MAX_VALID_DAYS, QUOTE_STATUS_LABELS } from "./rules";
import { type ContactColumns, itemsOf, type QuoteRow } from "./view";

type Searched = ContactColumns & Pick<QuoteRow, "quote_number" | "origin_port" | "destination_port" | "items">;

const PRICED_BY = ["origin_port", "destination_port", "type", "insured", "items", "customer_id"] as const;

export async function contactColumns(
  ctx: TenantContext,
  contact: CreateQuoteInput["contact"],
): Promise<ContactColumns> {
  return {
    contact_name: contact?.name ?? null,
    contact_phone: await readPhone(ctx, contact?.phone ?? null, "contact.phone"),
    contact_email: contact?.email ?? null,
  };
}

function priceColumns({ items, terms, price }: PricedQuote) {
  const { currency } = price;
  return { items, terms, price: price as Prisma.InputJsonObject, currency, total: roundToMinor(price.total, currency) };
}

function lastDay(ctx: TenantContext, sent: CalendarDate | null | undefined): Date {
  const day = sent ?? addDays(ctx.companyToday, DEFAULT_VALID_DAYS);
  if (day < ctx.companyToday || day > addDays(ctx.companyToday, MAX_VALID_DAYS))
    throw invalidFields({ valid_until: m.invalid_quote_last_day({ days: MAX_VALID_DAYS }) });
  return toDateColumn(day);
}

function newLink(ctx: TenantContext): { token_hash: string; sealed_token: string } {
  const token = newToken();
  return { token_hash: hashToken(token), sealed_token: ctx.seal(token) };
}

async function quoteSearchText(ctx: TenantContext, quote: Searched): Promise<string> {
  return searchText(
    quote.quote_number,
    quote.contact_name,
    quote.contact_phone,
    quote.contact_email,
    journeySearchText(await nameEnds(ctx, quote)),
    ...itemsOf(quote).flatMap((item) => [item.description, item.category_name]),
  );
}

export function assertOpen({ status, quote_number }: QuoteRow): void {
  if (status !== "open") throw refusal("quote_not_open", { quote_number, status: QUOTE_STATUS_LABELS[status]() });
}

export async function saveQuote(
  ctx: TenantContext,
  quote: QuoteRow,
  data: Prisma.QuoteUncheckedUpdateInput,
): Promise<void> {
  const search_text = await quoteSearchText(ctx, changed(quote, data) as Searched);
  await ctx.db.quote.update({ where: keyOf(ctx, quote.id), data: { ...data, search_text, ...NEXT_VERSION } });
}

export async function createQuote(ctx: UserContext, input: CreateQuoteInput, locale: Locale): Promise<string> {
  const { contact, valid_until, ...fields } = input;
  const data = {
    ...fields,
    ...priceColumns(await priceQuote(ctx, fields, locale)),
    ...(await contactColumns(ctx, fields.customer_id ? null : contact)),
    ...newLink(ctx),
    valid_until: lastDay(ctx, valid_until),
    quote_number: await nextDocumentNumber(ctx, "QT"),
    created_at: ctx.now,
  };
  const search_text = await quoteSearchText(ctx, data);
  return (await ctx.db.quote.create({ data: { ...data, search_text }, select: { id: true } })).id;
}

export async function updateQuote(ctx: UserContext, input: UpdateQuoteInput, locale: Locale): Promise<void> {
  const { id, version, contact, valid_until, ...fields } = input;
  const quote = await lockQuote(ctx, id);
  assertOpen(quote);
  assertVersion(quote, version);
  const next = changed({ ...quote, items: itemsOf(quote) }, fields);
  const isRepriced = PRICED_BY.some((field) => fields[field] !== undefined);
  const prospect = next.customer_id ? null : contact;
  await saveQuote(ctx, quote, {
    ...fields,
    ...(isRepriced && priceColumns(await priceQuote(ctx, next, locale, quote))),
    ...(prospect !== undefined && (await contactColumns(ctx, prospect))),
    valid_until: valid_until === undefined ? undefined : lastDay(ctx, valid_until),
  });
}

export async function withdrawQuote(ctx: UserContext, { id, version }: QuoteActionInput): Promise<void> {
  const quote = await lockQuote(ctx, id);
  if (quote.status === "withdrawn") return;
  assertOpen(quote);
  assertVersion(quote, version);
  await saveQuote(ctx, quote, { withdrawn_at: ctx.now });
}

/** Undoes a withdrawal, or parts the quote from its cancelled booking. Its prices and last day stay as they were. */
export async function reopenQuote(ctx: UserContext, { id, version }: QuoteActionInput): Promise<void> {
  const quote = await lockQuote(ctx, id);
  if (quote.status === "won") throw refusal("quote_booked", quote);
  if (quote.status === "open") return;
  if (quote.valid_until < toDateColumn(ctx.companyToday)) assertOpen({ ...quote, status: "expired" });
  assertVersion(quote, version);
  const data = { quote_id: null, quote_number: null };
  await seeingAllBranches(ctx, () => ctx.db.booking.updateMany({ where: { quote_id: id }, data }));
  await saveQuote(ctx, quote, { withdrawn_at: null });
}

/** The earlier link stops working. */
export async function replaceQuoteLink(ctx: UserContext, id: string): Promise<void> {
  await saveQuote(ctx, await lockQuote(ctx, id), newLink(ctx));
}

export async function revokeQuoteLink(ctx: UserContext, id: string): Promise<void> {
  await saveQuote(ctx, await lockQuote(ctx, id), { sealed_token: null });
}

export async function deleteQuote(ctx: UserContext, id: string): Promise<Deleted> {
  const quote = await lockQuote(ctx, id);
  if (quote.status === "won" || quote.status === "cancelled") throw refusal("quote_booked", quote);
  await ctx.db.quote.delete({ where: keyOf(ctx, id) });
  return { id, archived: false };
}
