import {
  type AliasedRawBuilder,
  DummyDriver,
  type Expression,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type RawBuilder,
  type SelectQueryBuilder,
  type SelectQueryNode,
  type Simplify,
  type SqlBool,
  sql,
} from "kysely";
import { COLUMN_TYPES, type Tables } from "../generated/tables";
import { nest } from "./reads/nesting";
import { selectedColumns } from "./reads/selected-columns";

// Reads are built here with Kysely, and run with `ctx.read`. Their rows have the same types as Prisma's.

export type { Tables };
export type Table = keyof Tables;

/** Any select query. */
export interface Read<Row> extends Expression<Row> {
  toOperationNode(): SelectQueryNode;
}
export type RowOf<Query> = Query extends Expression<infer Row> ? Simplify<Row> : never;

export type Condition = Expression<SqlBool>;

/** Only builds queries. It has no connection, so none of them can run outside a tenant's transaction. */
export const reads: Pick<Kysely<Tables>, "selectFrom" | "selectNoFrom" | "with" | "withRecursive"> = new Kysely<Tables>(
  {
    dialect: {
      createAdapter: () => new PostgresAdapter(),
      createDriver: () => new DummyDriver(),
      createIntrospector: (db) => new PostgresIntrospector(db),
      createQueryCompiler: () => new PostgresQueryCompiler(),
    },
  },
);

/** Selects a table's columns, except those `omitted`. */
export function rowsOf<Name extends Table, Omitted extends keyof Tables[Name] = never>(
  table: Name,
  ...omitted: Omitted[]
): SelectQueryBuilder<Tables, Name, Omit<Tables[Name], Omitted>> {
  const columns = Object.keys(COLUMN_TYPES[table] ?? {}).filter((column) => !omitted.includes(column as Omitted));
  return reads.selectFrom(table as Table).select(columns.map((column) => `${table}.${column}`) as never[]) as never;
}

/** A sub-select's rows, in its order, as one column. */
export function many<Row>(query: Read<Row>): RawBuilder<Simplify<Row>[]> {
  return nest(query.toOperationNode(), "many");
}

/** The row of a sub-select that gives at most one. It is null also where a policy hides the row. */
export function one<Row>(query: Read<Row>): RawBuilder<Simplify<Row> | null> {
  return nest(query.toOperationNode(), "one");
}

/**
 * For `=`, in place of `IN`, so that the statement's text does not vary with the number of values. One value is the
 * exception: a kept plan assumes ten, so PostgreSQL would plan for the one again at every run.
 */
export function anyOf<Value>(values: readonly Value[]): RawBuilder<Value> {
  return values.length === 1 ? sql`${values[0]}` : sql`ANY(${values})`;
}

/** For `eb.and`: the filters that were given. Kysely would read null as IS NULL. */
export function given<Filters extends object>(
  filters: Filters,
): { [Name in keyof Filters]?: NonNullable<Filters[Name]> } {
  return Object.fromEntries(Object.entries(filters).filter(([, value]) => value != null)) as never;
}

export function allOf(conditions: (Condition | false | null | undefined | "")[]): Condition {
  const present = conditions.filter((condition) => !!condition).map((condition) => sql`(${condition})`);
  return present.length > 0 ? sql`(${sql.join(present, sql` AND `)})` : sql`true`;
}

/** From `gte` up to but not including `lt`. Either may be missing. */
export function within(value: Expression<Date | null>, { gte, lt }: { gte?: Date; lt?: Date }): Condition {
  return allOf([gte && sql`${value} >= ${gte}`, lt && sql`${value} < ${lt}`]);
}

/** `count(*)` as a number, of the rows that meet `filter` if there is one. */
export function countOf(filter?: Condition): RawBuilder<number> {
  return filter ? sql`(count(*) FILTER (WHERE ${filter}))::int` : sql`count(*)::int`;
}

/** How many rows a query that selects nothing yet has, as one column. */
export function rowCount<Name extends Table>(rows: SelectQueryBuilder<Tables, Name, object>): RawBuilder<number> {
  return sql`${rows.select(countOf().as("count"))}`;
}

/** For a select list: how many rows have each of these values, in a column named after the value. */
export function countEach<Value extends string>(
  column: string,
  values: readonly Value[],
): AliasedRawBuilder<number, Value>[] {
  return values.map((value) => countOf(sql`${sql.ref(column)} = ${value}`).as(value));
}

/** The row of a query that always gives one, such as an aggregate. */
export function only<Row>([row]: Row[]): Row {
  if (!row) throw new Error("A query that always gives a row gave none");
  return row;
}

/** Whether a column that the query selects is a date or an instant. */
export function isDateIn(query: Read<unknown>, column: string): boolean {
  return selectedColumns(query.toOperationNode()).some(([name, type]) => name === column && type === "DateTime");
}
