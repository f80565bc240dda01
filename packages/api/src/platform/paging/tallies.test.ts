import { expect, test } from "vitest";
import { branchUser, newBranch } from "#tests/branches";
import { newCompany } from "#tests/company";

test("a list's total is the caller's own, with a filter or without", async () => {
  const company = await newCompany();
  const customer = await company.customer();
  for (const destination_port of ["CMDLA", "CMDLA", "SNDKR"])
    await company.shipment({ customer_id: customer.id, destination_port });
  for (const destination_port of ["CMDLA", "SNDKR"]) await company.shipment({ destination_port });
  const branch = await branchUser(company, await newBranch(company));
  const callers = [company.admin, branch, await company.user("customer", customer)];

  const totals = (query) =>
    Promise.all(callers.map(async (caller) => (await caller.get(`/shipments?limit=1&${query}`)).total));
  expect(await totals("")).toEqual([5, 3, 3]);
  expect(await totals("archived=false&sort=weight_kg")).toEqual([5, 3, 3]);
  expect(await totals("destination_port=CMDLA")).toEqual([3, 3, 2]);
  expect(await totals("unassigned=false&offset=1")).toEqual([0, 0, 0]);
  expect(await totals("archived=true&offset=1")).toEqual([0, 0, 0]);
});
