import { beforeAll, describe, expect, test } from "vitest";
import { branchUser, newBranch } from "#tests/branches";
import { invalid, refused } from "#tests/client";
import { newCompany, PASSWORD } from "#tests/company";
import { csvRows } from "#tests/exports";
import { inboxOf } from "#tests/notifications";
import { drawn, textOf } from "#tests/pdf";
import { callProcedure } from "#tests/procedures";
import { at, jobsDone, sharedServer } from "#tests/server";
import { columnsHolding } from "#tests/traces";
import { startOfDay } from "../../../lib/time-zones";
import { purgeExpired } from "../../../retention";

const PORTS = { origin_port: "AEJEA", destination_port: "CMDLA" };
const contact = { name: "Awa Ngono", phone: "+237 677 12 34 56" };
const path = ({ id }, action = "") => `/admin/quotes/${id}${action}`;
const linkOf = ({ token }, action = "") => `/quote-links/${token}${action}`;

/** XAF 330,000 a CBM, 300,000 from 5 CBM, and batteries at 420,000. It has no container, and so no sailing. */
async function forwarder(settings) {
  const company = await newCompany({ currency: "XAF", ...settings });
  const { admin, visitor } = company;
  const route = await company.route(PORTS);
  const batteries = await admin.post("/admin/cargo-categories", { name: "Batteries" });
  const rates = [
    { from_units: 5, rate: 300_000 },
    { category_id: batteries.id, rate: 420_000 },
  ];
  const terms = { route_id: route.id, shipment_type: "goods", basis: "wm", currency: "XAF", rate: 330_000, rates };
  const tariff = await admin.post("/admin/tariffs", terms);
  const items = [{ volume_cbm: 2 }, { volume_cbm: 1, category_id: batteries.id }];
  return {
    ...company,
    ...{ batteries, terms, tariff, items },
    quote: (fields, client = admin) => client.post("/admin/quotes", { ...PORTS, items, ...fields }),
    accept: (quote, fields) =>
      visitor.try.post(linkOf(quote, "/accept"), { version: quote.version, contact, ...fields }),
    numbers: async (query, client = admin) =>
      (await client.get(`/admin/quotes?${query}`)).quotes.map((quote) => quote.quote_number),
    booking: async (quote) =>
      (await admin.get(`/shipments/${(await admin.get(path(quote))).booking.id}/booking`)).booking,
  };
}

let c;
beforeAll(async () => {
  c = await forwarder({ timezone: "Pacific/Kiritimati" });
});

