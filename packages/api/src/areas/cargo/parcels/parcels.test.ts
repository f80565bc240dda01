import { beforeAll, expect, test } from "vitest";
import { branchUser, newBranch } from "#tests/branches";
import { refused } from "#tests/client";
import { CARTONS, newCompany } from "#tests/company";
import { inboxOf } from "#tests/notifications";
import { warehouseOf } from "#tests/warehouse";
import { isSeveralNumbers } from "./rules";

let company;
let admin;
let receive;

beforeAll(async () => {
  company = await newCompany();
  ({ admin } = company);
  ({ receive } = warehouseOf(company));
});

const announce = ({ id }, courier_number) => admin.post("/parcels", { customer_id: id, courier_number });
const statusOf = async ({ id }) => (await admin.get(`/parcels/${id}`)).status;
const setStatus = (id, status) =>
  admin.put(`/shipments/${id}/status`, { status, location: "Dubai", reason: "Mistake" });
const unclaimed = (supplier_reference) =>
  admin.post("/admin/unclaimed-cargo", {
    origin_port: "AEJEA",
    destination_port: "CMDLA",
    items: [CARTONS],
    supplier_reference,
  });
const keepLines = async (id, change) => {
  const { items } = await admin.get(`/shipments/${id}`);
  return admin.put(`/shipments/${id}`, {
    items: change(items.map(({ id, quantity }) => ({ ...CARTONS, id, quantity }))),
  });
};

test("a customer announces, corrects and withdraws, until the parcel arrives", async () => {
  const customer = await company.customer();
  const own = await company.user("customer", customer);
  const parcel = await own.post("/parcels", { courier_number: "sf 100 200" });
  expect(await own.try.post("/parcels", { courier_number: "SF-100200" })).toMatchObject(refused(409, "parcel_exists"));
  expect(await own.try.post("/parcels", { courier_number: "shoes" })).toMatchObject({ status: 400 });
  await own.delete(`/parcels/${(await own.post("/parcels", { courier_number: "SF100999" })).id}`);
  await own.put(`/parcels/${parcel.id}`, { courier_number: "SF100201" });

  const { shipment } = await receive(2, { customer_id: customer.id, supplier_reference: "sf 1002 01" });
  expect((await own.get("/parcels")).parcels).toMatchObject([{ status: "arrived", shipment: { id: shipment.id } }]);
  expect(await own.try.delete(`/parcels/${parcel.id}`)).toMatchObject(refused(409, "parcel_arrived"));
});

test.each([
  ["cancelled", (id) => setStatus(id, "cancelled"), (id) => setStatus(id, "received")],
  ["set back to booked", (id) => setStatus(id, "booked"), (id) => setStatus(id, "received")],
  ["deleted", (id) => admin.delete(`/shipments/${id}`), (id) => admin.post(`/shipments/${id}/restore`, {})],
  [
    "given to another customer",
    async (id) =>
      admin.post(`/shipments/${id}/change-customer`, { customer_id: (await company.customer()).id, reason: "Theirs" }),
    (id, customer_id) => admin.post(`/shipments/${id}/change-customer`, { customer_id, reason: "Ours" }),
  ],
])("a parcel is expected again while its shipment is %s", async (_, undo, redo) => {
  const customer = await company.customer();
  const number = `YT9-${customer.code}`;
  const { shipment_id } = await receive(1, { customer_id: customer.id, supplier_reference: number });
  const parcel = await announce(customer, number);
  expect(parcel.status).toBe("arrived");
  await undo(shipment_id);
  expect(await statusOf(parcel)).toBe("expected");
  await redo(shipment_id, customer.id);
  expect(await statusOf(parcel)).toBe("arrived");
});

test("removing one drop-off's lines takes back only its parcel, and retyping the lines takes back none", async () => {
  const customer = await company.customer();
  const parcels = [
    await announce(customer, "ZT100001"),
    await announce(customer, "ZT100002"),
    await announce(customer, "ZT100003"),
  ];
  const { id } = await company.shipment({ customer_id: customer.id });
  for (const { courier_number: supplier_reference } of parcels)
    await admin.post("/admin/drop-offs", { shipment_id: id, items: [CARTONS], supplier_reference });
  await keepLines(id, (lines) => lines.toSpliced(2, 1));
  expect(await Promise.all(parcels.map(statusOf))).toEqual(["arrived", "expected", "arrived"]);
  await keepLines(id, () => [CARTONS]);
  expect([await statusOf(parcels[0]), await statusOf(parcels[2])]).toEqual(["arrived", "arrived"]);
});

