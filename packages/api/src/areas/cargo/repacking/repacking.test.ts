import { beforeAll, expect, test } from "vitest";
import { CARTONS, newCompany } from "#tests/company";
import { fileForm, PICTURE } from "#tests/files";
import { moneyOf } from "#tests/money";
import { textOf } from "#tests/pdf";
import { jobsDone } from "#tests/server";
import { warehouseOf } from "#tests/warehouse";

/** 1.08 CBM: 370.60 before tax. */
const SHIRTS = { ...CARTONS, description: "Shirts", quantity: 10, weight_kg: 250, value: 1000, hs_code: "6109" };
const BALES = { description: "Bales", quantity: 2, weight_kg: 240, volume_cbm: 0.8 };

let company;
let admin;
let staff;
let money;
let warehouse;

beforeAll(async () => {
  company = await newCompany();
  ({ admin } = company);
  staff = await company.user("staff");
  money = moneyOf(company);
  warehouse = warehouseOf(company);
  await money.tariff();
  await admin.put("/tenant/rules", { default_tax_rate: 10 });
});

async function receive(fields) {
  const customer_id = (await company.customer()).id;
  const dropOff = await warehouse.receive(0, { customer_id, items: [SHIRTS], shelf: "A3", ...fields });
  return { ...dropOff.shipment, dropOff, barcodes: dropOff.pieces.map(({ barcode }) => barcode) };
}
const send = (path, { id, barcodes }, fields, client) =>
  client.try.post(`/admin/shipments/${id}/${path}`, { barcodes, items: [BALES], ...fields });
const tryRepack = (shipment, fields, client = admin) => send("repackings", shipment, fields, client);
async function repack(...given) {
  const { status, body } = await tryRepack(...given);
  expect(status, JSON.stringify(body)).toBe(201);
  return body;
}
const undo = ({ id }, client = admin) => client.try.post(`/admin/repackings/${id}/undo`, {});
const read = ({ id }) => admin.get(`/shipments/${id}`);
const needsManager = async ({ id }, client) =>
  (await client.get(`/admin/shipments/${id}/repackings`)).repackings.at(-1).undo_needs_manager;
const usd = (amount) => ({ currency: "USD", amount });

async function cargoOf(shipment) {
  const { version, ...fields } = await read(shipment);
  return { ...fields, pieces: await warehouse.piecesOf(shipment.id) };
}

async function owedBy({ customer_id }) {
  const { invoices } = await admin.get(`/invoices?customer_id=${customer_id}`);
  return invoices.reduce((sum, { amount_due }) => sum + Number(amount_due), 0).toFixed(2);
}

test("10 cartons become 2 bales that keep their value, code, shelf and age, and undoing it restores all", async () => {
  const shipment = await receive({ occurred_at: new Date(Date.now() - 9.5 * 86_400_000) });
  const before = await cargoOf(shipment);
  const repacking = await repack(shipment, { notes: "Pressed" }, staff);
  const [{ barcodes }] = repacking.new_items;
  expect(await cargoOf(shipment)).toMatchObject({
    ...{ piece_count: 2, weight_kg: 240, volume_cbm: 0.8, total_value: "1000.00", status: "received" },
    items: [{ description: "Bales", hs_code: "6109", length_cm: null }],
    pieces: barcodes.map((barcode) => ({ barcode, shelf: "A3" })),
  });
  expect((await admin.get(`/admin/warehouse/floor?customer_id=${shipment.customer_id}`)).lots).toMatchObject([
    { piece_count: 2, age_days: 9 },
  ]);
  expect(await admin.get(`/admin/drop-offs/${shipment.dropOff.id}`)).toMatchObject({ piece_count: 10, weight_kg: 250 });
  const { events } = await company.visitor.get(`/shipments/track/${shipment.tracking_number}`);
  expect(events.at(-1)).toMatchObject({ kind: "repacked", piece_count: 10, new_piece_count: 2 });

  const lookUp = async (code) => (await admin.try.get(`/admin/warehouse/look-up?code=${code}`)).body;
  const refusal = { code: "piece_repacked", error: expect.stringContaining(barcodes.join(", ")) };
  expect(await lookUp(shipment.barcodes[0])).toMatchObject(refusal);
  expect((await warehouse.scan(await company.container(), "load", before.pieces[0])).body).toMatchObject(refusal);
  const copy = (await admin.get("/admin/warehouse/snapshot")).shipments.find(({ id }) => id === shipment.id);
  expect(copy.retired_barcodes.toSorted()).toEqual(shipment.barcodes.toSorted());
  const reused = { shipment_id: shipment.id, items: [{ ...BALES, barcodes: shipment.barcodes.slice(0, 2) }] };
  expect((await admin.try.post("/admin/drop-offs", reused)).body.code).toBe("barcode_exists");

  expect((await undo(repacking, staff)).body).toMatchObject({ undone_at: expect.any(String), billing_changes: [] });
  expect(await cargoOf(shipment)).toEqual(before);
  expect(await lookUp(shipment.barcodes[0])).toMatchObject({ kind: "piece" });
  expect((await lookUp(barcodes[0])).error).toContain("undone");
  expect((await undo(repacking)).body.code).toBe("repacking_undone");
});