describe("a quote", () => {
  test("needs only a route and a volume, and makes no customer", async () => {
    const quote = await c.quote({ contact: { name: "Passer-by" } });
    expect(quote).toMatchObject({
      status: "open",
      total: "1080000",
      valid_until: c.day(14),
      needs_contact: true,
      max_kg_per_cbm: 1000,
    });
    expect(quote.quote_number).toBe(`QT-${c.day().slice(0, 4)}-00001`);
    expect(new URL(quote.url).pathname).toBe(`/quote/${quote.token}`);
    expect((await c.admin.get(path(quote))).url).toBe(quote.url);
    expect(await (await c.user("viewer")).get(path(quote))).toMatchObject({ url: null, token: null });
    expect((await c.admin.get("/admin/customers")).total).toBe(0);
    expect(await columnsHolding(await sharedServer(), quote.token)).toEqual([]);

    expect(await c.numbers("search=passer")).toEqual([quote.quote_number]);
    const { results } = await c.admin.get(`/search?search=${quote.quote_number.toLowerCase()}`);
    expect(results).toMatchObject([{ kind: "quote", id: quote.id, exact: true, detail: "Passer-by" }]);
    expect(csvRows(await c.admin.get("/admin/exports/quotes"))).toMatchObject([{ Status: "Open", Total: "1080000" }]);
  });

  test("asks for the figure that its tariff charges by, and for a plausible last day", async () => {
    const { id: route_id } = await c.route({ destination_port: "SNDKR" });
    await c.admin.post("/admin/tariffs", { ...c.terms, route_id, basis: "kg", rate: 900, rates: [] });
    await c.admin.post("/admin/tariffs", { ...c.terms, route_id, shipment_type: "cars", basis: "piece", rates: [] });
    const send = (fields) => c.admin.try.post("/admin/quotes", { ...PORTS, items: c.items, ...fields });
    const toDakar = (fields) => send({ destination_port: "SNDKR", ...fields });
    expect(await send({ items: [{}] })).toMatchObject(invalid("items.0.volume_cbm", "Enter the volume."));
    expect(await toDakar()).toMatchObject(invalid("items.0.weight_kg", expect.stringMatching(/by weight/)));
    expect((await toDakar({ items: [{ weight_kg: 100 }] })).body.total).toBe("90000");
    expect((await toDakar({ type: "cars", items: [{ quantity: 2 }] })).body.total).toBe("660000");
    for (const valid_until of [c.day(-1), c.day(366)])
      expect(await send({ valid_until })).toMatchObject(invalid("valid_until", expect.any(String)));
  });

  test("holds through its last day on the company's calendar", async () => {
    const quote = await c.quote({ valid_until: c.day(1) });
    const midnight = startOfDay(c.tenant.timezone, c.day(2)).getTime();
    const statusAt = (time) =>
      at(new Date(time).toISOString(), async () => (await c.visitor.get(linkOf(quote))).status);
    expect(await statusAt(midnight - 60_000)).toBe("open");
    expect(await statusAt(midnight)).toBe("expired");
    expect(await at(new Date(midnight).toISOString(), () => c.accept(quote))).toMatchObject(
      refused(409, "quote_not_open"),
    );
  });

  test("shows a customer's name and nothing else of theirs, on its page and its PDF", async () => {
    const customer = await c.customer({
      name: "Top Bazar",
      phone: "+237699112233",
      address: "Akwa Nord",
      base_price: 310_000,
    });
    const quote = await c.quote({ customer_id: customer.id });
    const shown = await c.visitor.get(linkOf(quote));
    expect(shown).toMatchObject({ name: "Top Bazar", total: "1040000", needs_contact: false });
    const pdf = await textOf(await c.visitor.get(linkOf(quote, "/pdf")));
    expect(pdf).toMatch(new RegExp(`${quote.quote_number}.*Top Bazar.*Batteries.*1,040,000`, "s"));
    expect(pdf).not.toMatch(/ 0 kg/);
    for (const text of [JSON.stringify(shown), pdf])
      expect(text).not.toMatch(new RegExp(`${customer.id}|${customer.code}|699 ?11|Akwa`));
    expect(await textOf(await c.admin.get(path(quote, "/pdf?language=ar")))).toContain(drawn("بضائع"));
  });

  test("has a link at the caller's address where the server has no public one, and no code on its PDF", async () => {
    const { id, token } = await c.quote();
    const services = { ...(await sharedServer()).services, publicUrl: undefined };
    const caller = { token: c.admin.token, origin: "http://office.example:3000" };
    const call = async (name) => (await callProcedure(services, caller, `savedQuotes.${name}`, { id })).body;
    expect((await call("get")).url).toBe(`${caller.origin}/quote/${token}?tenant=${c.tenant.slug}`);
    expect(JSON.stringify(await call("document"))).not.toContain(token);
  });

  test("keeps the worth of its declared values when the base currency changes", async () => {
    const quote = await c.quote({ items: [{ volume_cbm: 1, value: 60_000 }] });
    const change = (base_currency, exchange_rate) =>
      c.admin.put("/settings/currency", { base_currency, exchange_rate });
    await change("USD", "0.002");
    expect((await c.admin.get(path(quote))).items[0].value).toBe("120");
    await change("XAF", 500);
  });

  test("is made and seen by a branch only at its own ports", async () => {
    const agent = await branchUser(c, await newBranch(c, { name: "Dakar", ports: ["SNDKR"] }));
    expect(await agent.try.post("/admin/quotes", { ...PORTS, items: c.items })).toMatchObject(
      refused(403, "outside_branch_ports"),
    );
    const own = await c.quote({ destination_port: "SNDKR", items: [{ weight_kg: 10 }], contact }, agent);
    const { quotes } = await agent.get("/admin/quotes");
    expect(new Set(quotes.map((quote) => quote.destination_port))).toEqual(new Set(["SNDKR"]));

    // Its booking moves out of the branch's sight, and it is still won.
    const { booking } = await agent.post(path(own, "/accept"));
    await c.admin.put(`/shipments/${booking.id}/booking`, { destination_port: "CMDLA" });
    expect(await agent.get(path(own))).toMatchObject({ status: "won", booking: null });
  });
});

