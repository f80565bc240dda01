import { allOf, type Condition, reads } from "@tallyship/db/reads";
import { sql } from "kysely";
import { toDateColumn } from "../../../lib/calendar";
import { can } from "../../../platform/access/role.rules";
import type { RequestContext, TenantContext, UserContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { foundBySearch } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { linkForCaller } from "../../../platform/sessions/link-tokens";
import { lockThen } from "../../../platform/transactions/locks";
import { type Quote, tariffOffer } from "../../billing";
import { refusal } from "../errors";
import type { ListQuotesInput } from "./input.schemas";
import type { ListedQuoteView, SavedQuoteView } from "./output.schemas";
import { teamWarnings } from "./price-quote";
import { quotePath } from "./rules";
import { itemsOf, type QuoteRow, quotePresenter, quoteView, statusToday } from "./view";

export async function findQuote(ctx: TenantContext, id: string): Promise<QuoteRow> {
  const [quote] = await ctx.read(quoteView(ctx).where("id", "=", id));
  if (!quote) throw refusal("quote_not_found");
  return quote;
}

export function lockQuote(ctx: TenantContext, id: string): Promise<QuoteRow> {
  return lockThen(ctx, "quotes", [id], () => findQuote(ctx, id));
}

/** The link can make a booking, so a viewer is not given it. */
export function tokenFor(ctx: UserContext, { sealed_token }: QuoteRow): string | null {
  return (sealed_token && can(ctx.user.role, "shipments:write") && ctx.unseal(sealed_token)) || null;
}

export async function getQuote(ctx: UserContext & Pick<RequestContext, "origin">, id: string): Promise<SavedQuoteView> {
  const quote = await findQuote(ctx, id);
  const token = tokenFor(ctx, quote);
  const view = (await quotePresenter(ctx, [quote]))(quote);
  const priced = { items: itemsOf(quote), terms: tariffOffer.parse(quote.terms), price: quote.price as Quote };
  const warnings = [...view.warnings, ...teamWarnings(priced, quote.type)];
  return { ...view, warnings, token, url: token && linkForCaller(ctx, quotePath(token)) };
}

/** Made for this customer, or booked by them. */
export function isQuoteOf(customer_id: string): Condition {
  const booked = reads
    .selectFrom("bookings")
    .innerJoin("shipments", "shipments.id", "bookings.shipment_id")
    .select("quote_id")
    .where("shipments.customer_id", "=", customer_id)
    .where("quote_id", "is not", null);
  return sql`(quotes.customer_id = ${customer_id} OR quotes.id = ANY(ARRAY${booked}))`;
}

export async function listQuotes(
  ctx: UserContext,
  input: ListQuotesInput,
): Promise<Page & { quotes: ListedQuoteView[] }> {
  const { status, customer_id } = input;
  const filters = allOf([
    // Open quotes are few among years of others, and this finds them by an index.
    status === "open" && sql`valid_until >= ${toDateColumn(ctx.companyToday)}`,
    status && sql`${statusToday(ctx)} = ${status}`,
    customer_id && isQuoteOf(customer_id),
    await foundBySearch(ctx, "quotes", input.search),
  ]);
  const { rows, page } = await readPage(ctx, input, quoteView(ctx).where(filters));
  return { ...page, quotes: rows.map(await quotePresenter(ctx, rows)) };
}