test("some pieces take their share, and rejoin their line in any order of undoing", async () => {
  const shipment = await receive({ items: [{ ...SHIRTS, quantity: 3, weight_kg: 100 }] });
  const before = await cargoOf(shipment);
  const first = await repack(shipment, { barcodes: shipment.barcodes.slice(0, 1) });
  expect((await read(shipment)).items).toMatchObject([
    { quantity: 2, weight_kg: 66.667, value: "666.67" },
    { description: "Bales", value: "333.33" },
  ]);
  const second = await repack(shipment, { barcodes: undefined, item_ids: [shipment.items[0].id] });
  const third = await repack(shipment, { barcodes: first.new_items[0].barcodes });
  expect((await undo(first)).body.code).toBe("repacking_changed");
  for (const each of [third, first, second]) expect((await undo(each)).status).toBe(200);
  expect(await cargoOf(shipment)).toEqual(before);
});

test("lines that differ in HS code or category are never merged in silence", async () => {
  const category = await admin.post("/admin/cargo-categories", { name: "Batteries" });
  const shipment = await receive({
    items: [SHIRTS, { ...SHIRTS, description: "Cells", value: 50, category_id: category.id }],
  });
  const [shirts, cells] = shipment.items.map(({ id }) => ({ ...BALES, like_item_id: id }));
  expect((await tryRepack(shipment)).body.fields).toHaveProperty(["items.0.like_item_id"]);

  const mixed = await repack(shipment, { items: [{ ...shirts, weight_kg: 480 }] });
  expect(mixed.warnings).toMatchObject([{ code: "goods_mixed", message: expect.stringContaining("Cells") }]);
  expect(mixed).toMatchObject({ old_items: [{}, { category_id: category.id }], new_items: [{ value: "1050.00" }] });
  await admin.try.delete(`/admin/cargo-categories/${category.id}`);
  expect((await undo(mixed)).status).toBe(200);

  expect((await repack(shipment, { items: [shirts, cells] })).warnings).toEqual([]);
  expect((await read(shipment)).items).toMatchObject([
    { category_id: null, value: "1000.00" },
    { category_id: category.id, value: "50.00" },
  ]);
});

test("damage and its photos pass to the new pieces, and the customer is not told of it again", async () => {
  const customer = await company.customer();
  const portal = await company.user("customer", customer);
  const shipment = await receive({
    customer_id: customer.id,
    items: [{ ...SHIRTS, damaged_quantity: 1 }],
    damage: "Wet",
  });
  await admin.post(`/admin/drop-offs/${shipment.dropOff.id}/photos`, fileForm(PICTURE, "pallet.png"));
  await admin.post(`/admin/pieces/${shipment.dropOff.pieces[0].id}/photos`, fileForm(PICTURE, "corner.png"));
  await jobsDone();
  const damageNews = async () =>
    (await portal.get("/notifications")).notifications.filter(({ title }) => /damaged/i.test(title));
  const told = await damageNews();
  expect(told).toHaveLength(1);

  expect((await tryRepack(shipment, { items: [{ ...BALES, damaged_quantity: 0 }] })).status).toBe(400);
  const repacking = await repack(shipment, { items: [{ ...BALES, damaged_quantity: 1 }] });
  const pieces = await warehouse.piecesOf(shipment.id);
  expect(pieces).toMatchObject([
    { damage: "Wet", damage_noted: "on_receipt", photos: [{ name: "pallet.jpg" }, { name: "corner.jpg" }] },
    { condition: "good", photos: [] },
  ]);
  await admin.put(`/shipments/${shipment.id}/status`, { status: "processing", location: "Bay 4" });
  await jobsDone();
  expect(await damageNews()).toEqual(told);

  await admin.put(`/admin/pieces/${pieces[1].id}/condition`, { condition: "damaged" });
  expect((await undo(repacking)).body.code).toBe("repacking_changed");
});