test("only the team is warned when a customer's rate costs more than the tariff, and no quote is measured", async () => {
  const { admin, visitor, ...own } = await forwarder();
  const customer = await own.customer();
  await admin.post(`/admin/customers/${customer.id}/rates`, { route_id: own.terms.route_id, rate: 310_000 });
  const line = { description: "Shoes", quantity: 1, weight_kg: 100 };
  const cargo = (volume_cbm) => ({ ...PORTS, customer_id: customer.id, items: [{ ...line, volume_cbm }] });
  const warned = {
    total: "1860000",
    warnings: [{ code: "tariff_cheaper", message: expect.stringContaining("1,800,000") }],
  };
  expect((await own.quote(cargo(4))).warnings).toEqual([]);
  const calculate = (client) => client.post(`/customers/${customer.id}/quotes`, { ...PORTS, items: cargo(6).items });
  expect(await admin.post("/admin/quotes/preview", cargo(6))).toMatchObject(warned);
  expect(await calculate(admin)).toMatchObject(warned);
  const quote = await own.quote(cargo(6));
  expect(quote).toMatchObject(warned);

  const pdf = await textOf(await admin.get(path(quote, "/pdf")));
  expect(pdf).toMatch(/Declared 6\sCBM, 100\skg/);
  expect(pdf).not.toMatch(/Measured|1,800,000/);
  expect((await visitor.get(linkOf(quote))).warnings).toEqual([]);
  const login = await own.user("customer", customer);
  expect((await calculate(login)).warnings).toEqual([]);
  const { booking } = await admin.post(path(quote, "/accept"));
  expect((await login.get(`/shipments/${booking.id}/booking`)).booking.quote.warnings).toEqual([]);
});

