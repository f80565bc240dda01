import { expect, test } from "vitest";
import { branchUser, newBranch } from "#tests/branches";
import { refused } from "#tests/client";
import { newCompany } from "#tests/company";
import { fileForm } from "#tests/files";
import { drawn, textOf } from "#tests/pdf";
import { scanImage } from "#tests/scan";
import { GUANGZHOU } from "#tests/warehouse";

async function marksOf() {
  const company = await newCompany();
  const { admin } = company;
  return {
    company,
    admin,
    change: ({ id }, fields, client = admin) => client.try.put(`/admin/customers/${id}`, fields),
    holder: async (mark) => (await admin.get(`/admin/warehouse/look-up?code=${encodeURIComponent(mark)}`)).customer?.id,
  };
}

test("a mark starts as the code, is unique however it is written, and old ones still lead to their customer", async () => {
  const { company, admin, change, holder } = await marksOf();
  const [awa, omar] = [await company.customer({ name: "Awa" }), await company.customer({ name: "Omar" })];
  expect(awa).toMatchObject({ shipping_mark: "C-0001", former_marks: [] });
  expect((await change(awa, { shipping_mark: "awa/dla 7" })).body).toMatchObject({
    shipping_mark: "AWA/DLA 7",
    former_marks: ["C-0001"],
  });
  await change(omar, { code: "OM-1" });

  for (const taken of ["AWA-DLA7", "c 0001"])
    expect(await change(omar, { shipping_mark: taken })).toMatchObject(refused(409, "mark_taken"));
  const agent = await branchUser(company, await newBranch(company));
  expect(await agent.try.post("/admin/customers", { name: "New", shipping_mark: "awadla7" })).toMatchObject(
    refused(409, "mark_taken"),
  );
  expect(await change(omar, { shipping_mark: "عمر" })).toMatchObject({ status: 400 });

  for (const [typed, { id }] of [
    ["awadla7", awa],
    ["c0001", awa],
    ["om 1", omar],
    ["C-0002", omar],
  ]) {
    expect(await holder(typed), typed).toBe(id);
    expect((await admin.get(`/admin/customers?search=${typed}`)).customers, typed).toMatchObject([{ id }]);
    expect((await admin.get(`/search?search=${typed}`)).results[0], typed).toMatchObject({ id, exact: true });
  }

  await change(awa, { released_marks: ["C-0001"] });
  expect(await holder("C-0001")).toBeUndefined();
  expect((await change(awa, { shipping_mark: null })).body).toMatchObject({
    shipping_mark: "C-0001",
    former_marks: ["AWA/DLA 7"],
  });
});

test("a code that is already a mark is still accepted, typed or imported, and gets a mark of its own", async () => {
  const { company, admin, change, holder } = await marksOf();
  const first = await company.customer({ name: "Kofi", code: "K-1" });
  expect((await company.customer({ name: "Khadija", code: "K1" })).shipping_mark).toMatch(/^K1-[A-Z]{3}$/);
  const arabic = await company.customer({ code: "ع-12" });
  expect(await change(arabic, { shipping_mark: arabic.shipping_mark, name: "Sent back whole" })).toMatchObject({
    status: 200,
  });

  const form = fileForm(Buffer.from("Name,Code\nAli,K.1\nBea,L-1\nCyr,L1\n"), "customers.csv");
  form.set("kind", "customers");
  await admin.post(`/admin/imports/${(await admin.post("/admin/imports", form)).id}/commit`, {});
  const marks = (await admin.get("/admin/customers?limit=3")).customers.map(({ shipping_mark }) => shipping_mark);
  expect(marks).toEqual([expect.stringMatching(/^K\.1-[A-Z]{3}$/), "L-1", expect.stringMatching(/^L1-[A-Z]{3}$/)]);
  expect(await holder("k1")).toBe(first.id);
});

test("marks follow a chain of merges, and go back when they are undone", async () => {
  const { company, admin, change, holder } = await marksOf();
  const [a, b, c] = [await company.customer(), await company.customer(), await company.customer()];
  await change(a, { shipping_mark: "ALPHA" });
  await admin.post(`/admin/customers/${a.id}/merge`, { customer_id: b.id });
  await admin.post(`/admin/customers/${b.id}/merge`, { customer_id: c.id });
  const holders = () => Promise.all(["alpha", a.code, b.code].map(holder));
  expect(await holders()).toEqual([c.id, c.id, c.id]);

  await admin.post(`/admin/customers/${b.id}/unmerge`, {});
  expect(await holders()).toEqual([b.id, b.id, b.id]);
  await change(b, { shipping_mark: "ALPHA" });
  await admin.post(`/admin/customers/${a.id}/unmerge`, {});
  expect(await holders()).toEqual([b.id, a.id, b.id]);
});

test("the card is in the warehouse's language, and its image scans", async () => {
  const { company, admin } = await marksOf();
  const customer = await company.customer({ shipping_mark: "AWA-DLA", language: "fr" });
  const own = await company.user("customer", customer);
  const path = `/customers/${customer.id}/shipping-mark/card`;
  expect(await textOf(await own.get(path))).toMatch(/AWA-DLA.*chaque carton/);

  await admin.post("/admin/origin-warehouses", GUANGZHOU);
  const chinese = await textOf(await own.get(path));
  for (const words of ["请在每个纸箱上", "白云区示例路", "020 0000 0000", "chaque carton", "Guangzhou, Chine"])
    expect(chinese.replaceAll(" ", "")).toContain(words.replaceAll(" ", ""));

  const dubai = { name: "مستودع دبي", port: "AEJEA", language: "ar", address: "رأس الخور" };
  const { id } = await admin.post("/admin/origin-warehouses", dubai);
  expect(await own.try.get(path)).toMatchObject({
    status: 400,
    body: { fields: { warehouse_id: expect.any(String) } },
  });
  expect(await textOf(await own.get(`${path}?warehouse_id=${id}`))).toContain(drawn("كرتونة"));

  const image = await own.try.get(`${path}?warehouse_id=${id}&format=png`);
  expect(image.headers.get("content-type")).toBe("image/png");
  expect(await scanImage(image.body)).toMatchObject({ QRCode: { text: "AWA-DLA" }, Code128: { text: "AWA-DLA" } });
});
