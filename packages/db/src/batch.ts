/// <reference path="./pg-utils.d.ts" />
import pg from "pg";
import { prepareValue } from "pg/lib/utils";
import { type Prepared, preparedFor, type RowShape } from "./prepared-statements";

export interface Statement extends pg.QueryConfig {
  values: unknown[];
  rowMode?: string;
}

interface Entry {
  statement: Statement;
  values: (string | Buffer | null)[];
  resolve(result: pg.QueryResult): void;
  reject(error: unknown): void;
}

interface Sent {
  entry: Entry;
  prepared: Prepared;
  /** This batch holds its Parse message. */
  isNew: boolean;
  result: pg.QueryResult;
  shape?: RowShape;
  /** A column could not be read. */
  failure?: unknown;
}

export const AFTER_A_FAILURE = "25P02";
/** PostgreSQL no longer has the statement, or a migration has changed its columns. */
const OUTDATED: unknown[] = ["26000", "0A000"];

const NO_ROWS: pg.FieldDef[] = [];

/**
 * Statements that share one Sync message, so that PostgreSQL answers them all in one packet. The driver would send a
 * Sync for each, and ask for its columns each time. If one fails, PostgreSQL skips those after it.
 */
export class Batch extends pg.Query {
  private readonly entries: Entry[] = [];
  private sent: Sent[] = [];
  private answered = 0;

  constructor(private readonly client: pg.ClientBase) {
    super("");
  }

  get size(): number {
    return this.entries.length;
  }

  add(statement: Statement): Promise<pg.QueryResult> {
    return new Promise((resolve, reject) => {
      this.entries.push({ statement, values: statement.values.map((value) => prepareValue(value)), resolve, reject });
    });
  }

  // The driver calls the methods below.

  override submit = (wire: pg.Connection): void => {
    wire.stream.cork();
    // Making room for a name closes another, and a Close among the statements could be skipped.
    this.sent = this.entries.map((entry) => {
      const prepared = preparedFor(this.client, entry.statement.text, entry.values.length);
      const isNew = !prepared.isParsed;
      prepared.isParsed = true;
      return { entry, prepared, isNew, result: { command: "", rowCount: null, oid: 0, fields: NO_ROWS, rows: [] } };
    });
    for (const sent of this.sent) {
      const { entry, prepared, isNew } = sent;
      if (isNew) wire.parse({ name: prepared.name, text: entry.statement.text, types: [] }, false);
      wire.bind({ statement: prepared.name, values: entry.values }, false);
      if (prepared.shape) useColumns(sent, prepared.shape.fields);
      else wire.describe({ type: "P" }, false);
      wire.execute(null, false);
    }
    wire.sync();
    wire.stream.uncork();
  };

  private get current(): Sent {
    return this.sent[this.answered] as Sent;
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    useColumns(this.current, fields);
  }

  handleDataRow({ fields }: { fields: unknown[] }): void {
    const { current } = this;
    try {
      current.result.rows.push(current.shape?.parseRow(fields));
    } catch (error) {
      current.failure ??= error;
    }
  }

  /** The tag reads like "COMMIT", "SELECT 3" or "INSERT 0 3". */
  handleCommandComplete({ text }: { text: string }): void {
    const words = text.split(" ");
    const count = Number(words.at(-1));
    this.current.result.command = words[0] as string;
    this.current.result.rowCount = Number.isNaN(count) ? null : count;
    this.answered++;
  }

  handleEmptyQuery(): void {
    this.answered++;
  }

  handleReadyForQuery(): void {
    this.sent.forEach(settle);
  }

  /** Also for a lost connection, when nothing may have been sent, and for a commit at the Sync that fails. */
  handleError(error: Error & { code?: string }): void {
    const failed = Math.min(this.answered, this.size - 1);
    this.sent.slice(0, failed).forEach(settle);
    for (const { prepared, isNew } of this.sent.slice(failed))
      if (isNew || OUTDATED.includes(error.code)) prepared.forget?.();
    const skipped = Object.assign(new Error("An earlier statement failed", { cause: error }), {
      code: AFTER_A_FAILURE,
    });
    for (const [place, { reject }] of this.entries.slice(failed).entries()) reject(place === 0 ? error : skipped);
  }
}

function settle({ entry, result, failure }: Sent): void {
  if (failure) entry.reject(failure);
  else entry.resolve(result);
}

interface RowParser extends Pick<RowShape, "parseRow"> {
  addFields(fields: pg.FieldDef[]): void;
}

function useColumns(sent: Sent, fields: pg.FieldDef[]): void {
  const { types, rowMode } = sent.entry.statement;
  const { prepared } = sent;
  if (prepared.shape?.fields !== fields || prepared.shape.types !== types || prepared.shape.rowMode !== rowMode) {
    const parser = new pg.Result(rowMode as string, types as never) as unknown as RowParser;
    parser.addFields(fields);
    prepared.shape = { fields, types, rowMode, parseRow: (values) => parser.parseRow(values) };
  }
  sent.shape = prepared.shape;
  sent.result.fields = fields;
}
