import { pageUrl } from "../../lib/links";
import { findTenantOfLink, type LinkKind } from "../as-owner/tenants";
import type { RequestContext, TenantContext } from "../context";
import { refusal } from "../errors/errors";
import { limitRate } from "../procedures/throttle";
import type { Tenant } from "../tenancy/schemas";
import { hashToken } from "./secrets";

const MAX_MISSES = 30;

/**
 * The company that a link's token belongs to, whatever the request names. Only misses are limited: a token cannot be
 * guessed, and a mobile network puts thousands of honest visitors behind one address.
 */
export async function tenantOfLink(
  { services, clientAddress }: RequestContext,
  kind: LinkKind,
  token: string,
): Promise<Tenant> {
  const tenant = await findTenantOfLink(services.database, kind, hashToken(token));
  if (tenant) return tenant;
  await limitRate(services, { [`link-miss:${clientAddress}`]: MAX_MISSES }, 15);
  throw refusal(kind === "password_reset" ? "reset_link_spent" : "link_not_found");
}

/** Without a public address, the link is at the origin that the caller used. It must then never be stored or sent. */
export function linkForCaller(ctx: TenantContext & Pick<RequestContext, "origin">, path: `/${string}`): string {
  const { origin = "", tenant } = ctx;
  return ctx.link(path) ?? (URL.canParse(origin) ? pageUrl(origin, tenant.slug, path) : path);
}
