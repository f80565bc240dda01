import type { TenantScope } from "@tallyship/db/tenant-scope";
import type { TenantTransaction } from "@tallyship/db/with-tenant";
import { dayIn } from "../../lib/calendar";
import { pageUrl } from "../../lib/links";
import type { Actor, Services, TenantContext, UserContext } from "../context";
import { isDeadlock } from "../errors/database-errors";
import type { DomainEvent } from "../jobs/events";
import type { PublishedEvent } from "../jobs/jobs";
import { sealerFor } from "../sessions/sealing";
import type { Tenant } from "../tenancy/schemas";
import { batchesOf } from "./batches";

const MAX_ATTEMPTS = 4;

/** Runs `work` in a transaction of one tenant. It starts again after a deadlock, so it must have no outside effects. */
export async function inTenant<T>(
  services: Services,
  tenant: Tenant,
  scope: Omit<TenantScope, "tenantId">,
  work: (ctx: TenantContext) => Promise<T>,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await services.database.withTenant({ ...scope, tenantId: tenant.id }, (transaction) =>
        withContext(services, tenant, transaction, work),
      );
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || !isDeadlock(error)) throw error;
    }
  }
}

export function calendarsAt(
  now: Date,
  tenant: Tenant,
  user?: Actor,
): Pick<TenantContext, "timezone" | "today" | "companyToday"> {
  const companyToday = dayIn(tenant.timezone, now);
  const timezone = user?.branch_timezone ?? tenant.timezone;
  return { timezone, companyToday, today: timezone === tenant.timezone ? companyToday : dayIn(timezone, now) };
}

/** The same transaction, as a user's. */
export function asUser(ctx: TenantContext, user: Actor): UserContext {
  return { ...ctx, ...(user.branch_timezone && calendarsAt(ctx.now, ctx.tenant, user)), user };
}

/** Runs `work`, and then queues the events that it published, all in one statement. */
export async function withContext<T>(
  services: Services,
  tenant: Tenant,
  transaction: TenantTransaction,
  work: (ctx: TenantContext) => Promise<T>,
): Promise<T> {
  const published: PublishedEvent[] = [];
  const result = await work(contextFor(services, tenant, transaction, published));
  // Frozen, so that an event that comes too late is an error and is not silently lost.
  for (const batch of batchesOf(Object.freeze(published))) await services.jobs.enqueue(transaction, batch);
  return result;
}

function contextFor(
  services: Services,
  tenant: Tenant,
  transaction: TenantTransaction,
  published: PublishedEvent[],
): TenantContext {
  const { publicUrl } = services;
  const now = services.clock();
  // Spreading these into the context would make every later copy of it slow.
  const { seal, unseal } = sealerFor(services.secretKey, tenant.id);
  const { timezone, today, companyToday } = calendarsAt(now, tenant);
  const stamped = (event: DomainEvent): PublishedEvent => ({
    id: crypto.randomUUID(),
    tenant_id: tenant.id,
    at: now.toISOString(),
    event,
  });
  return {
    seal,
    unseal,
    areas: services.areas,
    db: transaction.db,
    read: transaction.read,
    readSql: transaction.readSql,
    tenant,
    now,
    timezone,
    today,
    companyToday,
    hasMailServer: services.mailer !== undefined,
    publicUrl,
    link: (path) => publicUrl && pageUrl(publicUrl, tenant.slug, path),
    giveWay: () => services.database.giveWay(tenant.id),
    async publish(event, notBefore) {
      if (notBefore) await services.jobs.enqueue(transaction, stamped(event), notBefore);
      else published.push(stamped(event));
    },
    publishAll: (events) => services.jobs.enqueue(transaction, events.map(stamped)),
  };
}
