import type pg from "pg";
import type { Prisma } from "../generated/client";
import { checkOut, DatabaseUnavailable } from "./connections";
import { pinnedClientFor } from "./pinned-client";
import { hasOwnSession, keepPlansFor } from "./prepared-statements";
import type { Read } from "./reads";
import { runRead, runSql, type Send } from "./reads/run-read";
import { sendInTransaction, sendSoon } from "./sending";
import { beginStatement, scopeStatement, type TenantScope } from "./tenant-scope";

export interface TenantDb extends Prisma.TransactionClient {}

export interface TenantTransaction {
  db: TenantDb;
  /** Runs a query that was built with `reads.ts`. Those started in the same tick share a round trip. */
  read<Row>(query: Read<Row>): Promise<Row[]>;
  /** The same for SQL that is written by hand. */
  readSql(text: string, values: unknown[]): Promise<unknown[]>;
  /** Plain SQL in the same transaction, for libraries that bring their own. */
  query(text: string, values?: unknown[]): Promise<pg.QueryResult>;
}

type Guard = <Result>(call: () => Promise<Result>) => Promise<Result>;

const COMMIT = { text: "COMMIT", values: [] };

/** Runs `work` in one transaction that PostgreSQL confines to one tenant, and commits if it returns. */
export async function withTenant<T>(
  pool: pg.Pool,
  scope: TenantScope,
  work: (transaction: TenantTransaction) => Promise<T>,
): Promise<T> {
  const connection = await checkOut(pool);
  keepPlansFor(connection, scope.customerId ? "customer" : scope.branchId ? "branch" : "team");
  const pending = new Set<Promise<unknown>>();
  let open = true;
  let broken = false;

  const send: Send = (statement) => sendInTransaction(connection, statement);
  // After the request the connection serves another request, so late calls are refused and running ones awaited.
  const guard: Guard = (call) => {
    if (!open) return Promise.reject(new Error("The database was used after its request ended"));
    const result = Promise.resolve(call());
    pending.add(result);
    return result.finally(() => pending.delete(result));
  };
  const close = async (): Promise<void> => {
    open = false;
    if (pending.size > 0) await Promise.allSettled(pending);
  };

  // A statement that followed a failed BEGIN would run as the owner. So a write waits for the transaction to open. A
  // read-only transaction's first reads leave with it, in one round trip, and only their results wait.
  const opened = begin(scope, send);
  opened.catch(() => {});
  const withheld = async <Rows>(rows: Promise<Rows>): Promise<Rows> => (await Promise.all([opened, rows]))[1];
  const onceOpened: Guard = (call) => guard(() => (scope.readOnly ? opened.then(call) : call()));

  try {
    if (!scope.readOnly) await opened;
    const result = await work({
      db: guardedClient(connection, onceOpened),
      read: (query) => guard(() => withheld(runRead(query, send))),
      readSql: (text, values) => guard(() => withheld(runSql(text, values, send))),
      query: (text, values) => onceOpened(() => send({ text, values })),
    });
    await opened;
    await close();
    if (scope.readOnly && hasOwnSession(connection)) {
      // Nothing depends on the reply, so it travels with the next request's first statements.
      sendSoon(connection, COMMIT, setImmediate).catch(() => {});
    } else if ((await send(COMMIT)).command !== "COMMIT") {
      // PostgreSQL answers ROLLBACK, not an error, to committing a transaction in which a statement failed.
      throw new Error("A statement failed, so nothing was saved");
    }
    return result;
  } catch (error) {
    await close();
    await send({ text: "ROLLBACK" }).catch(() => {
      broken = true;
    });
    if (broken) throw new DatabaseUnavailable(error);
    // Whatever `work` threw means nothing if the transaction did not open.
    await opened;
    throw error;
  } finally {
    connection.release(broken);
  }
}

async function begin(scope: TenantScope, send: Send): Promise<void> {
  const [, { rows }] = await Promise.all([
    send({ text: beginStatement(scope), values: [] }),
    send(scopeStatement(scope)),
  ]);
  for (const [place, { check }] of scope.preconditions?.entries() ?? []) check(rows[0][place]);
}

/**
 * The client is pinned to the connection because a shared one leaks: Prisma batches queries across requests. This leans
 * on the adapter's internals, so Prisma's version is pinned and with-tenant.test.ts holds each fault. It is made on
 * first use, since it costs as much as a whole read.
 */
function guardedClient(connection: pg.PoolClient, guard: Guard): TenantDb {
  let client: object | undefined;
  function extend(): object {
    const db = pinnedClientFor(connection).$extends({
      query: { $allOperations: ({ args, query }) => guard(() => query(args)) },
    });
    // A late batch would be refused call by call, and its rollback would then abort someone else's transaction.
    const batch = db.$transaction.bind(db) as (...args: unknown[]) => Promise<unknown>;
    return Object.assign(db, { $transaction: (...args: unknown[]) => guard(() => batch(...args)) });
  }
  return new Proxy({} as TenantDb, {
    get(_, name) {
      client ??= extend();
      const member = Reflect.get(client, name);
      return typeof member === "function" ? member.bind(client) : member;
    },
  });
}
