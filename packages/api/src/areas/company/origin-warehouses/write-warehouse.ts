import { m } from "@tallyship/i18n/messages";
import { invalidFields } from "../../../lib/refusals";
import { assertVersion, NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type TenantContext } from "../../../platform/context";
import type { Deleted } from "../../../platform/schemas/outputs";
import { lockRows } from "../../../platform/transactions/locks";
import { refusal } from "../errors";
import { findPorts } from "../ports/port-directory";
import { getWarehouse } from "./queries";
import type { CreateWarehouseInput, UpdateWarehouseInput } from "./schemas";

async function assertKnownPort(ctx: TenantContext, code: string): Promise<void> {
  if (!(await findPorts(ctx, [code])).has(code)) throw invalidFields({ port: m.invalid_port_unknown({ code }) });
}

/** A port may have several, such as one in Guangzhou and one in Foshan. */
export async function createWarehouse(ctx: TenantContext, input: CreateWarehouseInput): Promise<string> {
  await assertKnownPort(ctx, input.port);
  return (await ctx.db.originWarehouse.create({ data: { ...input, created_at: ctx.now } })).id;
}

export async function updateWarehouse(
  ctx: TenantContext,
  { id, version, ...changes }: UpdateWarehouseInput,
): Promise<void> {
  await lockRows(ctx, "origin_warehouses", [id]);
  assertVersion(await getWarehouse(ctx, id), version);
  if (changes.port) await assertKnownPort(ctx, changes.port);
  await ctx.db.originWarehouse.update({ where: keyOf(ctx, id), data: { ...changes, ...NEXT_VERSION } });
}

export async function deleteWarehouse(ctx: TenantContext, id: string): Promise<Deleted> {
  const { count } = await ctx.db.originWarehouse.deleteMany({ where: { id } });
  if (count === 0) throw refusal("warehouse_not_found");
  return { id, archived: false };
}
