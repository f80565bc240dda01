import { refusal } from "@tallyship/api/errors";
import { findTenant } from "@tallyship/api/platform/as-owner/tenants";
import type { RequestContext, Services } from "@tallyship/api/platform/context";
import { tenantOfToken } from "@tallyship/api/platform/sessions/sessions";
import { withLocale } from "@tallyship/i18n/request-locale";
import type { FastifyReply, FastifyRequest } from "fastify";
import { requestContext } from "./request-context";

const REMEMBER_MS = 5000;

const overloaded = ({ locale }: RequestContext): Error => withLocale(locale, () => refusal("overloaded"));

/** Remembers each caller's company for a moment, so that refusing a flood of requests costs no statement for each. */
function companyFinder(mostPending: number): (request: RequestContext) => Promise<string> {
  const known = new Map<string, Promise<string>>();
  let pending = 0;

  async function lookUp(request: RequestContext, caller: string): Promise<string> {
    pending++;
    try {
      const { id } = (await tenantOfToken(request)) ?? (await findTenant(request));
      setTimeout(() => known.delete(caller), REMEMBER_MS).unref();
      return id;
    } catch {
      known.delete(caller);
      throw overloaded(request);
    } finally {
      pending--;
    }
  }

  return (request) => {
    const caller = JSON.stringify([request.token, request.tenantSlug, request.host]);
    if (!known.has(caller) && pending >= mostPending) throw overloaded(request);
    const company = known.get(caller) ?? lookUp(request, caller);
    known.set(caller, company);
    return company;
  };
}

/**
 * Refuses a request when `mostWaiting` of its company's reads, or writes, are already queued, since it would only time
 * out. The company is looked up only while that many are queued on the whole server.
 */
export function overloadGuard(
  services: Services,
  mostWaiting: number,
): (request: FastifyRequest, reply: FastifyReply) => Promise<void> | undefined {
  const { database } = services;
  const companyOf = companyFinder(mostWaiting);
  // A request joins its company's queue only once it is authenticated, so a burst is also counted here.
  const admitted = new Map<string, number>();

  async function admit(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const context = requestContext(services, request);
    const claimant = { tenantId: await companyOf(context), readOnly: ["GET", "HEAD"].includes(request.method) };
    const queue = JSON.stringify(claimant);
    const underWay = admitted.get(queue) ?? 0;
    if (Math.max(database.waiting(claimant), underWay) >= mostWaiting) throw overloaded(context);
    // The client disconnected during the look-up, so no "close" event will follow.
    if (reply.raw.destroyed) return;
    admitted.set(queue, underWay + 1);
    reply.raw.once("close", () => {
      const left = (admitted.get(queue) as number) - 1;
      if (left > 0) admitted.set(queue, left);
      else admitted.delete(queue);
    });
  }

  return (request, reply) => (database.load().waiting < mostWaiting ? undefined : admit(request, reply));
}
