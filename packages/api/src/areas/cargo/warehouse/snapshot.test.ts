import { expect, test } from "vitest";
import { newCompany } from "#tests/company";
import { sharedServer } from "#tests/server";
import { warehouseOf } from "#tests/warehouse";
import { inTenant } from "../../../platform/transactions/transaction";
import { takeSnapshot } from "./snapshot";

test("a snapshot past its limit says so, and keeps the pieces that wait to be loaded", async () => {
  const company = await newCompany();
  const { receive, scan } = warehouseOf(company);
  const { pieces } = await receive(3);
  await scan(await company.container(), "load", pieces[0]);

  const { services } = await sharedServer();
  const take = (most) =>
    inTenant(services, company.tenant, { readOnly: true }, async (ctx) => {
      const snapshot = await takeSnapshot(
        { ...ctx, user: company.admin.user },
        { customers: 9, shipments: 9, containers: 9, pieces: most, parcels: 9 },
      );
      return [snapshot.truncated, snapshot.pieces.map(({ barcode }) => barcode)];
    });
  const [loaded, ...waiting] = pieces.map(({ barcode }) => barcode);
  expect(await take(3)).toEqual([false, [...waiting, loaded]]);
  expect(await take(2)).toEqual([true, waiting]);
});
