import { byId, fixture, MANAGERS, PUBLIC, TEAM } from "#tests/access";
import { moneyOf } from "#tests/money";

const category = fixture((world) => world.admin.post("/admin/cargo-categories", { name: "Batteries" }));

/** On a route of its own, so that it changes no other case's prices. */
const tariff = fixture(async (world) => {
  const { id: route_id } = await world.route({ destination_port: "GALBV" });
  const rates = [{ category_id: (await category(world)).id, rate: 420 }];
  return moneyOf(world).tariff({ route_id, rates, surcharges: [{ name: "Fuel", basis: "percent", amount: 5.5 }] });
});

const ownRate = fixture(async (world) => {
  const { route_id } = await tariff(world);
  const { id: rate_id } = await world.admin.post(`/admin/customers/${world.owner.id}/rates`, { route_id, rate: 310 });
  return { id: world.owner.id, rate_id };
});

async function rateFields(world) {
  return { route_id: (await tariff(world)).route_id, category_id: (await category(world)).id, rate: 400 };
}

export default {
  "cargoCategories.choices": { allowed: PUBLIC, input: (world) => category(world).then(() => ({})) },
  "cargoCategories.list": { allowed: TEAM, input: (world) => category(world).then(() => ({})) },
  "cargoCategories.get": { allowed: TEAM, input: byId(category) },
  "cargoCategories.create": { allowed: MANAGERS, input: () => ({ name: "Shoes", shipment_type: "goods" }) },
  "cargoCategories.update": {
    allowed: MANAGERS,
    input: async (world) => ({ id: (await category(world)).id, name: "Cells", archived: true }),
  },
  "cargoCategories.delete": { allowed: MANAGERS, input: byId(category) },

  "customerRates.list": { allowed: TEAM, input: async (world) => ({ id: (await ownRate(world)).id }) },
  "customerRates.get": { allowed: TEAM, input: ownRate },
  "customerRates.create": {
    allowed: MANAGERS,
    input: async (world) => ({ id: world.owner.id, ...(await rateFields(world)) }),
  },
  "customerRates.update": {
    allowed: MANAGERS,
    input: async (world) => ({ ...(await ownRate(world)), ...(await rateFields(world)) }),
  },
  "customerRates.delete": { allowed: MANAGERS, input: ownRate },
};
