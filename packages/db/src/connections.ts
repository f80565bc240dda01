import type pg from "pg";

/** No connection could be had, or one was lost. If that was during a commit, the work may have been saved. */
export class DatabaseUnavailable extends Error {
  constructor(cause: unknown) {
    const { message, code } = cause as NodeJS.ErrnoException;
    super(message || code, { cause });
  }
}

export function checkOut(pool: pg.Pool): Promise<pg.PoolClient> {
  return pool.connect().catch((error) => Promise.reject(new DatabaseUnavailable(error)));
}

/** Lends a connection to `work`, and takes it back outside any transaction. */
export async function withConnection<T>(pool: pg.Pool, work: (connection: pg.PoolClient) => Promise<T>): Promise<T> {
  const connection = await checkOut(pool);
  let broken = false;
  try {
    return await work(connection);
  } catch (error) {
    await connection.query("ROLLBACK").catch(() => {
      broken = true;
    });
    throw broken ? new DatabaseUnavailable(error) : error;
  } finally {
    connection.release(broken);
  }
}

/** Any number, as long as each use has its own. */
export const ADVISORY_LOCKS = { migration: 7_402_911, jobQueue: 7_402_912, backup: 7_402_913 } as const;

/**
 * Holds an advisory lock while `work` uses other connections. A crash releases it. Behind a pooler only a transaction
 * keeps its session, so one stays open. The embedded database cannot spare its only connection, and is a single session
 * anyway.
 */
export async function holdingLock<T>(pool: pg.Pool, lock: number, work: () => Promise<T>): Promise<T> {
  if (pool.options.max === 1) {
    await pool.query("SELECT pg_advisory_lock($1)", [lock]);
    return work().finally(() => pool.query("SELECT pg_advisory_unlock($1)", [lock]));
  }
  return withConnection(pool, async (connection) => {
    await connection.query(`BEGIN; SELECT pg_advisory_xact_lock(${lock})`);
    const result = await work();
    await connection.query("COMMIT");
    return result;
  });
}
