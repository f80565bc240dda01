import pg from "pg";
import { AFTER_A_FAILURE, Batch, type Statement } from "./batch";

/** Far fewer than a connection keeps prepared, so that a batch never displaces its own statements. */
const MAX_BATCH_SIZE = 100;

const unsent = new WeakMap<pg.ClientBase, Batch>();

const driverQuery = pg.Client.prototype.query as (this: pg.ClientBase, ...given: unknown[]) => unknown;

function flush(connection: pg.ClientBase): void {
  const batch = unsent.get(connection);
  unsent.delete(connection);
  if (batch?.size) driverQuery.call(connection, batch);
}

/** Adds a statement to the connection's next batch, which leaves at the latest when `schedule` calls back. */
export function sendSoon(
  connection: pg.ClientBase,
  statement: Statement,
  schedule: (send: typeof flush, connection: pg.ClientBase) => unknown,
): Promise<pg.QueryResult> {
  if (unsent.get(connection)?.size === MAX_BATCH_SIZE) flush(connection);
  const batch = unsent.get(connection) ?? new Batch(connection);
  unsent.set(connection, batch);
  schedule(flush, connection);
  return batch.add(statement);
}

/**
 * Sends a statement together with the others of this tick. If an earlier one fails, so does this, but a moment later:
 * `Promise.all` then rejects with the cause. Text without a list of values goes by itself, and may be several statements.
 */
export function sendInTransaction(connection: pg.ClientBase, statement: pg.QueryConfig): Promise<pg.QueryResult> {
  const sent = statement.values
    ? sendSoon(connection, statement as Statement, process.nextTick)
    : connection.query(statement);
  return sent.catch(async (error) => {
    if (error.code === AFTER_A_FAILURE) await new Promise(setImmediate);
    throw error;
  });
}

type Callback = (error: Error | null, result?: pg.QueryResult) => void;

/** Has `connection.query` keep its place behind a batch that has not left, and use the prepared statements. */
export function sendInOrder(connection: pg.ClientBase): void {
  connection.query = ((given: string | pg.QueryConfig, values?: unknown[], callback?: Callback) => {
    const statement = typeof given === "string" ? { text: given, values } : given;
    flush(connection);
    if (!statement.values) return driverQuery.call(connection, statement, undefined, callback);
    // A batch of its own, since outside a transaction a batch is one.
    const result = sendSoon(connection, statement as Statement, () => {});
    flush(connection);
    // `pool.query` passes a callback.
    return callback ? void result.then((rows) => callback(null, rows), callback) : result;
  }) as pg.ClientBase["query"];
}
