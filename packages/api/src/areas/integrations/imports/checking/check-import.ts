import { withLocale } from "@tallyship/i18n/request-locale";
import { refusal } from "../../errors";
import type { ImportResults, ImportTask, Wanted } from "../import-checker";
import { fieldLabel } from "../reading/columns.rules";
import { countsOf, isInError, previewOf } from "../reading/preview";
import { pack } from "../record-batches";
import { errorRowsOf } from "./error-rows";
import { type CheckedFile, readImport } from "./read-import";

type Records = ImportResults["records"];

/** Why the file cannot be saved as it is. */
function obstacleIn(file: CheckedFile, skipErrors?: boolean): Error | undefined {
  const missing = file.missing_fields.map((field) => fieldLabel(field));
  if (missing.length > 0) return refusal("import_columns_missing", { fields: missing.join(", ") });
  const open = file.questions.all.find(({ answer }) => !answer);
  if (open) return refusal("import_has_questions", { question: open.text });
  const [error] = file.lines.find(isInError)?.errors ?? [];
  return error && !skipErrors ? refusal("import_has_errors", error) : undefined;
}

const recordsOf = (file: CheckedFile): Records => ({
  batches: pack(file.records),
  counts: countsOf(file),
  memory: file.memory,
});

function recordsToSave(file: CheckedFile, { skipErrors }: ImportTask): Records {
  const obstacle = obstacleIn(file, skipErrors);
  if (obstacle) throw obstacle;
  return recordsOf(file);
}

const RESULTS: { [Want in Wanted]: (file: CheckedFile, task: ImportTask) => ImportResults[Want] } = {
  preview: previewOf,
  errors: errorRowsOf,
  records: recordsToSave,
};

export interface Checked<Want extends Wanted = Wanted> {
  result: ImportResults[Want];
  /** With a preview that leaves nothing to answer: what a commit that skips the rows in error would save. */
  previewed?: Records;
}

/** Runs in a worker thread, since it blocks for seconds. Like the rest of this folder, it uses no database. */
export function checkImport<Want extends Wanted>(
  task: ImportTask<Want>,
  onProgress?: (share: number) => void,
): Promise<Checked<Want>> {
  return withLocale(task.locale, async () => {
    const file = await readImport(task, onProgress);
    const previewed = task.want === "preview" && !obstacleIn(file, true) ? recordsOf(file) : undefined;
    return { result: RESULTS[task.want](file, task), previewed };
  });
}