test("invoiced cargo is priced again, as previewed and within staff's limit", async () => {
  const shipment = await receive();
  const invoice = await money.bill(shipment);
  expect(invoice.total).toBe("407.66");
  expect((await tryRepack(shipment, {}, staff)).body.code).toBe("discount_limit_exceeded");

  // 0.28 CBM less at 320, and a fee of 20, both with 10% tax.
  const effects = { billing_changes: [usd("-98.56")], fee_change: usd("22.00") };
  const { body: preview } = await send("repacking-preview", shipment, { fee: 20 }, admin);
  expect([preview, await owedBy(shipment)]).toMatchObject([effects, "407.66"]);
  const repacking = await repack(shipment, { fee: 20, version: preview.version });
  expect([repacking, await owedBy(shipment)]).toMatchObject([effects, "331.10"]);
  expect((await admin.try.post("/invoices", money.billInput(shipment))).body.code).toBe("nothing_to_bill");

  expect([await needsManager(shipment, staff), await needsManager(shipment, admin)]).toEqual([true, false]);
  expect((await undo(repacking, staff)).body.code).toBe("fee_needs_manager");
  expect((await undo(repacking)).body).toMatchObject({ billing_changes: [usd("98.56")], fee_change: usd("-22.00") });
  expect(await owedBy(shipment)).toBe("407.66");
  expect((await warehouse.piecesOf(shipment.id)).map(({ invoice_id }) => invoice_id)).toEqual(
    Array(10).fill(invoice.id),
  );
});

test("the invoice's cover follows: a draft, a later invoice, and cargo that is only partly billed", async () => {
  const drafted = await receive();
  const draft = await money.bill(drafted, { issue: false });
  await repack(drafted, {}, staff);
  expect(await money.read(draft)).toMatchObject({ total: "309.10", shipments: [{ piece_count: 2 }] });

  const later = await receive();
  const early = await repack(later);
  await money.bill(later);
  await undo(early);
  expect(await owedBy(later)).toBe("407.66");

  const partly = await receive();
  await money.bill(partly);
  const more = await admin.post("/admin/drop-offs", { shipment_id: partly.id, items: [SHIRTS] });
  const all = { barcodes: [...partly.barcodes, ...more.pieces.map(({ barcode }) => barcode)] };
  const together = await repack(partly, { ...all, items: [{ ...BALES, volume_cbm: 2 }] }, staff);
  expect(await owedBy(partly)).toBe("731.50");
  expect((await undo(together, staff)).status).toBe(200);
  expect(await owedBy(partly)).toBe("407.66");
  await money.bill(partly);
  expect((await tryRepack(partly, all)).body.code).toBe("billed_apart");
});

test("the fee holds the cargo until it is paid, also for another customer", async () => {
  const shipment = await receive();
  await repack(shipment, { fee: 20 }, staff);
  const customer_id = (await company.customer()).id;
  await admin.post(`/shipments/${shipment.id}/change-customer`, { customer_id, reason: "Wrong mark" });
  const theirs = { id: shipment.id, customer_id };
  const [{ fee_invoice: fee }] = (await admin.get(`/admin/shipments/${shipment.id}/repackings`)).repackings;
  expect([await owedBy(shipment), await owedBy(theirs)]).toEqual(["0.00", "22.00"]);

  const freight = await money.bill(theirs);
  await money.pay(freight, freight.total);
  await admin.put(`/shipments/${shipment.id}/status`, { status: "arrived", location: "Douala" });
  const held = { code: "payment_due", error: expect.stringContaining(fee.invoice_number) };
  expect((await money.handOver(theirs)).body).toMatchObject(held);
  const payment = await money.pay(fee, "22.00");
  expect((await money.handOver(theirs)).status).toBe(201);
  const { warnings } = await admin.post(`/payments/${payment.id}/void`, { reason: "Forged note" });
  expect(warnings).toMatchObject([{ code: "cargo_released" }]);
});

