import { beforeAll, expect, test } from "vitest";
import { refused } from "#tests/client";
import { CARTONS, newCompany } from "#tests/company";
import { fileForm, PICTURE } from "#tests/files";
import { moneyOf } from "#tests/money";
import { customerWithLogin, inboxOf } from "#tests/notifications";
import { warehouseOf } from "#tests/warehouse";

let company;
let admin;
let warehouse;
let money;

beforeAll(async () => {
  company = await newCompany();
  ({ admin } = company);
  warehouse = warehouseOf(company);
  money = moneyOf(company);
  await money.tariff();
});

const move = ({ id }, to, client = admin) => client.try.post(`/admin/drop-offs/${id}/move`, to);
const get = ({ id }) => admin.get(`/shipments/${id}`);
const onto = ({ id, customer_id }, items, fields) =>
  admin.post("/admin/drop-offs", { shipment_id: id, customer_id, items, ...fields });
const phones = (...barcodes) => [
  { description: "Phones", quantity: 3, weight_kg: 30, volume_cbm: 0.3, ...(barcodes[0] && { barcodes }) },
];
const kindsOf = async ({ client }) => (await inboxOf(client)).map(({ kind }) => kind);
const linesOf = ({ items }) => items.map(({ id, unassigned_quantity, ...line }) => line);
const barcodesOf = async ({ id }) => (await warehouse.piecesOf(id)).map(({ barcode }) => barcode);
const book = ({ id }) =>
  company.shipment({ customer_id: id, status: "booked", items: [{ ...CARTONS, value: 4200, hs_code: "6403" }] });

test("a drop-off leaves a booking as it was, and takes its labels, photos, damage and parcel along", async () => {
  const [wrong, right] = [await customerWithLogin(company), await customerWithLogin(company)];
  const [booking, open] = [await book(wrong), await company.shipment({ customer_id: right.id })];
  const labels = await barcodesOf(booking);
  const parcel = await admin.post("/parcels", { customer_id: right.id, courier_number: "SF900001" });
  const facts = { supplier_reference: "SF900001", marks: "CHANTAL", condition: "damaged", damage: "Wet" };
  const dropOff = await onto(booking, phones("MOVE-01", "MOVE-02", "MOVE-03"), facts);
  const photo = await admin.post(`/admin/drop-offs/${dropOff.id}/photos`, fileForm(PICTURE, "wet.png"));
  expect(await kindsOf(wrong)).toContain("received");

  const { body } = await move(dropOff, { shipment_id: open.id }, await company.user("staff"));
  expect(body).toMatchObject({
    shipment: { id: open.id, piece_count: 15, marks: "CHANTAL" },
    occurred_at: dropOff.occurred_at,
    photos: [{ id: photo.id }],
    pieces: dropOff.pieces.map(({ id, barcode }) => ({ id, barcode, damage: "Wet" })),
    booked: null,
  });
  expect(body.shipment.items[1]).toMatchObject({ description: "Phones", value: null, hs_code: null });
  const restored = await get(booking);
  expect(restored).toMatchObject({ status: "booked", marks: null, piece_count: 12, weight_kg: booking.weight_kg });
  expect(linesOf(restored)).toEqual(linesOf(booking));
  expect(await barcodesOf(booking)).toEqual(labels);
  expect(await admin.get(`/parcels/${parcel.id}`)).toMatchObject({ status: "arrived" });
  expect(await kindsOf(wrong)).toEqual(expect.arrayContaining(["not_received", "not_damaged"]));
  expect(await kindsOf(right)).toContain("damaged");
  const seen = await wrong.client.get(`/shipments/${booking.id}/timeline`);
  expect(seen.events.at(-1)).toMatchObject({ kind: "moved_out", status: "booked", piece_count: 3 });
  expect(JSON.stringify([seen, await inboxOf(wrong.client)])).not.toContain(open.tracking_number);

  const back = await move(dropOff, { shipment_id: booking.id });
  expect(linesOf(back.body.shipment)).toEqual(linesOf(dropOff.shipment));
  expect(back.body).toMatchObject({ shipment: { status: "received" }, difference: dropOff.difference });
  expect(await get(open)).toMatchObject({ items: open.items, marks: null, volume_cbm: open.volume_cbm });
  expect(await admin.get(`/parcels/${parcel.id}`)).toMatchObject({ status: "expected" });
});