test("repacking, and undoing it, changes no parcel's arrival", async () => {
  const customer = await company.customer();
  const { id } = await company.shipment({ customer_id: customer.id, status: "booked" });
  const parcels = [];
  // The second was received first, by a scanner that was offline.
  for (const occurred_at of [undefined, new Date(Date.now() - 3_600_000), undefined, undefined]) {
    const supplier_reference = `RP10000${parcels.length}`;
    parcels.push(await announce(customer, supplier_reference));
    await admin.post("/admin/drop-offs", { shipment_id: id, items: [CARTONS], supplier_reference, occurred_at });
  }
  await keepLines(id, (lines) => lines.slice(0, 3));
  const expectUnchanged = async () => {
    expect(await Promise.all(parcels.map(statusOf))).toEqual(["arrived", "arrived", "arrived", "expected"]);
    const { courier_numbers } = await admin.get("/admin/warehouse/look-up?code=RP100000");
    expect(courier_numbers).toMatchObject([{ kind: "received" }]);
  };

  const repackings = [];
  for (const quantity of [2, 1]) {
    const item_ids = (await admin.get(`/shipments/${id}`)).items.map((item) => item.id);
    const items = [{ ...CARTONS, quantity }];
    repackings.unshift(await admin.post(`/admin/shipments/${id}/repackings`, { item_ids, items }));
    await expectUnchanged();
  }
  for (const repacking of repackings) {
    await admin.post(`/admin/repackings/${repacking.id}/undo`, {});
    await expectUnchanged();
  }
});

test("announcing another's number reveals nothing and captures nothing", async () => {
  const [owner, rival] = [await company.customer(), await company.customer()];
  const prying = await company.user("customer", rival);
  const parcel = await announce(owner, "JD700001");
  await receive(1, { customer_id: owner.id, supplier_reference: "JD700002" });
  await unclaimed("JD700003");
  const answers = [];
  for (const courier_number of ["JD700000", "JD700001", "JD700002", "JD700003", owner.code]) {
    const { id, created_at, courier_number: _, ...rest } = await prying.post("/parcels", { courier_number });
    answers.push(rest);
  }
  expect(answers).toEqual(Array(5).fill(answers[0]));
  expect(answers[0]).toMatchObject({ status: "expected", contested: null, unclaimed: null });
  expect((await prying.get("/shipments?search=JD700002")).shipments).toEqual([]);
  const seen = (await admin.get(`/parcels?customer_id=${rival.id}&order=asc`)).parcels;
  expect(seen.map(({ contested }) => contested)).toEqual([false, true, true, false, true]);

  // A branch that sees only the rival is still warned.
  await company.shipment({ customer_id: rival.id, destination_port: "SNDKR" });
  const agent = await branchUser(company, await newBranch(company, { ports: ["SNDKR"] }));
  expect((await agent.get("/admin/warehouse/look-up?code=JD700001")).courier_numbers).toMatchObject([
    { customer_id: rival.id, contested: true },
  ]);

  const { warnings } = await receive(1, { customer_id: owner.id, supplier_reference: "JD700001" });
  expect(warnings).toMatchObject([{ code: "announced_by_another" }]);
  expect([await statusOf(parcel), await statusOf(seen[1])]).toEqual(["arrived", "expected"]);
});

test("the team is told when an announcement and unclaimed cargo meet, in either order", async () => {
  const customer = await company.customer();
  const lot = await unclaimed("st 555 001");
  const parcel = await announce(customer, "ST555001");
  expect(parcel.unclaimed).toEqual({ id: lot.id, reference: lot.reference });
  await announce(customer, "ST555002");
  const later = await unclaimed("ST555002");
  const told = (await inboxOf(admin)).filter(({ path }) => path === `/admin/customers/${customer.id}?tab=parcels`);
  expect(told).toHaveLength(2);
  for (const { reference } of [lot, later]) expect(JSON.stringify(told)).toContain(reference);

  await admin.post(`/admin/unclaimed-cargo/${lot.id}/claim`, { customer_id: customer.id });
  expect(await admin.get(`/parcels/${parcel.id}`)).toMatchObject({ status: "arrived", unclaimed: null });
});

test("search, the scanner and its copy find every courier number, whatever its case and spaces", async () => {
  const customer = await company.customer();
  const booking = await company.shipment({ customer_id: customer.id, status: "booked" });
  const parcel = await announce(customer, "773 000 111");
  const dropOff = await receive(1, { supplier_reference: "Yt-773000222" });
  const lot = await unclaimed("YT773000333");
  const copy = await admin.get("/admin/warehouse/snapshot");

  for (const [typed, kind, id, result] of [
    ["7730 00111", "announced", parcel.id, { kind: "parcel", id: parcel.id }],
    ["yt 773 000 222", "received", dropOff.id, { kind: "shipment", id: dropOff.shipment_id }],
    ["yt 773000 333", "unclaimed", lot.id, { kind: "unclaimed", id: lot.id }],
  ]) {
    expect((await admin.get(`/search?search=${typed}`)).results, typed).toMatchObject([{ ...result, exact: true }]);
    const { courier_numbers } = await admin.get(`/admin/warehouse/look-up?code=${typed}`);
    expect(courier_numbers, typed).toMatchObject([{ kind, id }]);
    expect(copy.courier_numbers).toContainEqual(courier_numbers[0]);
  }
  expect((await admin.get("/admin/warehouse/look-up?code=773000111")).open_shipments).toMatchObject([
    { id: booking.id },
  ]);
  expect((await admin.get("/shipments?search=YT 773000222")).shipments).toMatchObject([{ id: dropOff.shipment_id }]);
  expect((await admin.get("/admin/unclaimed-cargo?search=yt-773-000-333")).unclaimed_cargo).toMatchObject([
    { id: lot.id },
  ]);
  expect((await admin.get("/parcels?search=00 111")).parcels).toMatchObject([{ id: parcel.id }]);
});

