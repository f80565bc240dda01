import { randomUUID } from "node:crypto";
import compress from "@fastify/compress";
import fastifyStatic from "@fastify/static";
import type { Services } from "@tallyship/api/platform/context";
import { appRouter } from "@tallyship/api/router";
import { type CreateFastifyContextOptions, fastifyTRPCPlugin } from "@trpc/server/adapters/fastify";
import Fastify, { type FastifyInstance } from "fastify";
import type { Settings } from "../runtime/settings";
import { mountApiDocs } from "./api-docs";
import { drainOnClose, mountHealth } from "./availability";
import { sendError } from "./errors";
import { refuseWritesOnFullDisk } from "./full-disk";
import type { AnsweredRequest } from "./metrics";
import { mountOneClickUnsubscribe } from "./one-click-unsubscribe";
import { overloadGuard } from "./overload";
import { requestContext } from "./request-context";
import { keepFilesOffTrpc, mountRest } from "./rest";
import { securityHeaders } from "./security-headers";

export interface AppOptions {
  services: Services;
  settings: Settings;
  webDir: string;
  onAnswered?(request: AnsweredRequest): void;
}

const MAX_JSON_BYTES = 1024 * 1024;

const isApiPath = (url: string): boolean => /^\/(api|trpc)([/?]|$)/.test(url);

export async function buildApp({ services, settings, webDir, onAnswered }: AppOptions): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: MAX_JSON_BYTES,
    // Behind an untrusted proxy, all visitors have the proxy's address and share one limit of failed attempts.
    trustProxy: settings.TRUST_PROXY,
    // A request that reaches a closing server on an open connection is served, which costs its caller no retry.
    return503OnClosing: false,
    genReqId: () => randomUUID(),
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
    frameworkErrors: (error, request, reply) => void sendError(services, error, request, reply),
  });
  app.setErrorHandler((error, request, reply) => sendError(services, error, request, reply));

  // Hooks that every request passes take a callback: a promise costs more than most of them do.
  addHeaders(app, settings);
  await app.register(compress, { globalDecompression: false });
  acceptJson(app);
  logRequests(app, services, onAnswered);
  drainOnClose(app);
  const refuseIfOverloaded = overloadGuard(services, settings.MAX_WAITING_REQUESTS);
  app.addHook("onRequest", (request, reply, done) => {
    const admission = isApiPath(request.url) && refuseIfOverloaded(request, reply);
    if (admission) admission.then(() => done(), done);
    else done();
  });
  refuseWritesOnFullDisk(app, services);

  mountHealth(app, services.database);
  await mountRest(app, services);
  await mountOneClickUnsubscribe(app, services);
  mountApiDocs(app);
  keepFilesOffTrpc(app);
  await app.register(fastifyTRPCPlugin, {
    prefix: "/trpc",
    trpcOptions: {
      router: appRouter,
      // A batch would share one status and one Idempotency-Key between its calls.
      allowBatching: false,
      createContext: ({ req }: CreateFastifyContextOptions) => requestContext(services, req),
    },
  });
  await serveWebApp(app, services, webDir);
  return app;
}

function addHeaders(app: FastifyInstance, settings: Settings): void {
  const forPages = securityHeaders(settings.PUBLIC_URL);
  const forApi = { ...forPages, "cache-control": "no-store" };
  app.addHook("onRequest", (request, reply, done) => {
    reply.headers(isApiPath(request.url) ? forApi : forPages).header("x-request-id", request.id);
    done();
  });
}

/** Many clients label every request as JSON, those without a body too. */
function acceptJson(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser("error", "error");
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", { parseAs: "string" }, (request, body: string, done) =>
    body.trim() === "" ? done(null, undefined) : parse(request, body, done),
  );
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_, body, done) =>
    done(body.length === 0 ? null : Object.assign(new Error("Not JSON"), { statusCode: 415 }), undefined),
  );
}

/** The route's pattern is logged and never the address, which can hold a token or a search for a name. */
function logRequests(app: FastifyInstance, { logger }: Services, onAnswered: AppOptions["onAnswered"]): void {
  app.addHook("onResponse", (request, reply, done) => {
    if (!isApiPath(request.url)) return done();
    const { path = "" } = request.params as { path?: string };
    const route = Object.hasOwn(appRouter._def.procedures, path) ? `/trpc/${path}` : request.routeOptions.url;
    const answered = { method: request.method, route, status: reply.statusCode, ms: reply.elapsedTime };
    logger.info({ request_id: request.id, ...answered, ms: Math.round(answered.ms) }, "request");
    onAnswered?.(answered);
    done();
  });
}

async function serveWebApp(app: FastifyInstance, services: Services, root: string): Promise<void> {
  await app.register(fastifyStatic, { root, cacheControl: false, preCompressed: true });
  app.addHook("onSend", (request, reply, payload, done) => {
    // Assets are named by their content; the page and the service worker that name them must always be fresh.
    const isAsset = request.url.startsWith("/assets/") && reply.statusCode < 400;
    if (!reply.hasHeader("cache-control"))
      reply.header("cache-control", isAsset ? "public, max-age=31536000, immutable" : "no-cache");
    done(null, payload);
  });
  app.setNotFoundHandler((request, reply) => {
    const isPage =
      ["GET", "HEAD"].includes(request.method) && !isApiPath(request.url) && !request.url.startsWith("/assets/");
    return isPage ? reply.sendFile("index.html") : sendError(services, { statusCode: 404 }, request, reply);
  });
}
