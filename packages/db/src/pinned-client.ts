import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "../generated/client";
import { sendInTransaction } from "./sending";

const ABORT_TRANSACTION = "DO $$ BEGIN RAISE 'a nested write failed'; END $$";

const pinnedClients = new WeakMap<pg.PoolClient, PrismaClient>();

/** A Prisma client that reaches one connection and cannot begin, commit or leave its transaction. */
export function pinnedClientFor(connection: pg.PoolClient): PrismaClient {
  const client = pinnedClients.get(connection) ?? pin(connection);
  pinnedClients.set(connection, client);
  return client;
}

function pin(connection: pg.PoolClient): PrismaClient {
  // Prisma wraps nested writes in a transaction of its own. Its COMMIT would end ours and drop the tenant, so it is
  // ignored. Its ROLLBACK aborts ours: a savepoint in its place could silently undo a parallel write.
  const query = async (statement: pg.QueryConfig): Promise<Partial<pg.QueryResult>> => {
    if (!["BEGIN", "COMMIT", "ROLLBACK"].includes(statement.text)) return sendInTransaction(connection, statement);
    if (statement.text === "ROLLBACK") await connection.query(ABORT_TRANSACTION).catch(() => {});
    return { rowCount: 0, rows: [], fields: [] };
  };
  const ignore = (): void => {};
  const connect = async (): Promise<object> => ({ query, on: ignore, removeListener: ignore, release: ignore });

  // The adapter opens a pool of its own unless it is given an instance of pg.Pool.
  const standIn = Object.assign(new pg.Pool(), { query, connect });
  // The other formats take a stack trace at every query, in case it should fail.
  return new PrismaClient({ adapter: new PrismaPg(standIn), errorFormat: "minimal" });
}
