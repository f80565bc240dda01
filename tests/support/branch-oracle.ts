import { readFileSync } from "node:fs";
import { REQUEST_ROLE } from "@tallyship/db/tenant-scope";
import { projectPath } from "./paths";

/** The tables that store their rule. */
export const RULED = [
  "customers",
  "containers",
  "invoices",
  "payments",
  "delivery_receipts",
  "pickup_requests",
  "tickets",
  "messages",
];

/** The rows of a company whose stored rule is not what their records now give. */
export async function staleRules(database, tenantId) {
  const stale = (table, column, rule) =>
    `SELECT '${table}.${column}' AS rule, ${column}::text AS stored, ${rule}(t)::text AS computed FROM ${table} t
     WHERE tenant_id = $1 AND ${column} IS DISTINCT FROM ${rule}(t)`;
  const selects = [
    ...RULED.map((table) => stale(table, "seen_by", "rule_of")),
    stale("customers", "wholly_seen_by", "whole_rule_of"),
  ];
  return (await database.queryAsOwner(selects.join(" UNION ALL "), [tenantId])).rows;
}

/** Installs branch-oracle.sql. The result tells what a branch sees of each table, by the oracle and by the policies. */
export async function installOracle(database) {
  await database.queryAsOwner(readFileSync(projectPath("tests/support/branch-oracle.sql"), "utf8"));
  const { rows: tables } = await database.queryAsOwner("SELECT * FROM oracle.conditions");
  const rowsOf = (conditionOf) =>
    tables
      .map(
        (table) => `SELECT '${table.name}' AS name, array_agg(ctid::text ORDER BY ctid) AS rows FROM ${table.name}
          WHERE tenant_id = current_tenant() AND (${conditionOf(table)})`,
      )
      .join(" UNION ALL ");
  const paidOutside = `SELECT 'paid_outside_branch', array_agg(paid_outside_branch(id, branch_tokens())::text ORDER BY id)
    FROM payments WHERE tenant_id = current_tenant()`;

  // One snapshot, since jobs go on writing.
  return async (tenantId, branchId) => {
    const results = await database.queryAsOwner(`BEGIN ISOLATION LEVEL REPEATABLE READ;
      SET LOCAL app.tenant = '${tenantId}'; SET LOCAL app.branch = '${branchId}'; SET LOCAL jit = off;
      SET LOCAL search_path = oracle, public;
      ${rowsOf(({ condition }) => condition)} UNION ALL ${paidOutside} AND branch_sees(payments);
      SET LOCAL search_path = public; SET LOCAL ROLE ${REQUEST_ROLE};
      ${rowsOf(() => "true")} UNION ALL ${paidOutside};
      COMMIT`);
    const [oracle, policies] = results
      .filter(({ rows }) => rows.length > 0)
      .map(({ rows }) => Object.fromEntries(rows.map(({ name, rows }) => [name, rows ?? []])));
    return { oracle, policies };
  };
}
