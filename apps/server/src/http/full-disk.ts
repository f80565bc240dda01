import { refusal } from "@tallyship/api/errors";
import type { Services } from "@tallyship/api/platform/context";
import { withLocale } from "@tallyship/i18n/request-locale";
import type { FastifyInstance } from "fastify";
import { requestContext } from "./request-context";
import { type RestRoute, restRoutes, urlOf } from "./rest";

/** Reading requires signing in, and revoking someone's access cannot wait for disk space either. */
const ALWAYS_ALLOWED = new Set([
  "auth.login",
  "auth.magicWithCode",
  "auth.refresh",
  "auth.logout",
  "auth.setPermanentPassword",
  "auth.changePassword",
  "access.magic",
  "access.revoke",
  "customers.removeContacts",
  "users.deactivate",
  "settings.endOtherDevices",
  "search.visit",
]);

/** Deleting frees space, and an export writes only its audit entry. */
function needsRoom({ name, procedure, meta }: RestRoute): boolean {
  const isWrite = procedure._def.type === "mutation" && meta.reply !== "stream";
  return isWrite && meta.openapi.method !== "DELETE" && !ALWAYS_ALLOWED.has(name);
}

/** Answers 507 before a write's body is read, while the disk is nearly full. */
export function refuseWritesOnFullDisk(app: FastifyInstance, services: Services): void {
  const writes = new Set(
    restRoutes()
      .filter(needsRoom)
      .flatMap((route) => [`${route.meta.openapi.method} ${urlOf(route)}`, `POST /trpc/${route.name}`]),
  );
  app.addHook("onRequest", (request, _, done) => {
    if (request.method === "GET") return done();
    const { path } = request.params as { path?: string };
    const call = `${request.method} ${path ? `/trpc/${path}` : request.routeOptions.url}`;
    if (writes.has(call) && services.installation.isDiskFull())
      throw withLocale(requestContext(services, request).locale, () => refusal("disk_full"));
    done();
  });
}
