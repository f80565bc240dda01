import type { Read } from "@tallyship/db/reads";
import { type AliasableExpression, expressionBuilder, type RawBuilder, sql } from "kysely";

/** The sum of a column of minor units, or 0. */
export function sumOf(column: string): AliasableExpression<bigint> {
  return expressionBuilder().cast<bigint>(sql`coalesce(sum(${sql.ref(column)}), 0)`, "bigint");
}

/** For `=`. Unlike `IN`, it runs the sub-select first, and then looks up each id in an index. */
export function anyFrom(ids: Read<object> | RawBuilder<unknown>): RawBuilder<string> {
  return sql`ANY(ARRAY${ids})`;
}

/** SQL for the part of the payment `id` that went to invoices which the caller's branch cannot see. */
export const PAID_OUTSIDE_BRANCH = "coalesce(paid_outside_branch(id, (SELECT branch_tokens())), 0)";