test("a later drop-off takes the booking over, and a move to a new shipment can be undone", async () => {
  const [wrong, right] = [await customerWithLogin(company), await customerWithLogin(company)];
  const booking = await book(wrong);
  const dropOff = await onto(booking, phones());
  await inboxOf(wrong.client);
  await onto(booking, [CARTONS]);

  const { shipment } = (await move(dropOff, { customer_id: right.id })).body;
  expect(shipment).toMatchObject({ customer_id: right.id, status: "received", piece_count: 3 });
  expect(linesOf(await get(booking))).toEqual(linesOf(booking));
  expect(await admin.get(`/admin/shipments/${booking.id}/drop-offs`)).toMatchObject({ difference: { piece_count: 0 } });
  expect((await kindsOf(wrong)).filter((kind) => kind === "received")).toHaveLength(2);
  expect(await kindsOf(right)).toEqual(["received"]);
  await money.bill(booking);
  const { shipments } = await admin.get(`/shipments?situation=uninvoiced&limit=100`);
  expect(shipments.map(({ id }) => id)).toContain(shipment.id);

  expect(await move(dropOff, { customer_id: right.id })).toMatchObject(refused(409, "drop_off_only_cargo"));
  expect((await move(dropOff, { shipment_id: booking.id })).body.shipment.piece_count).toBe(15);
  expect(await get(shipment)).toMatchObject({ status: "cancelled", piece_count: 0, archived_at: expect.any(String) });
  expect(await kindsOf(right)).toEqual(["received", "cancelled"]);
});

test("a booking that was invoiced in advance covers the pieces that are moved onto it", async () => {
  const booking = await book(await company.customer());
  await money.bill(booking);
  const wrong = await company.shipment();
  const [short, dropOff] = [await onto(wrong, phones()), await onto(wrong, [CARTONS])];
  expect(await move(short, { shipment_id: booking.id })).toMatchObject(refused(409, "pieces_committed"));
  expect((await move(dropOff, { shipment_id: booking.id })).body).toMatchObject({ shipment: { piece_count: 12 } });
  expect(await move(dropOff, { shipment_id: wrong.id })).toMatchObject(refused(409, "drop_off_billed"));
});

test("a move is refused with what to do first", async () => {
  const [first, right] = [await warehouse.receive(2), await company.shipment()];
  const to = { shipment_id: right.id };
  expect(await move(first, to)).toMatchObject(refused(409, "drop_off_only_cargo"));
  const second = await onto(first.shipment, phones());
  expect(await move(second, {})).toMatchObject({ status: 400 });
  expect(await move(second, { shipment_id: first.shipment_id })).toMatchObject({ status: 400 });
  const elsewhere = await company.shipment({ destination_port: "SNDKR" });
  expect(await move(second, { shipment_id: elsewhere.id })).toMatchObject(refused(409, "shipment_unlike"));

  await warehouse.scan(await company.container(), "load", first.pieces[0]);
  expect(await move(first, to)).toMatchObject(refused(409, "drop_off_not_on_floor"));
  await admin.post(`/admin/shipments/${first.shipment_id}/repackings`, {
    barcodes: [second.pieces[0].barcode],
    items: [{ description: "Bale", quantity: 1, weight_kg: 10, volume_cbm: 0.1 }],
  });
  expect(await move(second, to)).toMatchObject(refused(409, "drop_off_repacked"));
  expect((await get(right)).piece_count).toBe(12);
});
