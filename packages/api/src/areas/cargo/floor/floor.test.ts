import { beforeAll, expect, test } from "vitest";
import { branchUser, newBranch } from "#tests/branches";
import { newCompany } from "#tests/company";
import { warehouseOf } from "#tests/warehouse";

const SACKS = { description: "Sacks", quantity: 3, weight_kg: 90 };
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000 - 60_000).toISOString();

let company;
let awa;
let split;
let dakar;
let container;
const floor = async (query = "", client = company.admin) => (await client.get(`/admin/warehouse/floor?${query}`)).lots;

beforeAll(async () => {
  company = await newCompany();
  const { admin } = company;
  const { receive } = warehouseOf(company);
  awa = await company.customer({ name: "Awa Ngono" });
  split = await receive(10, { customer_id: awa.id, shelf: "A3", occurred_at: daysAgo(15) });
  const bales = { description: "Bales", quantity: 3, weight_kg: 100, volume_cbm: 1 };
  await admin.post("/admin/drop-offs", { shipment_id: split.shipment_id, items: [bales, SACKS], shelf: "B1" });
  dakar = await company.shipment({ destination_port: "SNDKR", items: [SACKS] });

  container = await company.container({ max_volume_cbm: 2 });
  const item_id = split.pieces[0].item_id;
  await admin.post(`/admin/containers/${container.id}/assign-items`, { items: [{ item_id, quantity: 4 }] });
  await admin.post(`/admin/pieces/${split.pieces[9].id}/missing`, {});
  await company.shipment({ status: "booked" });
  await company.containerWith([await company.shipment()], "shipped");
  await admin.delete(`/shipments/${(await receive(1)).shipment_id}`);
});

test("lists what is received and in no container, oldest first, and names what is not measured", async () => {
  expect(await floor()).toMatchObject([
    { shipment_id: split.shipment_id, shelf: "A3", piece_count: 5, weight_kg: 125, volume_cbm: 0.54, age_days: 15 },
    { shelf: "B1", piece_count: 6, volume_cbm: 1, unmeasured_piece_count: 3, unmeasured_descriptions: ["Sacks"] },
    { shipment_id: dakar.id, shelf: null, volume_cbm: null, unmeasured_piece_count: 3, age_days: 0 },
  ]);
  const first = await company.admin.get("/admin/warehouse/floor?limit=2&sort=volume_cbm&order=desc");
  expect([first.total, ...first.lots.map(({ shelf }) => shelf)]).toEqual([3, "B1", "A3"]);
  for (const next of [`cursor=${first.next_cursor}`, "offset=2"])
    expect(await floor(`sort=volume_cbm&order=desc&${next}`)).toMatchObject([{ shipment_id: dakar.id }]);
});

test("filters and searches", async () => {
  for (const [query, shelves] of [
    ["destination_port=SNDKR", [null]],
    [`customer_id=${awa.id}`, ["A3", "B1"]],
    ["shelf=B1", ["B1"]],
    ["shelved=false", [null]],
    ["age=14_to_29", ["A3"]],
    ["unmeasured=true", ["B1", null]],
    ["search=awa a3", ["A3"]],
    [`search=${split.pieces[5].barcode}`, ["A3", "B1"]],
  ])
    expect(
      (await floor(query)).map(({ shelf }) => shelf),
      query,
    ).toEqual(shelves);
});

test("adds up by destination, customer, shelf and age", async () => {
  const by = async (what) =>
    (await company.admin.get(`/admin/warehouse/floor/groups?by=${what}`)).groups.map((group) =>
      [group.name, group.shipment_count, group.piece_count, group.volume_cbm].join(),
    );
  expect(await by("destination")).toEqual(["Douala,1,11,1.54", "Dakar,1,3,"]);
  expect(await by("customer")).toEqual(["Awa Ngono,1,11,1.54", `${dakar.customer.name},1,3,`]);
  expect(await by("shelf")).toEqual(["No shelf,1,3,", "A3,1,5,0.54", "B1,1,6,1"]);
  expect(await by("age")).toEqual(["Under 7 days,2,9,1", "14 to 29 days,1,5,0.54"]);
});

test("sets each route's cargo beside the room that is left, for a branch only on its ports", async () => {
  const routes = async (client) => (await client.get("/admin/warehouse/floor/routes")).routes;
  const toDakar = { destination_port: "SNDKR", volume_cbm: null, unmeasured_piece_count: 3, containers: [] };
  expect(await routes(company.admin)).toMatchObject([
    { volume_cbm: 1.54, weight_kg: 315, room_cbm: 1.568, room_kg: 26_630, containers: [{ id: container.id }] },
    toDakar,
  ]);
  const agent = await branchUser(company, await newBranch(company, { name: "Dakar", ports: ["SNDKR"] }));
  expect(await routes(agent)).toMatchObject([toDakar]);
  expect(await floor("", agent)).toMatchObject([{ shipment_id: dakar.id }]);
});

test("the export leaves an unknown volume blank", async () => {
  const file = await company.admin.get("/admin/exports/floor?format=csv&destination_port=SNDKR");
  expect(String(file).trim().split("\n").slice(1)).toEqual([expect.stringContaining(",Sacks,3,90.000,,3,Sacks,0,")]);
});

test("a shelf is corrected for some pieces or all, and stays from the customer", async () => {
  const { admin } = company;
  const put = (body) => admin.try.put(`/admin/shipments/${split.shipment_id}/shelf`, body);
  const shelves = async () =>
    (await floor(`customer_id=${awa.id}&sort=shelf`)).map((lot) => [lot.shelf, lot.piece_count]);
  await put({ barcodes: [split.pieces[5].barcode], shelf: "C9" });
  await put({ barcodes: [split.pieces[6].barcode], shelf: null });
  expect(await shelves()).toEqual([
    [null, 1],
    ["A3", 3],
    ["B1", 6],
    ["C9", 1],
  ]);
  expect((await put({ barcodes: [split.pieces[0].barcode], shelf: "C9" })).body.code).toBe("piece_not_on_floor");
  expect((await put({})).body.fields).toHaveProperty("shelf");
  await put({ shelf: "D1" });
  expect(await shelves()).toEqual([["D1", 11]]);
  expect((await admin.get(`/admin/drop-offs/${split.id}`)).shelf).toBe("A3");

  const { pieces } = await (await company.user("customer", awa)).get(`/shipments/${split.shipment_id}/pieces`);
  expect(pieces.filter(({ shelf }) => shelf)).toEqual([]);
});

test("a shelf is the same in either case", async () => {
  const { receive, piecesOf } = warehouseOf(company);
  const customer_id = (await company.customer()).id;
  const { shipment_id } = await receive(1, { customer_id, shelf: "a3" });
  for (const shelf of ["D4", "A3", "Allée 1", "ALLÉE 1"]) await receive(1, { customer_id, shelf });
  const { groups } = await company.admin.get(`/admin/warehouse/floor/groups?by=shelf&customer_id=${customer_id}`);
  expect(groups.map(({ name, piece_count }) => `${name}: ${piece_count}`)).toEqual(["A3: 2", "ALLÉE 1: 2", "D4: 1"]);
  expect(await floor(`customer_id=${customer_id}&shelf=a3`)).toMatchObject([{ shelf: "A3" }, { shelf: "A3" }]);
  expect(await piecesOf(shipment_id)).toMatchObject([{ shelf: "A3" }]);
});
