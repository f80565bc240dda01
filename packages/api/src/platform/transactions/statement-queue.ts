/** Runs statements in order, while their caller prepares the next ones. */
export interface StatementQueue {
  /** Returns as soon as there is room for another. Throws if an earlier statement has failed. */
  add(statement: () => Promise<unknown>): Promise<void>;
  /** Waits for all that were added. */
  drain(): Promise<void>;
}

/** Enough that the database has a long statement to run even when a short one follows it. */
const MOST_UNFINISHED = 2;

/** No statement outlives this call, so none can run after its transaction. */
export async function withStatementQueue(work: (queue: StatementQueue) => Promise<void>): Promise<void> {
  const unfinished: Promise<unknown>[] = [];
  let last: Promise<unknown> = Promise.resolve();
  // Only the first counts: the others just say that the transaction has failed.
  const errors: unknown[] = [];
  const note = (error: unknown): number => errors.push(error);
  const waitFor = async (statement?: Promise<unknown>): Promise<void> => {
    await statement;
    if (errors.length > 0) throw errors[0];
  };
  await work({
    add(statement) {
      last = last.then(() => errors.length > 0 || statement()).catch(note);
      return waitFor(unfinished.push(last) > MOST_UNFINISHED ? unfinished.shift() : undefined);
    },
    drain: () => waitFor(last),
  }).catch(note);
  await waitFor(last);
}
