import { byId, fixture, MANAGERS, SIGNED_IN, TEAM } from "#tests/access";
import { GUANGZHOU } from "#tests/warehouse";

const warehouse = fixture(({ admin }) => admin.post("/admin/origin-warehouses", GUANGZHOU));

export default {
  "marks.get": { allowed: SIGNED_IN, input: ({ owner }) => ({ id: owner.id }) },
  "marks.card": {
    allowed: SIGNED_IN,
    input: async (world) => ({ id: world.owner.id, warehouse_id: (await warehouse(world)).id }),
  },
  "originWarehouses.list": { allowed: TEAM },
  "originWarehouses.get": { allowed: TEAM, input: byId(warehouse) },
  "originWarehouses.create": { allowed: MANAGERS, input: () => ({ ...GUANGZHOU, notes: "请提前电话预约" }) },
  "originWarehouses.update": { allowed: MANAGERS, input: byId(warehouse, { hours: "9:00–17:00" }) },
  "originWarehouses.delete": { allowed: MANAGERS, input: byId(warehouse) },
};