describe("accepting", () => {
  test("again succeeds with the same details, and says that other details were not saved", async () => {
    const own = await forwarder();
    const quote = await own.quote();
    await own.accept(quote);
    expect((await own.accept(quote, { contact: { ...contact, phone: "+237677123456" } })).body.status).toBe("won");
    const taken = refused(409, "quote_already_accepted");
    for (const other of [{ name: "Paul Biyong" }, { phone: "+237699112233" }, { email: "awa@example.com" }])
      expect(await own.accept(quote, { contact: { ...contact, ...other } })).toMatchObject(taken);
    const { id: customer_id } = await own.customer();
    expect(await own.admin.try.post(path(quote, "/accept"), { customer_id })).toMatchObject(taken);
    expect((await own.booking(quote)).customer).toMatchObject({ name: contact.name, phone: "+237677123456" });
  });

  test("for a new contact sends them nothing, and cancelling sends them the reason", async () => {
    const { admin, quote } = await forwarder();
    const sent = async () => jobsDone().then(async () => JSON.stringify(await admin.get("/admin/messages")));
    const { booking } = await admin.post(path(await quote(), "/accept"), { contact });
    expect(await sent()).not.toContain(booking.tracking_number);
    await admin.post(`/shipments/${booking.id}/booking/cancel`, { reason: "No room left" });
    expect(await sent()).toContain("No room left");
  });

  test("makes one booking at the quoted prices, which last through its changes to its invoice", async () => {
    const own = await forwarder();
    const { admin } = own;
    const quote = await own.quote();
    await admin.put(`/admin/tariffs/${own.tariff.id}`, { rate: 500_000, rates: [] });
    expect(await admin.delete(`/admin/cargo-categories/${own.batteries.id}`)).toMatchObject({ archived: true });
    expect(await own.accept(quote, { contact: null })).toMatchObject(invalid("contact", expect.any(String)));

    const answers = await Promise.all([own.accept(quote), own.accept(quote), own.accept(quote)]);
    const { bookings } = await admin.get("/admin/bookings");
    const { quote_number } = quote;
    expect(bookings).toMatchObject([
      { state: "new", sailing: null, quote_id: quote.id, quote_number, quote: { total: "1080000" } },
    ]);
    const [{ id, tracking_number, customer }] = bookings;
    for (const { body } of answers)
      expect(body).toMatchObject({ status: "won", booking: { tracking_number, answer: "pending" } });
    expect((await admin.get("/admin/customers")).customers).toMatchObject([
      { phone: "+237677123456", confirmed: false },
    ]);
    expect(await own.numbers(`status=won&customer_id=${customer.id}&search=ngono`)).toEqual([quote_number]);
    expect(await inboxOf(admin, "type=booking")).toMatchObject([{ message: expect.stringContaining(quote_number) }]);

    const shipment = await admin.get(`/shipments/${id}`);
    expect(shipment).toMatchObject({ quote_number, warnings: [{ code: "not_weighed" }] });
    const receive = () => admin.try.put(`/shipments/${id}/status`, { status: "received", location: "Dubai" });
    expect(await receive()).toMatchObject(refused(409, "weight_required"));
    const bill = { customer_id: customer.id, kind: "shipment", shipment_id: id };
    expect(await admin.try.post("/invoices", bill)).toMatchObject(refused(409, "weight_required"));
    const dropOff = { shipment_id: id, items: shipment.items };
    expect((await admin.try.post("/admin/drop-offs", dropOff)).body.fields).toHaveProperty(["items.0.weight_kg"]);
    const bales = { item_ids: [shipment.items[0].id], items: [{ ...shipment.items[0], weight_kg: 200 }] };
    expect((await admin.try.post(`/admin/shipments/${id}/repackings`, bales)).status).toBe(409);
    const container = await own.container({ route_id: own.terms.route_id });
    expect((await admin.try.post(`/shipments/${id}/assign/${container.id}`)).body.code).toBe("cargo_not_received");

    const items = shipment.items.map((item, line) => ({ ...item, weight_kg: 200, volume_cbm: line ? 1 : 4.5 }));
    expect((await admin.put(`/shipments/${id}/booking`, { ...PORTS, items })).quote.total).toBe("1770000");
    expect((await admin.post(`/shipments/${id}/booking/quotes`, { ...PORTS, items })).total).toBe("1770000");
    expect((await receive()).status).toBe(200);
    const { id: customer_id } = await own.customer();
    await admin.post(`/shipments/${id}/change-customer`, { customer_id, reason: "Her company pays" });
    expect((await admin.post("/invoices", { customer_id, kind: "shipment", shipment_id: id })).total).toBe("1770000");
  });

  test("keeps a customer's own price through a new exchange rate, and does not pass it to another customer", async () => {
    const own = await forwarder({ currency: "USD" });
    const { admin } = own;
    const setRate = (rate) => admin.post("/admin/exchange-rates", { currency: "XAF", rate });
    await setRate(600);
    const customer = await own.customer({ base_price: 500 });
    const quote = await own.quote({ customer_id: customer.id, items: [{ volume_cbm: 2, weight_kg: 90 }] });
    await setRate(650);
    await admin.put(`/admin/customers/${customer.id}`, { base_price: 700 });
    await own.accept(quote, { contact: null });

    const { id } = await own.booking(quote);
    const changed = await (await own.user("customer", customer)).put(`/shipments/${id}/booking`, PORTS);
    expect(changed).toMatchObject({ quote: { total: "600000" }, quote_number: quote.quote_number, quote_id: null });
    await admin.put(`/shipments/${id}`, { customer_id: (await own.customer()).id });
    expect((await own.booking(quote)).quote.total).toBe("660000");
    await admin.put(`/shipments/${id}`, { customer_id: customer.id });
    const invoice = await admin.post("/invoices", { customer_id: customer.id, kind: "shipment", shipment_id: id });
    expect(invoice.total).toBe("600000");
  });

  test("counts toward the limit on visitors' bookings, which a repeat does not", async () => {
    const own = await forwarder();
    const [first, second] = [await own.quote(), await own.quote()];
    await own.accept(first);
    for (let count = 1; count < 20; count++) await own.accept(second, { version: 0 });
    expect(await own.accept(second)).toMatchObject(refused(429, "too_many_attempts"));
    expect((await own.accept(first)).body.status).toBe("won");
  });
});