test("a clerk takes back their own unpaid fee, and a paid one becomes the customer's credit", async () => {
  const shipment = await receive();
  expect((await undo(await repack(shipment, { fee: 20 }, staff), staff)).body.fee_invoice).toBeNull();
  const repacking = await repack(shipment, { fee: 10_000, fee_currency: "XAF" }, staff);
  expect(await needsManager(shipment, staff)).toBe(false);
  await money.pay(repacking.fee_invoice, 11_000);
  expect(await needsManager(shipment, staff)).toBe(true);
  expect((await undo(repacking, staff)).status).toBe(403);
  await undo(repacking);
  expect(await money.read(repacking.fee_invoice)).toMatchObject({ status: "cancelled", amount_paid: "0" });
  expect(await owedBy(shipment)).toBe("0.00");
});

test("a repeat bills one fee, and of a repacking and a load only one takes the piece", async () => {
  const twice = await receive();
  const replies = await Promise.all([tryRepack(twice, { fee: 20 }), tryRepack(twice, { fee: 20 }, staff)]);
  expect([...replies.map(({ status }) => status).sort(), await owedBy(twice)]).toEqual([201, 409, "22.00"]);

  const [raced, container] = [await receive(), await company.container()];
  const [scan, repacked] = await Promise.all([
    warehouse.scan(container, "load", raced.dropOff.pieces[0]),
    tryRepack(raced),
  ]);
  expect([scan.status < 300, repacked.status < 300].sort()).toEqual([false, true]);

  await admin.post(`/shipments/${twice.id}/assign/${container.id}`);
  expect((await undo(replies.find(({ status }) => status === 201).body)).body.code).toBe("piece_not_on_floor");
});

test("a piece's scans come back with it, so a replayed one does not load it again", async () => {
  const [shipment, container] = [await receive(), await company.container()];
  const [piece] = shipment.dropOff.pieces;
  const load = () => warehouse.scan(container, "load", piece, { scan_id: piece.id });
  await load();
  await warehouse.scan(container, "unload", piece);
  await undo(await repack(shipment));
  expect((await load()).body).toMatchObject({ result: "ok", piece: { container_id: null } });
});

test("refuses new pieces without a size, another shipment's pieces, a stale version and cars", async () => {
  const [shipment, other] = [await receive(), await receive({ type: "cars" })];
  const fieldsOf = async (fields) => Object.keys((await tryRepack(shipment, fields)).body.fields);
  expect(await fieldsOf({ items: [{ ...BALES, volume_cbm: null }] })).toEqual(["items.0.volume_cbm"]);
  expect(await fieldsOf({ barcodes: other.barcodes })).toEqual(["barcodes"]);
  expect(await fieldsOf({ barcodes: undefined })).toEqual(["barcodes"]);
  expect(await fieldsOf({ fee: "1.0055" })).toEqual(["fee"]);
  expect((await tryRepack(shipment, { version: 0 })).status).toBe(409);
  expect((await tryRepack(other)).body.code).toBe("cars_not_repacked");
  expect((await read(shipment)).piece_count).toBe(10);
});

test("a booking is still compared with the cargo as it came", async () => {
  const { id } = await company.shipment({ status: "booked", items: [SHIRTS] });
  const { pieces } = await admin.post("/admin/drop-offs", { shipment_id: id, items: [SHIRTS] });
  await repack({ id, barcodes: pieces.map(({ barcode }) => barcode) });
  const { difference } = await admin.get(`/admin/shipments/${id}/drop-offs`);
  expect(difference).toEqual({ piece_count: 0, weight_kg: 0, volume_cbm: 0 });
  expect((await admin.get("/admin/warehouse/snapshot")).shipments.find((each) => each.id === id)).toMatchObject({
    received: { piece_count: 2, weight_kg: 240, volume_cbm: 0.8 },
    repacked_away: { piece_count: 8, weight_kg: 10, volume_cbm: 0.28 },
  });
});

