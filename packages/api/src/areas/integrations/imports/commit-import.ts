import { NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type UserContext } from "../../../platform/context";
import type { Preparing } from "../../../platform/procedures/procedures";
import { idSequence, insertRows } from "../../../platform/transactions/bulk";
import { type StatementQueue, withStatementQueue } from "../../../platform/transactions/statement-queue";
import { balanceSaver } from "../../billing";
import { shipmentSaver } from "../../cargo";
import { customerSaver } from "../../customers";
import { checkFile, fileOf } from "./check-file";
import type { ImportResults } from "./import-checker";
import { CheckOutdated, deferRefusal, type PreparingImport } from "./import-procedure";
import { importHistoryMark } from "./lookups";
import { CORRECTORS, type Corrected } from "./make-corrections";
import { type Report, reportingToOtherServers, trackProgress } from "./progress";
import { assertPreview, findImport, lockImport, presentImport } from "./queries";
import type { Fingerprinted } from "./reading/line";
import { eachRecord, unpack } from "./record-batches";
import type { CommitImportInput, Import, ImportKind } from "./schemas";

/** May iterate once over all the records to prepare, and returns a function that saves them a batch at a time. */
type Saver = (
  ctx: UserContext,
  records: Iterable<Fingerprinted>,
  queue: StatementQueue,
) => Promise<(batch: (Fingerprinted & { id: string })[]) => Promise<void>>;

/** Each saver must be given only records from the planner of its own kind. */
const SAVERS = {
  customers: customerSaver,
  shipments: shipmentSaver,
  opening_balances: balanceSaver,
} satisfies Record<ImportKind, unknown> as unknown as Record<ImportKind, Saver>;

export interface CheckedCommit {
  /** The import's version and the state of the company's import history at the time of the check. */
  version: number;
  historyMark: string;
  result(): ImportResults["records"];
  report: Report;
}

/** Checks the file again, since the company's records may have changed since the preview. */
export async function checkCommit(
  preparing: Preparing,
  input: CommitImportInput,
  report: Report = () => {},
): Promise<CheckedCommit> {
  // The mark is read before the records, so that an import saved between the two cannot go unnoticed.
  const [stored, historyMark] = await preparing.read(
    async (ctx) => [await findImport(ctx, input.id), await importHistoryMark(ctx)] as const,
  );
  assertPreview(stored, input.version);
  report("reading", 0);
  const file = { ...(await fileOf(preparing, stored)), skipErrors: Boolean(input.skip_errors) };
  const result = await deferRefusal(checkFile(preparing, file, "records", (share) => report("checking", share)));
  return { version: stored.version, historyMark, result, report };
}

export function prepareCommit(preparing: PreparingImport, input: CommitImportInput): Promise<CheckedCommit> {
  return checkCommit(preparing, input, trackProgress(input.id, preparing.ended));
}

/** The database inserts each batch while this thread prepares the next. */
function saveBatches(
  ctx: UserContext,
  { id: import_id, kind }: Pick<Import, "id" | "kind">,
  batches: Uint8Array[],
  report: Report,
): Promise<void> {
  return withStatementQueue(async (queue) => {
    const save = await SAVERS[kind](ctx, eachRecord(batches), queue);
    const nextId = idSequence();
    for (const [index, packed] of batches.entries()) {
      const batch: (Fingerprinted & Corrected)[] = [];
      for (const record of unpack(packed)) {
        // A correction reads records, so it waits for those before it.
        const corrected = record.replaces && (await queue.drain().then(() => CORRECTORS[kind]?.(ctx, record)));
        batch.push(Object.assign(record, { id: nextId() }, corrected));
      }
      await save(batch.filter((record) => record.id !== record.replaces?.id));
      const traces = batch.map(({ id: record_id, fingerprints, replaced = null }) => ({
        import_id,
        record_id,
        fingerprints,
        replaced,
      }));
      await insertRows(ctx, "imported_records", traces, queue);
      report("saving", (index + 1) / batches.length);
    }
  });
}

export async function commitImport(
  ctx: UserContext,
  input: CommitImportInput,
  prepared: CheckedCommit,
): Promise<Import> {
  const { id } = input;
  const stored = await lockImport(ctx, id);
  assertPreview(stored, input.version);
  if (prepared.version !== stored.version || prepared.historyMark !== (await importHistoryMark(ctx)))
    throw new CheckOutdated();
  const { batches, counts, memory } = prepared.result();

  const report = reportingToOtherServers(ctx, id, prepared.report);
  report("saving", 0);
  await saveBatches(ctx, stored, batches, report);
  const outcome = {
    created: counts.records,
    corrected: counts.corrections,
    skipped_rows: counts.skipped,
    error_rows: counts.errors,
  };
  await ctx.db.import.update({
    where: keyOf(ctx, id),
    data: {
      ...outcome,
      ...(memory && { memory: { ...memory } }),
      status: "committed",
      committed_at: ctx.now,
      ...NEXT_VERSION,
    },
  });
  return presentImport(await findImport(ctx, id));
}
