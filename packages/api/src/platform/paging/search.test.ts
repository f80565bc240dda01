import { expect, test } from "vitest";
import { newCompany } from "#tests/company";
import { sharedServer } from "#tests/server";

test("the trigram look-up stays inside its company, and gives up on a word that too many have", async () => {
  const [company, other] = [await newCompany(), await newCompany()];
  const ids = [(await company.customer({ name: "Awa Ngono" })).id, (await company.customer({ name: "Ali Ngono" })).id];
  await other.customer({ name: "Paul Ngono" });
  const { database } = await sharedServer();
  const lookUp = (most) =>
    database.withTenant({ tenantId: company.tenant.id }, async ({ query }) => {
      const { rows } = await query("SELECT ids_with_text('customers', '%ngono%', $1)::text[] AS ids", [most]);
      return rows[0].ids?.sort() ?? "too many";
    });
  expect(await lookUp(2)).toEqual(ids.sort());
  expect(await lookUp(1)).toBe("too many");
});

test("words may come from a record and from its customer, whichever is looked up", async () => {
  const company = await newCompany();
  const { id: customer_id } = await company.customer({ name: "Awa Abdoulrahmane Ly" });
  const shipment = await company.shipment({ customer_id, tracking_number: "DXB-7741" });
  await company.shipment({ customer_id });
  await company.shipment({ tracking_number: "DXB-7742" });
  for (const search of ["abdoulrahmane 7741", "awa DXB-774", "ly dxb"]) {
    const { shipments } = await company.admin.get(`/shipments?search=${search}`);
    expect(shipments, search).toMatchObject([{ id: shipment.id }]);
  }
});

test("a reference is looked up by its end, and the whole of it must still match", async () => {
  const company = await newCompany();
  const { id } = await company.shipment({ tracking_number: "TS-JEA-7KQ2M9" });
  await company.shipment({ tracking_number: "TS-SHJ-7KQ2M9" });
  for (const search of ["TS-JEA-7KQ2M9", "s-jea-7kq2m"])
    expect((await company.admin.get(`/shipments?search=${search}`)).shipments, search).toMatchObject([{ id }]);
});
