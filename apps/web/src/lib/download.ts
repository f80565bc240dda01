import type { DocumentJob } from "@tallyship/api/platform/documents/schemas";
import { describeFailure } from "./api-error";
import { type ApiInit, apiFetch } from "./api-fetch";
import { trpcClient } from "./trpc";

export type ApiPath = `/api/${string}`;
export type Method = "GET" | "POST";

const POLL_MS = 500;

/** A call to a REST path that fails as a tRPC call does, so that forms show its reasons. */
export async function restCall(path: ApiPath, init?: ApiInit): Promise<Response> {
  const response = await apiFetch(path, init);
  if (response.ok) return response;
  const data = { httpStatus: response.status, body: await response.json().catch(() => undefined) };
  throw Object.assign(new Error(response.statusText), { data });
}

export function saveBlob(blob: Blob, fileName: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const saveFile = (file: File): void => saveBlob(file, file.name);

/** A file from a REST path, under the server's name for it. */
export async function fetchFile(path: ApiPath, method: Method = "GET"): Promise<File> {
  const isLarge = /\/file$|^\/api\/admin\/exports\/|format=png/.test(path);
  const response = await restCall(path, { method, patient: isLarge });
  const disposition = response.headers.get("content-disposition") ?? "";
  const exact = /filename\*=UTF-8''(\S+)/.exec(disposition)?.[1];
  const name = exact ? decodeURIComponent(exact) : /filename="([^"]+)"/.exec(disposition)?.[1];
  const blob = await response.blob();
  return new File([blob], name ?? "download", { type: blob.type });
}

/** A plain link would not carry the token. */
export async function download(path: ApiPath, method?: Method): Promise<void> {
  saveFile(await fetchFile(path, method));
}

/** Requests a document as a background job, so that no timeout applies, and fetches it once it is done, unless aborted. */
export async function fetchAsJob(
  path: ApiPath,
  method: Method,
  { signal, onProgress }: { signal: AbortSignal; onProgress(percent: number): void },
): Promise<File | undefined> {
  let job: DocumentJob = await (
    await restCall(`${path}${path.includes("?") ? "&" : "?"}async=true`, { method })
  ).json();
  while (job.status === "queued" || job.status === "running") {
    onProgress(job.progress);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (signal.aborted) return undefined;
    // On a weak connection, one lost response must not abandon a long job.
    job = await trpcClient.jobs.get
      .query({ id: job.id })
      .catch((error) => (describeFailure(error).answered ? Promise.reject(error) : job));
  }
  return fetchFile(`/api/jobs/${job.id}/file`);
}
