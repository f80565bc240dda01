import pg from "pg";
import { withConnection } from "./connections";
import { trackTransactions } from "./giving-way";
import { isPooled, keepStatementsPrepared } from "./prepared-statements";
import { sendInOrder } from "./sending";
import type { TenantScope } from "./tenant-scope";
import { type Claimant, shareAmongTenants } from "./tenant-shares";
import { type TenantTransaction, withTenant } from "./with-tenant";

export interface Database {
  /** The embedded database has one connection and one server. */
  isEmbedded: boolean;
  /** Waits while the tenant holds its share of the connections. */
  withTenant<T>(scope: TenantScope, work: (transaction: TenantTransaction) => Promise<T>): Promise<T>;
  /** For bulk work to call between statements: a short pause while other tenants' requests are being served. */
  giveWay(tenantId: string): Promise<void>;
  /**
   * Runs as the tables' owner, past every policy. Never call it inside `withTenant`: the embedded database has one
   * connection, and the call would wait for itself.
   */
  queryAsOwner<Row extends pg.QueryResultRow>(text: string, values?: unknown[]): Promise<pg.QueryResult<Row>>;
  /** How many connections are open, how many of those are idle, and how many callers wait for one. */
  load(): { open: number; idle: number; waiting: number };
  /** How many of a tenant's reads, or of its writes, wait for a connection. */
  waiting(claimant: Claimant): number;
}

export interface OpenDatabase extends Database {
  pool: pg.Pool;
  close(): Promise<void>;
}

export interface DatabaseOptions extends pg.PoolConfig {
  /** For each statement of a tenant's transaction. Migrations, backups and upkeep have no limit. */
  statementTimeoutMs?: number;
  isEmbedded?: boolean;
}

const CONNECTION_WAIT_MS = 30_000;

export function openDatabase(
  { statementTimeoutMs, isEmbedded = false, ...config }: DatabaseOptions,
  onError: (error: Error) => void,
): OpenDatabase {
  const pool = new pg.Pool({
    connectionTimeoutMillis: CONNECTION_WAIT_MS,
    idleTimeoutMillis: 0,
    // Statements are sent without waiting for the replies to earlier ones.
    pipeline: true,
    async onConnect(connection) {
      sendInOrder(connection);
      // Behind a pooler, a prepared statement's name could reach another session.
      if (isEmbedded || !(await isPooled(connection))) keepStatementsPrepared(connection);
    },
    ...config,
  });
  // Without listeners, a connection that drops would end the process.
  pool.on("error", () => {});
  pool.on("connect", (connection) => connection.on("error", onError));
  const shares = shareAmongTenants(pool.options.max, CONNECTION_WAIT_MS);
  const { track, giveWay } = trackTransactions();

  return {
    pool,
    isEmbedded,
    withTenant: (scope, work) =>
      shares.run(scope, () => track(scope.tenantId, withTenant(pool, { statementTimeoutMs, ...scope }, work))),
    giveWay,
    queryAsOwner: (text, values) => withConnection(pool, (connection) => connection.query(text, values)),
    load: () => ({ open: pool.totalCount, idle: pool.idleCount, waiting: pool.waitingCount + shares.waiting() }),
    waiting: shares.waiting,
    close: () => pool.end(),
  };
}
