import { byId, fixture, INTERNAL, OPERATORS, TEAM } from "#tests/access";

const BALES = { description: "Bales", quantity: 2, weight_kg: 290, volume_cbm: 1 };

const newShipment = (world) => world.shipment({ customer_id: world.owner.id });
const waiting = fixture(newShipment);

function repackingOf({ id, items: [item] }) {
  const items = [{ ...BALES, like_item_id: item.id }];
  return { id, item_ids: [item.id], items, shelf: INTERNAL, fee: 10, fee_currency: "USD", notes: INTERNAL };
}

const repacking = fixture(async (world) => {
  const { id, ...fields } = repackingOf(await newShipment(world));
  return world.admin.post(`/admin/shipments/${id}/repackings`, { ...fields, fee: null });
});

const repack = { allowed: OPERATORS, input: async (world) => repackingOf(await waiting(world)) };
const undo = { allowed: OPERATORS, input: byId(repacking) };
const list = {
  allowed: TEAM,
  filters: true,
  input: async (world) => ({ customer_id: (await waiting(world)).customer_id }),
};

export default {
  "floor.list": list,
  "floor.groups": list,
  "floor.routes": { allowed: TEAM },
  "floor.setShelf": {
    allowed: OPERATORS,
    async input(world) {
      const { id, items } = await waiting(world);
      return { id, item_ids: [items[0].id], shelf: "B2" };
    },
  },
  "repackings.list": { allowed: TEAM, input: async (world) => ({ id: (await repacking(world)).shipment_id }) },
  "repackings.repack": repack,
  "repackings.previewRepack": repack,
  "repackings.undo": undo,
  "repackings.previewUndo": undo,
};
