import type { Database } from "@tallyship/db/database";
import type { RequestContext } from "../context";
import { refusal } from "../errors/errors";
import { type Tenant, tenantOut } from "../tenancy/schemas";
import { idRow, ownerRows } from "../transactions/query";
import { findRepeatably, type Repeatable } from "./repeatable";

const LIVING = "SELECT * FROM (SELECT * FROM tenants WHERE deleted_at IS NULL) tenants";

async function firstTenant(database: Database, clause: string, values: unknown[] = []): Promise<Tenant | undefined> {
  const [tenant] = await ownerRows(database, tenantOut, `${LIVING} ${clause} LIMIT 1`, values);
  return tenant;
}

const asStored = (slug: string): string => slug.trim().toLowerCase();

export function findTenantBySlug(database: Database, slug: string): Promise<Tenant | undefined> {
  return firstTenant(database, "WHERE slug = $1", [asStored(slug)]);
}

/** For a job, whose tenant was there when it was queued. */
export async function findTenantById(database: Database, id: string): Promise<Tenant> {
  const tenant = await firstTenant(database, "WHERE id = $1", [id]);
  if (!tenant) throw refusal("tenant_not_found");
  return tenant;
}

/** By header, then host, then the oldest tenant. An unknown slug never falls back to another tenant. */
export async function findTenantRepeatably({
  services: { database, baseHost },
  tenantSlug,
  host = "",
}: RequestContext): Promise<{ tenant: Tenant } & Repeatable> {
  const subdomain = host.endsWith(`.${baseHost}`) ? host.slice(0, -baseHost.length - 1) : undefined;
  const slug = tenantSlug || subdomain;
  const sql = slug
    ? `${LIVING} WHERE slug = $1`
    : `(${LIVING} WHERE domain = $1) UNION ALL (${LIVING} ORDER BY created_at, id LIMIT 1) LIMIT 1`;
  const found = await findRepeatably(database, tenantOut, sql, [slug ? asStored(slug) : host]);
  if (!found) throw refusal("tenant_not_found");
  const { unchanged, ...tenant } = found;
  return { tenant, unchanged };
}

export async function findTenant(request: RequestContext): Promise<Tenant> {
  return (await findTenantRepeatably(request)).tenant;
}

export async function hasRealTenant(database: Database): Promise<boolean> {
  return (await firstTenant(database, "WHERE NOT is_demo")) !== undefined;
}

const TOKEN_OWNERS = {
  access_link: "SELECT tenant_id FROM access_links WHERE token_hash = $1",
  quote: "SELECT tenant_id FROM quotes WHERE token_hash = $1",
  password_reset: "SELECT tenant_id FROM password_resets WHERE id = $1",
};
export type LinkKind = keyof typeof TOKEN_OWNERS;

export function findTenantOfLink(database: Database, kind: LinkKind, tokenHash: string): Promise<Tenant | undefined> {
  return firstTenant(database, `WHERE id IN (${TOKEN_OWNERS[kind]})`, [tokenHash]);
}

export async function listTenantIds(database: Database): Promise<string[]> {
  return (await ownerRows(database, idRow, "SELECT id FROM tenants")).map(({ id }) => id);
}
