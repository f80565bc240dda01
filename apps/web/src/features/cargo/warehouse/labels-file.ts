import { MAX_LABELS } from "@tallyship/api/areas/cargo/shipments/document.schemas";
import { useState } from "react";
import { toast } from "sonner";
import { describeFailure } from "@/lib/api-error";
import { type ApiPath, download, fetchAsJob, saveFile } from "@/lib/download";
import { currentLocale } from "@/lib/locale";

const PATHS = { "drop-off": "drop-offs", unclaimed: "unclaimed-cargo" };

/** More labels than this take more than a few seconds. */
const MOST_AT_ONCE = 30;

interface LabelsFile {
  busy: boolean;
  save(kind: keyof typeof PATHS, id: string, count: number): void;
}

/** Downloads the labels of one drop-off or of unclaimed cargo, in as many files as they need. */
export function useLabelsFile(): LabelsFile {
  const [busy, setBusy] = useState(false);

  async function saveAll(path: ApiPath, count: number): Promise<void> {
    if (count <= MOST_AT_ONCE) return download(path);
    for (let from = 1; from <= count; from += MAX_LABELS) {
      const range = `from=${from}&to=${Math.min(count, from + MAX_LABELS - 1)}`;
      const file = await fetchAsJob(`${path}&${range}`, "GET", {
        signal: new AbortController().signal,
        onProgress() {},
      });
      if (file) saveFile(file);
    }
  }

  return {
    busy,
    save(kind, id, count) {
      setBusy(true);
      saveAll(`/api/admin/${PATHS[kind]}/${id}/labels?language=${currentLocale()}`, count)
        .catch((error) => toast.error(describeFailure(error).error))
        .finally(() => setBusy(false));
    },
  };
}
