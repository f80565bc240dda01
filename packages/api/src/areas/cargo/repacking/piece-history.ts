import { Prisma } from "@tallyship/db/client";
import { z } from "zod";
import type { TenantContext } from "../../../platform/context";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { execute, queryRow } from "../../../platform/transactions/query";

// These tables' rows are deleted with their piece. They come back with it, so that a replayed scan is still known.
const TABLES = ["scans", "refused_scans", "missing_pieces"];

const historyRow = z.record(z.string(), z.json());

export function historyOf(ctx: TenantContext, pieceIds: string[]): Promise<Prisma.InputJsonObject> {
  const columns = TABLES.map((name) => Prisma.raw(name)).map(
    (table) => Prisma.sql`(SELECT coalesce(jsonb_agg(t), '[]') FROM ${table} t
      WHERE piece_id = ANY(${pieceIds}::uuid[])) AS ${table}`,
  );
  return queryRow(ctx, historyRow)`SELECT ${Prisma.join(columns)}`;
}

/** Leaves out the rows of a container that has since been deleted. */
export function restoreHistory(ctx: TenantContext, repackingId: string): Promise<void> {
  return seeingAllBranches(ctx, async () => {
    for (const name of TABLES)
      await execute(ctx)`
        INSERT INTO ${Prisma.raw(name)}
        SELECT t.* FROM repackings r, jsonb_populate_recordset(NULL::${Prisma.raw(name)}, r.history -> ${name}::text) t
        WHERE r.id = ${repackingId}::uuid
          AND (t.container_id IS NULL OR EXISTS (SELECT FROM containers c WHERE c.id = t.container_id))`;
  });
}
