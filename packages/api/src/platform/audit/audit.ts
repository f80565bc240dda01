import type { Prisma } from "@tallyship/db/client";
import { z } from "zod";
import type { TenantContext, UserContext } from "../context";
import { withoutSecrets } from "../sessions/secrets";
import { idRow, queryRow } from "../transactions/query";
import { findParts, type Part } from "./record-parts";

interface Change {
  /** Left out by a request that learns its user on the way, such as a registration. */
  id?: string;
  action: string;
  input: unknown;
  output: unknown;
  requestId: string;
  deleted?: Part;
}

const withId = z.object({ id: z.guid() });

/** The id under which the database records the changes of a transaction that began without a user. */
async function transactionEntry(ctx: TenantContext): Promise<string> {
  const { id } = await queryRow(ctx, idRow)`SELECT transaction_entry()::text AS id`;
  return id;
}

/**
 * The row that a DELETE names last in its path, read while it still exists. Rows of tables with an audit trigger are
 * skipped: the trigger records them, and a second copy would also need erasing.
 */
export async function aboutToDelete(ctx: TenantContext, path: string, input: unknown): Promise<Part | undefined> {
  const field = /\{(\w+)\}$/.exec(path)?.[1];
  const id = field && z.guid().safeParse((input as Record<string, unknown> | undefined)?.[field]).data;
  const part = id ? (await findParts(ctx, [id])).get(id.toLowerCase()) : undefined;
  return part?.is_recorded ? undefined : part;
}

/** In the change's own transaction, so that the change and its audit entry commit together. */
export async function writeAudit(
  ctx: TenantContext & { user: Pick<UserContext["user"], "id"> },
  { id, action, input, output, requestId, deleted }: Change,
): Promise<void> {
  await ctx.db.auditEntry.createMany({
    data: {
      id: id ?? (await transactionEntry(ctx)),
      user_id: ctx.user.id,
      action,
      record_id: deleted?.owner_id ?? withId.safeParse(input).data?.id ?? withId.safeParse(output).data?.id,
      input: withoutSecrets(deleted ? { ...(input as object), deleted: deleted.facts } : input),
      request_id: requestId,
      created_at: ctx.now,
    },
  });
}

/** For a change that no request made, such as an operator's command. */
export async function insertAuditEntry(ctx: TenantContext, data: Prisma.AuditEntryCreateManyInput): Promise<void> {
  await ctx.db.auditEntry.createMany({ data });
}
