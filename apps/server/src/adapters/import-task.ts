import type { MessagePort } from "node:worker_threads";
import { type Checked, checkImport } from "@tallyship/api/areas/integrations/imports/checking/check-import";
import type { ImportTask } from "@tallyship/api/areas/integrations/imports/import-checker";
import { AppError } from "@tallyship/api/lib/refusals";

export interface WorkerTask {
  task: ImportTask;
  progress: MessagePort;
}

/** A refusal is passed as plain data, since an error loses its class and its fields between threads. */
export type WorkerAnswer = Checked | { refusal: Pick<AppError, "code" | "status" | "message" | "fields"> };

/** Runs in a worker thread. */
export async function work({ task, progress }: WorkerTask): Promise<WorkerAnswer> {
  try {
    return await checkImport(task, (share) => progress.postMessage(share));
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { refusal: { code: error.code, status: error.status, message: error.message, fields: error.fields } };
  } finally {
    progress.close();
  }
}
