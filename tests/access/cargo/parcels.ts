import { byId, fixture, OPERATORS, SIGNED_IN } from "#tests/access";

const REQUESTERS = [...OPERATORS, "customer"];

/** The neighbour announces the same number, and must stay unseen. */
const parcel = fixture(async ({ admin, owner, neighbour }) => {
  await admin.post("/parcels", { customer_id: neighbour.id, courier_number: "SF1000001" });
  return admin.post("/parcels", { customer_id: owner.id, courier_number: "SF1000001" });
});

export default {
  "parcels.list": { allowed: SIGNED_IN, input: (world) => parcel(world).then(() => ({ limit: 1000 })) },
  "parcels.get": { allowed: SIGNED_IN, input: byId(parcel) },
  "parcels.create": {
    allowed: REQUESTERS,
    input: ({ owner }) => ({ customer_id: owner.id, courier_number: "SF1000002" }),
  },
  "parcels.update": { allowed: REQUESTERS, input: byId(parcel, { courier_number: "SF1000003", description: "Shoes" }) },
  "parcels.delete": { allowed: REQUESTERS, input: byId(parcel) },
};
