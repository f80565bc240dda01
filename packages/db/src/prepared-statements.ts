import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type pg from "pg";

// Each connection keeps its statements parsed and planned, which under row-level security costs more than running them.

const MAX_STATEMENTS = 500;
// Statements with more parameters are mostly bulk writes and long lists of ids, whose text seldom repeats.
const MAX_VALUES = 50;

export type Audience = "customer" | "branch" | "team";

/** What is known of a statement that a connection has sent. */
export interface Prepared {
  /** Empty for a statement that is not kept. */
  name: string;
  isParsed: boolean;
  /** Its columns, and the parser that was last made for them. */
  shape?: RowShape;
  /** Makes the next use parse it again. */
  forget?(): void;
}

export interface RowShape extends Pick<pg.QueryArrayConfig, "types"> {
  fields: pg.FieldDef[];
  rowMode?: string;
  parseRow(values: unknown[]): pg.QueryResultRow;
}

interface Session {
  audience: Audience;
  statements: LRUCache<string, Prepared>;
}

const sessions = new WeakMap<pg.ClientBase, Session>();

export function keepStatementsPrepared(connection: pg.ClientBase): void {
  const wire = (connection as pg.Client).connection;
  const statements = new LRUCache<string, Prepared>({
    max: MAX_STATEMENTS,
    // Unlike DEALLOCATE, this message cannot fail, even in a transaction that has.
    dispose: ({ name }) => wire.close({ type: "S", name }, false),
  });
  sessions.set(connection, { audience: "team", statements });
}

/** A plan that was made for one customer's few rows would be slow for the team, so each has statements of its own. */
export function keepPlansFor(connection: pg.ClientBase, audience: Audience): void {
  const session = sessions.get(connection);
  if (session) session.audience = audience;
}

/** Whether the connection is one session from start to end. Through a pooler such as PgBouncer it is not. */
export function hasOwnSession(connection: pg.ClientBase): boolean {
  return sessions.has(connection);
}

/** A pooler makes up the process id that it gives its client. */
export async function isPooled(connection: pg.ClientBase): Promise<boolean> {
  const { rows } = await connection.query("SELECT pg_backend_pid() AS pid");
  return rows[0].pid !== (connection as { processID?: number }).processID;
}

export function preparedFor(connection: pg.ClientBase, text: string, valueCount: number): Prepared {
  const session = sessions.get(connection);
  if (!session || valueCount > MAX_VALUES) return { name: "", isParsed: false };
  const { audience, statements } = session;
  const key = `${audience} ${text}`;
  const known = statements.get(key);
  if (known) return known;

  const prepared: Prepared = {
    // The embedded database is one session, which still knows the names of a connection that was dropped.
    name: randomUUID(),
    isParsed: false,
    forget: () => statements.peek(key) === prepared && statements.delete(key),
  };
  statements.set(key, prepared);
  return prepared;
}
