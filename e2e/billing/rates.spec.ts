import { textOf } from "../../tests/support/pdf";
import { button, chooseAction, confirm, dialog, expectUsable, field, fill } from "../support/actions";
import { expect, test } from "../support/fixtures";

test("a manager sets rates by category, size and customer, and they price a shipment @thorough", async ({
  page,
  company,
  visit,
  t,
}) => {
  await company.route();
  const customer = await company.customer({ base_price: 290 });
  await visit(await company.user("manager"), "/admin/tariffs?tab=categories");
  await button(page, t.categories_new()).click();
  await fill(dialog(page), { [t.label_name()]: "Batteries" });
  await confirm(page, t.action_save());

  await button(page, t.tariff_new()).click();
  const group = (name) => dialog(page).getByRole("group", { name });
  const RATE = "Rate (USD per W/M)";
  await fill(dialog(page), { [RATE]: 330 });
  await button(page, t.rates_add()).click();
  await fill(group("Rate 1"), { "Lots from (W/M)": 5, [RATE]: 300 });
  await button(page, t.rates_add()).click();
  await field(group("Rate 2"), t.item_category()).selectOption("Batteries");
  await fill(group("Rate 2"), { [RATE]: 420 });
  await button(page, t.surcharges_add()).click();
  await field(group("Surcharge 1"), t.surcharges_charged()).selectOption("percent");
  await fill(group("Surcharge 1"), { [t.label_name()]: "Fuel", [t.surcharges_percent()]: 5 });
  await expectUsable(page);
  await confirm(page, t.tariff_create());
  await page.getByRole("tab", { name: t.tariff_title() }).click();
  await expect(page.getByRole("row").last()).toContainText(/From 5 W\/M USD\s300\.00.*Batteries USD\s420\.00.*Fuel 5%/);

  await button(page, t.price_list()).click();
  const [file] = await Promise.all([page.waitForEvent("download"), confirm(page, t.action_download())]);
  expect(await textOf(Buffer.concat(await (await file.createReadStream()).toArray()))).toContain("Batteries");

  await visit(company.admin, `/admin/customers/${customer.id}?tab=rates`);
  await expect(page.getByRole("note")).toContainText("on every route");
  await button(page, t.own_rates_new()).click();
  await fill(dialog(page), { [RATE]: 310 });
  await confirm(page, t.action_save());
  await expect(page.getByText(/USD\s310\.00 per W\/M/)).toBeVisible();
  await expectUsable(page);

  const sacks = (volume_cbm) => ({ description: "Sacks", quantity: 1, weight_kg: 10, volume_cbm });
  const { id } = await company.shipment({ customer_id: customer.id, items: [sacks(2), sacks(1)] });
  await visit(company.admin, `/admin/shipments/${id}/edit`);
  await field(page, t.item_category()).last().selectOption("Batteries");
  await button(page, t.action_save()).click();
  await expect(page.getByText("Category Batteries")).toBeVisible();
  const invoice = await company.admin.post("/invoices", {
    customer_id: customer.id,
    kind: "shipment",
    shipment_id: id,
  });
  expect(invoice.total).toBe("1092.00");

  await visit(company.admin, "/admin/tariffs?tab=categories");
  await chooseAction(page, t, t.action_delete());
  await expect(dialog(page).getByRole("listitem")).toContainText("Douala");
  await confirm(page, t.action_delete());
  await page.getByRole("tab", { name: t.tariff_title() }).click();
  await expect(page.getByRole("row").last()).toContainText("Batteries (archived)");
  await page.getByRole("tab", { name: t.categories_title() }).click();
  await button(page, t.categories_restore()).click();
  await confirm(page, t.categories_restore());
  await page.getByRole("tab", { name: t.tariff_title() }).click();
  await expect(page.getByRole("row").last()).toContainText(/Batteries USD/);
});