test("parcels follow a merge, and go back with it", async () => {
  const [duplicate, survivor] = [await company.customer(), await company.customer()];
  const parcel = await announce(duplicate, "EM300001");
  await receive(1, { customer_id: survivor.id, supplier_reference: "EM300001" });
  await admin.post(`/admin/customers/${duplicate.id}/merge`, { customer_id: survivor.id });
  expect(await admin.get(`/parcels/${parcel.id}`)).toMatchObject({ customer_id: survivor.id, status: "arrived" });
  await admin.post(`/admin/customers/${duplicate.id}/unmerge`, {});
  expect(await admin.get(`/parcels/${parcel.id}`)).toMatchObject({ customer_id: duplicate.id, status: "expected" });
});

test("a booked category outlives the drop-offs that do not name one", async () => {
  const { id: category_id } = await admin.post("/admin/cargo-categories", { name: "Batteries" });
  const { id: shipment_id } = await company.shipment({ status: "booked", items: [{ ...CARTONS, category_id }] });
  const { shipments } = await admin.get("/admin/warehouse/snapshot");
  expect(shipments.find(({ id }) => id === shipment_id).category_ids).toEqual([category_id]);

  const first = await admin.post("/admin/drop-offs", { shipment_id, items: [CARTONS, CARTONS] });
  expect(first.warnings).toMatchObject([{ code: "category_kept" }]);
  const { shipment } = await admin.post("/admin/drop-offs", {
    shipment_id,
    items: [CARTONS, { ...CARTONS, category_id: null }],
  });
  expect(shipment.items.map((item) => item.category_id)).toEqual([category_id, category_id, category_id, null]);
});

test("several numbers are refused as such, and one that is written in groups is not", async () => {
  const { id: customer_id } = await company.customer();
  for (const separator of [", ", ";", "/", "\n", "\r\n", "،", "؛", "，", "；", "、", "／", " ", "\u3000", " and "]) {
    const courier_number = `773111222333${separator}773444555666`;
    const { body } = await admin.try.post("/parcels", { customer_id, courier_number });
    expect(body.fields?.courier_number, courier_number).toContain("several numbers");
  }
  for (const text of ["SF111222333, SF444555666", "SF 1112 2233 3 SF 4445 5566 6"])
    expect(isSeveralNumbers(text), text).toBe(true);
  for (const text of ["1Z 999 AA1 01 2345 6784", "9400 1000 0000 0000 0000 00", "RR 123456789 CN", "SF111222333,"])
    expect(isSeveralNumbers(text), text).toBe(false);
  expect((await announce({ id: customer_id }, "SF 1112 2233 3")).courier_number).toBe("SF 1112 2233 3");
});

test("one's own mark is no courier number, and another's still leads only to its holder", async () => {
  const [holder, rival] = [await company.customer({ shipping_mark: "AWA-2027" }), await company.customer()];
  const own = await company.user("customer", holder);
  const { id } = await own.post("/parcels", { courier_number: "SF800001" });
  for (const { body } of [
    await own.try.post("/parcels", { courier_number: "awa 2027" }),
    await own.try.put(`/parcels/${id}`, { courier_number: "AWA-2027" }),
  ])
    expect(body.fields.courier_number).toContain("shipping mark");

  await company.shipment({ customer_id: rival.id });
  await announce(rival, "AWA-2027");
  expect(await admin.get("/admin/warehouse/look-up?code=AWA-2027")).toMatchObject({
    customer: { id: holder.id },
    courier_numbers: [],
    open_shipments: [],
  });
});

test("the scanner still knows a booking's categories after the first supplier has brought only one", async () => {
  const { id: category_id } = await admin.post("/admin/cargo-categories", { name: "Phones" });
  const { id: shipment_id } = await company.shipment({
    status: "booked",
    items: [CARTONS, { ...CARTONS, category_id }],
  });
  await admin.post("/admin/drop-offs", { shipment_id, items: [{ ...CARTONS, category_id: null }] });
  const copy = (await admin.get("/admin/warehouse/snapshot")).shipments.find(({ id }) => id === shipment_id);
  expect(copy.category_ids).toEqual([category_id, null]);
  expect(copy.booked).toEqual({ piece_count: 24, weight_kg: 600, volume_cbm: 2.592 });
});
