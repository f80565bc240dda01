import { moneyOf } from "../../tests/support/money";
import { warehouseOf } from "../../tests/support/warehouse";
import { button, chooseAction, confirm, dialog, expectUsable, field, fill, link } from "../support/actions";
import { expect, test } from "../support/fixtures";

test("a clerk finds cargo on the floor, moves it, repacks it and takes that back", async ({
  page,
  company,
  visit,
  t,
}) => {
  const [money, warehouse] = [moneyOf(company), warehouseOf(company)];
  await money.tariff();
  const { shipment, pieces } = await warehouse.receive(10, { shelf: "A3" });
  await money.bill(shipment);
  await company.container();
  await visit(await company.user("staff"), "/admin/warehouse");
  await expect(page.getByRole("list", { name: t.floor_by_route() })).toContainText("1.08 CBM");

  const row = page.getByRole("row").filter({ hasText: shipment.tracking_number });
  await chooseAction(page, t, t.floor_change_shelf(), row);
  await expect(dialog(page).getByRole("checkbox")).toBeChecked();
  await field(dialog(page), t.receive_shelf()).fill("B7");
  await confirm(page, t.action_save());
  await page.getByRole("radio", { name: t.receive_shelf() }).click();
  await link(page, "B7").click();
  await expect(page).toHaveURL(/shelf=B7/);
  await expectUsable(page);

  await chooseAction(page, t, t.repack_action(), row);
  await fill(page, { [t.label_quantity()]: "2", [t.item_weight()]: "240", [t.item_volume()]: "1.2" });
  await page.getByLabel(t.repack_fee()).fill("20");
  await expectUsable(page);
  await button(page, t.repack_review()).click();
  await expect(dialog(page)).toContainText(/38\.40.*20\.00/);
  await expect(dialog(page)).toContainText(/250.kg · 1\.08.*240.kg · 1\.2/);
  await button(dialog(page), t.repack_and_issue()).click();
  const saving = page.waitForEvent("download");
  await confirm(page, t.action_download());
  expect((await saving).suggestedFilename()).toContain(shipment.tracking_number);
  await expect(page.getByText("10 pieces into 2 pieces")).toBeVisible();

  await button(page, t.repack_undo()).click();
  await expect(dialog(page)).toContainText(/38\.40.*20\.00/);
  await confirm(page, t.repack_undo());
  expect(await warehouse.piecesOf(shipment.id)).toMatchObject(pieces.map(({ barcode }) => ({ barcode, shelf: "B7" })));
});

test("an old label says what it became, and is refused offline too @thorough", async ({
  page,
  context,
  company,
  visit,
  t,
}) => {
  const { shipment_id, pieces } = await warehouseOf(company).receive(2);
  const { new_items } = await company.admin.post(`/admin/shipments/${shipment_id}/repackings`, {
    item_ids: [pieces[0].item_id],
    items: [{ description: "Bale", quantity: 1, weight_kg: 50, volume_cbm: 0.2 }],
  });
  await visit(company.admin, `/admin/scanner/load?container=${(await company.container()).id}`);
  async function expectRefused({ barcode }, words) {
    await field(page, t.scanner_code()).fill(barcode);
    await page.keyboard.press("Enter");
    await expect(page.locator("[data-verdict=wrong]")).toContainText(words);
  }
  await expectRefused(pieces[0], new_items[0].barcodes[0]);
  await context.setOffline(true);
  await expectRefused(pieces[1], "was replaced when");

  await context.setOffline(false);
  await visit(company.admin, "/admin/scanner/receive");
  for (const [{ barcode }, words] of [
    [pieces[0], new_items[0].barcodes[0]],
    [pieces[1], "was replaced when"],
  ]) {
    await field(page, t.receive_scan()).fill(barcode);
    await page.keyboard.press("Enter");
    await expect(page.locator("[data-verdict=wrong]")).toContainText(words);
    await expect(page.getByText("will be recorded as the courier number")).toBeHidden();
    await context.setOffline(true);
  }
});