describe("the ways back", () => {
  test("a correction keeps the rates, and what was on screen before it cannot be accepted", async () => {
    const own = await forwarder();
    const seen = await own.quote({ insured: true });
    await own.admin.put(`/admin/tariffs/${own.tariff.id}`, { rate: 500_000 });
    const extended = await own.admin.put(path(seen), { valid_until: own.day(30) });
    expect(extended).toMatchObject({ total: "1080000", insured: true, valid_until: own.day(30), url: seen.url });
    const corrected = await own.admin.put(path(seen), { items: [{ volume_cbm: 3 }] });
    expect(corrected.total).toBe("990000");
    expect(await own.accept(seen)).toMatchObject(refused(409, "quote_changed"));
    expect((await own.admin.put(path(seen), { customer_id: (await own.customer()).id })).total).toBe("1500000");
  });

  test("withdrawing, and revoking the link, are undone", async () => {
    const quote = await c.quote();
    const withdrawn = await c.admin.post(path(quote, "/withdraw"));
    expect(await c.numbers("status=withdrawn")).toEqual([quote.quote_number]);
    expect(await c.accept(withdrawn)).toMatchObject(refused(409, "quote_not_open"));
    expect(await c.admin.try.put(path(quote), { insured: true })).toMatchObject(refused(409, "quote_not_open"));
    await c.admin.post(path(quote, "/reopen"));

    expect(await c.admin.delete(path(quote, "/link"))).toMatchObject({ url: null });
    for (const action of ["", "/pdf"])
      expect(await c.visitor.try.get(linkOf(quote, action))).toMatchObject(refused(410, "link_revoked"));
    const relinked = await c.admin.post(path(quote, "/link"));
    expect((await c.accept(quote)).status).toBe(404);
    expect((await c.accept(relinked)).body.status).toBe("won");
  });

  test("a deleted booking reopens its quote, and a cancelled one closes it until the team reopens it", async () => {
    const quote = await c.quote();
    const { id: customer_id } = await c.customer();
    const accept = async () => (await c.admin.post(path(quote, "/accept"), { customer_id })).booking.id;
    await c.admin.delete(`/shipments/${await accept()}`);
    expect((await c.admin.get(path(quote))).status).toBe("open");

    const id = await accept();
    expect(await accept()).toBe(id);
    expect((await c.booking(quote)).state).toBe("confirmed");
    expect(await c.admin.try.delete(path(quote))).toMatchObject(refused(409, "quote_booked"));
    await c.admin.post(`/shipments/${id}/booking/cancel`);
    const cancelled = await c.visitor.get(linkOf(quote));
    expect(cancelled.status).toBe("cancelled");
    expect(await c.accept({ ...quote, ...cancelled })).toMatchObject(refused(409, "quote_not_open"));
    expect(await c.admin.post(path(quote, "/reopen"))).toMatchObject({
      status: "open",
      booking: null,
      total: "1080000",
    });
    expect(await accept()).not.toBe(id);
  });
});

describe("people", () => {
  test("a quote follows a merge and its undoing, and closes with its customer's account", async () => {
    const [double, survivor] = [await c.customer(), await c.customer()];
    const quote = await c.quote({ customer_id: double.id });
    await c.admin.post(`/admin/customers/${double.id}/merge`, { customer_id: survivor.id });
    expect(await c.numbers(`customer_id=${survivor.id}`)).toEqual([quote.quote_number]);
    await c.admin.post(`/admin/customers/${double.id}/unmerge`);
    expect(await c.numbers(`customer_id=${survivor.id}`)).toEqual([]);

    await (await c.user("customer", double)).delete("/settings/delete-account", { password: PASSWORD });
    expect(await c.admin.get(path(quote))).toMatchObject({ status: "withdrawn", url: null });
  });

  test("a prospect leaves no trace once removed, or a year after a quote that they never took", async () => {
    const server = await sharedServer();
    const taken = await c.quote({ contact: { name: "Zebulon Taken", phone: "+237655000111" } });
    await c.accept(taken, { contact: null });
    await jobsDone();
    await c.admin.post("/admin/customers/remove-contacts", { ids: [(await c.booking(taken)).customer.id] });
    await jobsDone();
    expect(await columnsHolding(server, "Zebulon|655000111")).toEqual([]);

    const idle = await c.quote({ contact: { name: "Zebulon Idle" } });
    const kept = await c.quote({ customer_id: (await c.customer()).id });
    async function purgeAfter(days) {
      await server.database.queryAsOwner("UPDATE quotes SET valid_until = current_date - $2::int WHERE id = ANY($1)", [
        [idle.id, kept.id],
        days,
      ]);
      await purgeExpired(server.database);
      return c.numbers("status=expired");
    }
    expect(await purgeAfter(360)).toEqual([kept.quote_number, idle.quote_number]);
    expect(await purgeAfter(370)).toEqual([kept.quote_number]);
    expect(await columnsHolding(server, "Zebulon")).toEqual([]);
  });
});
