import multipart from "@fastify/multipart";
import type { RequestContext, Services } from "@tallyship/api/platform/context";
import { printOptions } from "@tallyship/api/platform/documents/schemas";
import type { ProcedureMeta } from "@tallyship/api/platform/procedures/trpc";
import { appRouter } from "@tallyship/api/router";
import { withLocale } from "@tallyship/i18n/request-locale";
import { type AnyProcedure, callTRPCProcedure, TRPCError } from "@trpc/server";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { assertDcsaVersion, sendEventPage } from "./dcsa-replies";
import { sendDocument, sendDownload, sendStream } from "./file-replies";
import { inputWarnings, warnInHeader, withWarnings } from "./input-warnings";
import { requestContext } from "./request-context";
import { readMultipart } from "./uploads";

export interface RestRoute {
  /** The procedure's name, such as shipments.create. */
  name: string;
  procedure: AnyProcedure;
  meta: ProcedureMeta & Required<Pick<ProcedureMeta, "openapi">>;
}

export function restRoutes(): RestRoute[] {
  const procedures = Object.entries(appRouter._def.procedures as unknown as Record<string, AnyProcedure>);
  return procedures
    .map(([name, procedure]) => ({ name, procedure, meta: procedure._def.meta as RestRoute["meta"] }))
    .filter(({ meta }) => meta?.openapi);
}

export const urlOf = ({ meta }: RestRoute): string => `/api${meta.openapi.path.replace(/\{(\w+)\}/g, ":$1")}`;

/** Serves each procedure at its REST path. The handler of trpc-to-openapi is not used: it misreads flags and nulls. */
export async function mountRest(app: FastifyInstance, services: Services): Promise<void> {
  const mount = (scope: FastifyInstance, route: RestRoute): unknown =>
    scope.route({
      method: route.meta.openapi.method,
      url: urlOf(route),
      // A HEAD would read the whole export and throw it away.
      exposeHeadRoute: route.meta.reply !== "stream",
      handler(request, reply) {
        const context = requestContext(services, request);
        return withLocale(context.locale, () => answer(route, context, request, reply));
      },
    });
  for (const route of restRoutes().filter(({ meta }) => !meta.upload)) mount(app, route);
  // In a scope of their own, so that no other path accepts a multipart body.
  await app.register(async (uploads) => {
    await uploads.register(multipart);
    for (const route of restRoutes().filter(({ meta }) => meta.upload)) mount(uploads, route);
  });
}

const NO_INPUT = z.object({});

async function answer(
  { name, procedure, meta }: RestRoute,
  context: RequestContext,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<FastifyReply> {
  if (meta.dcsa) assertDcsaVersion(request);
  const { upload, fields } = meta.upload ? await readMultipart(request, context, meta.upload.maxMb) : {};
  const input = { ...fields, ...restInput(request) };
  const output = await callTRPCProcedure({
    router: appRouter,
    path: name,
    type: procedure._def.type,
    ctx: upload ? { ...context, upload } : context,
    getRawInput: async () => input,
    signal: undefined,
    batchIndex: 0,
  });
  const schemas = [
    NO_INPUT,
    ...(procedure._def.inputs as z.ZodType[]),
    ...(meta.reply === "document" ? [printOptions] : []),
  ];
  if (meta.reply || meta.dcsa) warnInHeader(reply, inputWarnings(schemas, input));
  if (meta.reply === "download") return sendDownload(reply, context, output);
  if (meta.reply === "stream") return sendStream(reply, context, output);
  if (meta.reply === "document") return sendDocument(reply, context, output, printOptions.parse(input).async === true);
  if (meta.dcsa) return sendEventPage(reply, context, output);
  return reply.code(meta.status ?? 200).send(withWarnings(output, inputWarnings(schemas, input, output)));
}

/** A file procedure's result only tells the REST handler what to send, and is not part of the API. */
export function keepFilesOffTrpc(app: FastifyInstance): void {
  const names = new Set(restRoutes().flatMap(({ name, meta }) => (meta.reply ? name : [])));
  app.addHook("onRequest", ({ params }, _, done) => {
    if (names.has((params as { path?: string }).path ?? "")) throw new TRPCError({ code: "NOT_FOUND" });
    done();
  });
}

/** The query, the body and the path as one input. The path wins, so a body cannot redirect a call to another record. */
function restInput({ query, body = {}, params }: FastifyRequest): Record<string, unknown> {
  if (typeof body !== "object" || Array.isArray(body)) throw new TRPCError({ code: "BAD_REQUEST" });
  const inPath = Object.entries(params as Record<string, string>);
  if (inPath.some(([name, value]) => /(^|_)id$/.test(name) && !z.regexes.guid.test(value)))
    throw new TRPCError({ code: "NOT_FOUND" });
  const inQuery = Object.entries(query as object).filter(([, value]) => value !== "");
  return { ...Object.fromEntries(inQuery), ...body, ...Object.fromEntries(inPath) };
}