test("the warehouse receipt lists the cargo as it came, and notes what it was repacked into", async () => {
  const customer = await company.customer();
  const portal = await company.user("customer", customer);
  const items = [
    { ...SHIRTS, damaged_quantity: 2 },
    { ...BALES, description: "Sacks", hs_code: "6109" },
  ];
  const shipment = await receive({ customer_id: customer.id, items, damage: "Wet" });
  const print = async () => textOf(await portal.get(`/shipments/${shipment.id}/warehouse-receipt`));
  const before = await print();

  const first = await repack(shipment, { barcodes: shipment.barcodes.slice(1, 5) });
  const barcodes = [first.new_items[0].barcodes[0], ...shipment.barcodes.slice(9)];
  await repack(shipment, { barcodes, items: [{ ...BALES, description: "Crate", quantity: 1 }] });
  const note = /Repacked since receipt.*(?=The packages listed)/;
  const after = await print();
  expect(after.replace(note, "")).toBe(before);
  expect(after.match(note)[0]).toMatch(/Bales · 1 piece · Damaged.*Crate · 1 piece · Damaged.*Wet/);
});

test("figures that look mistyped are warned of, in the preview and the reply", async () => {
  const shipment = await receive({ items: [{ ...SHIRTS, weight_kg: 417 }] });
  const bales = (weight_kg, volume_cbm) => ({ items: [{ ...BALES, weight_kg, volume_cbm }] });
  for (const [weight, volume, codes] of [
    [410, 0.4, []],
    [450, 1.5, []],
    [41, 0.8, ["weight_changed"]],
    [410, 8, ["volume_changed"]],
    [4100, 0.08, ["weight_changed", "volume_changed"]],
  ]) {
    const { body } = await send("repacking-preview", shipment, bales(weight, volume), admin);
    expect(body.warnings.map(({ code }) => code)).toEqual(codes);
  }
  const repacking = await repack(shipment, bales(41, 0.8));
  const before = { piece_count: 10, weight_kg: 417, volume_cbm: 1.08 };
  const after = { piece_count: 2, weight_kg: 41, volume_cbm: 0.8 };
  expect(repacking).toMatchObject({
    before,
    after,
    warnings: [{ message: expect.stringContaining("417 kg to 41 kg") }],
  });
  expect((await undo(repacking)).body).toMatchObject({ before: after, after: before, warnings: [] });

  const sacks = await receive({
    items: [SHIRTS, { description: "Sacks", quantity: 1, weight_kg: 10, hs_code: "6109" }],
  });
  expect(await repack(sacks, bales(260, 8))).toMatchObject({ before: { volume_cbm: null }, warnings: [] });
});

test("a label, present or replaced, is never kept as a courier number", async () => {
  const shipment = await receive();
  const { new_items } = await repack(shipment);
  for (const supplier_reference of [shipment.barcodes[0].toLowerCase(), new_items[0].barcodes[0]]) {
    const dropped = { supplier_reference: null, warnings: [{ code: "own_label" }] };
    expect((await receive({ supplier_reference })).dropOff).toMatchObject(dropped);
    const lot = { origin_port: "AEJEA", items: [CARTONS], supplier_reference };
    expect(await admin.post("/admin/unclaimed-cargo", lot)).toMatchObject(dropped);
    const { body } = await admin.try.post("/parcels", {
      customer_id: shipment.customer_id,
      courier_number: supplier_reference,
    });
    expect(body.fields.courier_number).toContain("own labels");
  }
  expect((await receive({ supplier_reference: "P23456789234" })).dropOff.supplier_reference).toBe("P23456789234");
});

test("labels and the warehouse receipt bear the customer's mark, unless the shipment has its own", async () => {
  const customer_id = (await company.customer({ shipping_mark: "AWA-DLA" })).id;
  const [plain, marked] = [await receive({ customer_id }), await receive({ customer_id, marks: "BOX 7" })];
  const { id } = await repack(plain);
  for (const path of [`label?repacking_id=${id}`, "warehouse-receipt"])
    expect(await textOf(await admin.get(`/shipments/${plain.id}/${path}`))).toContain("AWA-DLA");
  const own = await textOf(await admin.get(`/shipments/${marked.id}/label?to=1`));
  expect([own.includes("BOX 7"), own.includes("AWA-DLA")]).toEqual([true, false]);
});
