import { allOf, type RowOf, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import type { TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { wordPatterns } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { refusal } from "../errors";
import { findPorts } from "../ports/port-directory";
import type { ListWarehousesInput } from "./schemas";

const warehouseView = rowsOf("origin_warehouses", "tenant_id");
type Row = RowOf<typeof warehouseView>;
export type WarehouseView = Row & { port_name: string };

async function present(ctx: TenantContext, rows: Row[]): Promise<WarehouseView[]> {
  const ports = await findPorts(
    ctx,
    rows.map(({ port }) => port),
  );
  return rows.map((row) => ({ ...row, port_name: ports.get(row.port)?.name ?? row.port }));
}

export async function getWarehouse(ctx: TenantContext, id: string): Promise<WarehouseView> {
  const [warehouse] = await present(ctx, await ctx.read(warehouseView.where("id", "=", id)));
  if (!warehouse) throw refusal("warehouse_not_found");
  return warehouse;
}

export async function allWarehouses(ctx: TenantContext): Promise<WarehouseView[]> {
  return present(ctx, await ctx.read(warehouseView.orderBy("created_at").orderBy("id")));
}

export async function listWarehouses(
  ctx: TenantContext,
  input: ListWarehousesInput,
): Promise<Page & { origin_warehouses: WarehouseView[] }> {
  const words = wordPatterns(input.search).map(
    (word) => sql<boolean>`concat_ws(' ', name, port, address) ILIKE ${word}`,
  );
  const { rows, page } = await readPage(ctx, input, warehouseView.where(allOf(words)));
  return { ...page, origin_warehouses: await present(ctx, rows) };
}
