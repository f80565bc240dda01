import { reads } from "@tallyship/db/reads";
import type { RequestContext, TenantContext } from "../../../platform/context";
import type { PreparedDocument } from "../../../platform/documents/prepared-document";
import { chargeStranger } from "../../../platform/procedures/stranger-quota";
import { limitRate } from "../../../platform/procedures/throttle";
import { tenantOfLink } from "../../../platform/sessions/link-tokens";
import { hashToken } from "../../../platform/sessions/secrets";
import { inTenant } from "../../../platform/transactions/transaction";
import { limitVisitorBookings } from "../bookings/book-shipment";
import { refusal } from "../errors";
import { assertRepeated, bookQuote } from "./accept-quote";
import type { AcceptByLinkInput, LinkDocumentInput } from "./input.schemas";
import type { LinkedQuoteView } from "./output.schemas";
import { prepareQuote } from "./quote-document";
import { CLOSED_NOTICES, isForProspect } from "./rules";
import { type QuoteRow, quotePresenter, quoteView } from "./view";

const DOCUMENTS_AN_HOUR = 60;
const REPEATS_AN_HOUR = 20;
const READ_ONLY = { readOnly: true };

async function openLink(ctx: TenantContext, token: string): Promise<QuoteRow> {
  const [quote] = await ctx.read(quoteView(ctx).where("token_hash", "=", hashToken(token)));
  if (!quote) throw refusal("link_not_found");
  if (!quote.sealed_token) throw refusal("link_revoked");
  // An archived customer cannot book, and the link must not say why.
  return quote.status === "open" && quote.customer?.archived_at ? { ...quote, status: "withdrawn" } : quote;
}

async function present(ctx: TenantContext, quote: QuoteRow): Promise<LinkedQuoteView> {
  const { booking, status } = quote;
  const isAwaited = status === "won" && booking?.status === "booked";
  const offered = (await quotePresenter(ctx, [quote]))(quote);
  return {
    ...offered,
    warnings: offered.warnings.filter(isForProspect),
    name: quote.customer?.name ?? quote.contact_name,
    booking: booking && { ...booking, answer: isAwaited ? (booking.confirmed_at ? "confirmed" : "pending") : null },
    tenant_slug: ctx.tenant.slug,
  };
}

export async function viewByLink(request: RequestContext, token: string): Promise<LinkedQuoteView> {
  const tenant = await tenantOfLink(request, "quote", token);
  return inTenant(request.services, tenant, READ_ONLY, async (ctx) => present(ctx, await openLink(ctx, token)));
}

/** Rate-limited, since a link may be shared widely and each PDF takes a worker's time. */
export async function printByLink(
  request: RequestContext,
  { token, language }: LinkDocumentInput,
): Promise<PreparedDocument> {
  const { services, locale } = request;
  const tenant = await tenantOfLink(request, "quote", token);
  await limitRate(services, { [`quote-pdf:${tenant.id}:${hashToken(token)}`]: DOCUMENTS_AN_HOUR });
  return inTenant(services, tenant, READ_ONLY, async (ctx) => {
    const quote = await openLink(ctx, token);
    return prepareQuote(ctx, quote, token, language ?? quote.customer?.language ?? locale);
  });
}

/** However often it is called, it makes one booking. */
export async function acceptByLink(
  request: RequestContext,
  { token, version, contact }: AcceptByLinkInput,
): Promise<LinkedQuoteView> {
  const { services, locale } = request;
  const tenant = await tenantOfLink(request, "quote", token);
  // A retry is answered even after the limit on bookings is reached. Its own limit stops guesses at the phone number.
  const seen = await viewByLink(request, token);
  if (seen.status !== "won") await limitVisitorBookings({ ...request, tenant });
  else if (contact) await limitRate(services, { [`quote-repeat:${tenant.id}:${hashToken(token)}`]: REPEATS_AN_HOUR });
  else return seen;

  return inTenant(services, tenant, {}, async (ctx) => {
    await ctx.read(reads.selectFrom("quotes").select("id").where("token_hash", "=", hashToken(token)).forNoKeyUpdate());
    const quote = await openLink(ctx, token);
    if (quote.status === "won") {
      await assertRepeated(ctx, quote, { contact });
      return present(ctx, quote);
    }
    const notice = CLOSED_NOTICES[quote.status];
    if (notice) throw refusal.saying("quote_not_open", notice());
    if (quote.version !== version) throw refusal("quote_changed");

    const customer_id = await bookQuote(ctx, quote, { contact, source: "public", locale });
    if (!quote.customer_id) await chargeStranger(ctx, customer_id, { input: { contact } });
    return present(ctx, await openLink(ctx, token));
  });
}
