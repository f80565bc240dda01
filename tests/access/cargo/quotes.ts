import { byId, fixture, MANAGERS, OPERATORS, ownShipment, PUBLIC, SIGNED_IN, TEAM } from "#tests/access";
import { CARTONS } from "#tests/company";

// On a route of their own, so that other cases' cargo keeps its prices.
const PORTS = { origin_port: "AEJEA", destination_port: "SNDKR" };

const request = fixture(async (world) => {
  const route = await world.route(PORTS);
  await world.admin.post("/admin/tariffs", {
    route_id: route.id,
    shipment_type: "goods",
    basis: "wm",
    currency: "USD",
    rate: 320,
  });
  return { ...PORTS, customer_id: world.owner.id, items: [{ volume_cbm: 2 }] };
});
const newQuote = async (world) => world.admin.post("/admin/quotes", await request(world));
const quote = fixture(newQuote);
const withdrawn = fixture(async (world) => world.admin.post(`/admin/quotes/${(await newQuote(world)).id}/withdraw`));
const booking = fixture((world) => request(world).then(() => ownShipment(world, { ...PORTS, status: "booked" })));
const byToken = async (world) => ({ token: (await quote(world)).token });

export default {
  "quotes.forBooking": { allowed: SIGNED_IN, input: byId(booking, { ...PORTS, items: [CARTONS] }) },
  "savedQuotes.list": {
    allowed: TEAM,
    filters: true,
    input: async (world) => ({ customer_id: (await quote(world)).customer_id }),
  },
  "savedQuotes.get": { allowed: TEAM, input: byId(quote) },
  "savedQuotes.document": { allowed: TEAM, input: byId(quote) },
  "savedQuotes.preview": {
    allowed: OPERATORS,
    input: async (world) => ({ ...(await request(world)), quote_id: (await quote(world)).id }),
  },
  "savedQuotes.create": { allowed: OPERATORS, input: request },
  "savedQuotes.update": { allowed: OPERATORS, input: byId(quote, { items: [{ volume_cbm: 3 }] }) },
  "savedQuotes.delete": { allowed: MANAGERS, input: byId(quote) },
  "savedQuotes.accept": { allowed: OPERATORS, input: byId(quote) },
  "savedQuotes.withdraw": { allowed: OPERATORS, input: byId(quote) },
  "savedQuotes.reopen": { allowed: OPERATORS, input: byId(withdrawn) },
  "savedQuotes.replaceLink": { allowed: OPERATORS, input: byId(quote) },
  "savedQuotes.revokeLink": { allowed: OPERATORS, input: byId(quote) },
  "quoteLinks.get": { allowed: PUBLIC, input: byToken },
  "quoteLinks.document": { allowed: PUBLIC, input: byToken, opensAnywhere: true },
  "quoteLinks.accept": {
    allowed: PUBLIC,
    once: true,
    input: async (world) => ({ ...(await byToken(world)), version: 1 }),
  },
};
