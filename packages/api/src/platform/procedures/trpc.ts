import { initTRPC } from "@trpc/server";
import superjson from "superjson";
import type { RequestContext } from "../context";
import { describeError } from "../errors/describe-error";

export type Method = "GET" | "POST" | "PUT" | "DELETE";

export type DocumentFormat = "pdf" | "png" | "xlsx" | "csv" | "zip";

export type ProcedureMeta = {
  openapi?: { method: Method; path: `/${string}`; summary: string; protect?: boolean };
  /** The status of a success over REST, where it is not 200. */
  status?: 201;
  /** The procedure says which file to send, and so is served over REST only. */
  reply?: "download" | "document" | "stream";
  formats?: DocumentFormat[];
  /** Over REST it answers with the headers and errors of DCSA Track & Trace. */
  dcsa?: boolean;
  /** It leaves files that nothing points to, and they are removed as soon as it has committed. */
  freesFiles?: boolean;
  /**
   * Allowed even for an unconfirmed customer whose quota is full, so that they can stay signed in, sign out and
   * withdraw things. The request is then not stored. An `audited` call works only once on something already counted, so
   * it keeps its audit entry.
   */
  pastQuota?: "audited" | "unrecorded";
  /** This and the next field are set by the procedure builders. */
  public?: boolean;
  upload?: { maxMb: number };
};

/** Also serves a procedure at `/api` + `path`, and lists it in the OpenAPI document. */
export function rest(method: Method, path: `/${string}`, summary: string, status?: 201): ProcedureMeta {
  return { openapi: { method, path, summary }, status };
}

/** For a query that returns `downloadOut`: its REST path sends that stored file. */
export function download(path: `/${string}`, summary: string): ProcedureMeta {
  return { ...rest("GET", path, summary), reply: "download" };
}

/** For a query that returns `preparedOut`: its REST path renders the document, or with `async=true` starts a job. */
export function printed(
  method: "GET" | "POST",
  path: `/${string}`,
  summary: string,
  formats: DocumentFormat[] = ["pdf"],
): ProcedureMeta {
  return { ...rest(method, path, summary), reply: "document", formats };
}

/** For a procedure that returns `streamedOut`: its REST path sends the file while it is being written. */
export function streamed(path: `/${string}`, summary: string, formats: DocumentFormat[]): ProcedureMeta {
  return { ...rest("GET", path, summary), reply: "stream", formats };
}

export const trpc = initTRPC
  .context<RequestContext>()
  .meta<ProcedureMeta>()
  .create({
    transformer: superjson,
    errorFormatter({ error, shape, ctx }) {
      const described = ctx && describeError(error, ctx);
      return {
        code: shape.code,
        message: described?.body.error ?? shape.data.code,
        data: { httpStatus: described?.status ?? shape.data.httpStatus, body: described?.body },
      };
    },
  });

export const router = trpc.router;
export const mergeRouters = trpc.mergeRouters;
