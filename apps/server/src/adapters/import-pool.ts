import { availableParallelism } from "node:os";
import { MessageChannel } from "node:worker_threads";
import type { ImportChecker, ImportResults } from "@tallyship/api/areas/integrations/imports/import-checker";
import { refusal } from "@tallyship/api/errors";
import { AppError } from "@tallyship/api/lib/refusals";
import type { WorkerAnswer, WorkerTask } from "./import-task";
import { digestOf, previewedRecords } from "./previewed-records";
import { openWorkerPool } from "./worker-pool";

export interface ImportPool extends ImportChecker {
  close(): Promise<void>;
}

// At least two, so that one company's long file leaves a thread for the others.
const THREADS = Math.min(Math.max(availableParallelism() - 1, 2), 4);

/** For one file. */
const LIMITS = { memoryMb: 1024, seconds: 180 };

/** Each company has one file checked at a time. A thread that passes a limit is ended, and the file refused. */
export function openImportPool({ memoryMb, seconds } = LIMITS): ImportPool {
  const pool = openWorkerPool<WorkerTask, WorkerAnswer>(
    new URL("import-worker.js", import.meta.url),
    { threads: THREADS, threadsEach: 1, waitingEach: 15, busy: () => refusal("overloaded") },
    // Only Linux gives each thread a niceness of its own. Elsewhere this would slow the whole server.
    {
      idleTimeout: 60_000,
      niceIncrement: process.platform === "linux" ? 10 : 0,
      resourceLimits: { maxOldGenerationSizeMb: memoryMb },
    },
  );
  const previewed = previewedRecords();
  return {
    check: (tenantId, prepare, onProgress) =>
      pool.withThread(tenantId, async (run) => {
        const task = await prepare();
        type Result = ImportResults[typeof task.want];
        const digest = await digestOf(task);
        const records = task.want === "records" ? previewed.take(tenantId, digest) : undefined;
        if (records && (task.skipErrors || records.counts.errors === 0)) return records as Result;

        const { port1: reports, port2: progress } = new MessageChannel();
        if (onProgress) reports.on("message", onProgress);
        const pages = Object.values(task.company.pages).flat();
        const transferList = [progress, ...pages.map(({ buffer }) => buffer)];
        const signal = AbortSignal.timeout(seconds * 1000);
        const answer = await run({ task, progress }, { transferList, signal })
          .catch((error) => {
            if (!signal.aborted && error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
            throw refusal("sheet_too_heavy", { megabytes: memoryMb, seconds });
          })
          .finally(() => reports.removeAllListeners("message").close());
        if ("result" in answer) {
          if (answer.previewed) previewed.keep(tenantId, digest, answer.previewed);
          return answer.result as Result;
        }
        const { code, status, message, fields } = answer.refusal;
        throw Object.assign(new AppError(code, status, message), { fields });
      }),
    close: pool.close,
  };
}
