import { userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { byIdInput } from "../../../platform/schemas/fields";
import { deletedOut } from "../../../platform/schemas/outputs";
import { getWarehouse, listWarehouses } from "./queries";
import {
  createWarehouseInput,
  listWarehousesInput,
  originWarehouseOut,
  updateWarehouseInput,
  warehouseListOut,
} from "./schemas";
import { createWarehouse, deleteWarehouse, updateWarehouse } from "./write-warehouse";

export const originWarehousesRouter = router({
  list: userProcedure("records:read")
    .meta(rest("GET", "/admin/origin-warehouses", "List the warehouses that suppliers deliver to"))
    .input(listWarehousesInput)
    .output(warehouseListOut)
    .query(({ ctx, input }) => listWarehouses(ctx, input)),

  get: userProcedure("records:read")
    .meta(rest("GET", "/admin/origin-warehouses/{id}", "Get an origin warehouse"))
    .input(byIdInput)
    .output(originWarehouseOut)
    .query(({ ctx, input }) => getWarehouse(ctx, input.id)),

  create: userProcedure("routes:write")
    .meta(rest("POST", "/admin/origin-warehouses", "Add an origin warehouse", 201))
    .input(createWarehouseInput)
    .output(originWarehouseOut)
    .mutation(async ({ ctx, input }) => getWarehouse(ctx, await createWarehouse(ctx, input))),

  update: userProcedure("routes:write")
    .meta(rest("PUT", "/admin/origin-warehouses/{id}", "Change an origin warehouse"))
    .input(updateWarehouseInput)
    .output(originWarehouseOut)
    .mutation(async ({ ctx, input }) => {
      await updateWarehouse(ctx, input);
      return getWarehouse(ctx, input.id);
    }),

  delete: userProcedure("records:delete")
    .meta(rest("DELETE", "/admin/origin-warehouses/{id}", "Delete an origin warehouse"))
    .input(byIdInput)
    .output(deletedOut)
    .mutation(({ ctx, input }) => deleteWarehouse(ctx, input.id)),
});
