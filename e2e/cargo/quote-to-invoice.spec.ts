import { button, confirm, dialog, field, fill, heading, link, moveTo, radio, scanOwner } from "../support/actions";
import { expect, test } from "../support/fixtures";

const COURIER_NUMBER = "SF 100 001";

test.use({ serviceWorkers: "block" });

test("a prospect's quote holds through a price rise and three suppliers' deliveries, to the invoice", async ({
  page,
  context,
  browser,
  locale,
  company,
  visit,
  t,
}) => {
  const { admin } = company;
  const [route, batteries, clerk] = await Promise.all([
    company.route(),
    admin.post("/admin/cargo-categories", { name: "Batteries" }),
    company.user("staff"),
    admin.post("/admin/exchange-rates", { currency: "XAF", rate: 600 }),
  ]);
  const prices = (rise) => ({
    rate: 330_000 + rise,
    rates: [
      { from_units: 5, rate: 300_000 + rise },
      { category_id: batteries.id, rate: 420_000 + rise },
    ],
  });
  const terms = { route_id: route.id, shipment_type: "goods", basis: "wm", currency: "XAF" };
  const tariff = await admin.post("/admin/tariffs", { ...terms, ...prices(0) });
  const main = page.getByRole("main");
  const row = (text) => main.getByRole("row").filter({ hasText: text });

  const url = await test.step("the clerk quotes", async () => {
    await context.grantPermissions(["clipboard-write"]);
    await visit(clerk, "/admin/bookings/quotes/new");
    await field(page, t.label_route()).selectOption("AEJEA-CMDLA");
    await button(page, t.quotes_more()).click();
    const line = (number) => page.getByRole("group", { name: t.item_number({ number }) });
    await fill(line(1), { [t.label_description()]: "Shoes", [t.item_volume()]: 2 });
    await button(page, t.item_add()).click();
    await field(line(2), t.item_category()).selectOption({ label: "Batteries" });
    await field(line(2), t.item_volume()).fill("1");
    await expect(main).toContainText("1,080,000");
    await button(page, t.quotes_save_and_share()).click();
    await expect(heading(page)).toHaveText(/^QT-/);
    return page.getByRole("textbox", { name: t.access_link() }).inputValue();
  });

  const trackingNumber = await test.step("the prospect accepts", async () => {
    const prospect = await browser.newPage({ locale });
    await prospect.goto(url);
    await fill(prospect, { [t.label_name()]: "Awa Ngono", [t.label_phone()]: "+237 677 12 34 56" });
    await prospect.getByRole("button", { name: /1,080,000/ }).click();
    const number = await prospect.getByText(/^TS-JEA-\w{6}$/).textContent();
    await prospect.close();
    return number;
  });

  await admin.put(`/admin/tariffs/${tariff.id}`, prices(50_000));

  const customerPage = await test.step("the clerk gives her a mark, and announces a parcel", async () => {
    await moveTo(page, "/admin/shipments");
    await link(page, trackingNumber).click();
    await link(page, "Awa Ngono").click();
    await button(page, t.mark_change()).click();
    await field(dialog(page), t.mark_label()).fill("AWA-DLA");
    await confirm(page, t.action_save());
    await page.getByRole("tab", { name: t.parcels_title() }).click();
    await button(page, t.parcel_announce()).click();
    await field(dialog(page), t.parcel_number()).fill(COURIER_NUMBER);
    await confirm(page, t.parcel_announce());
    return page.url();
  });

  /** Each carton is 0.125 CBM and 20 kg. */
  async function deliver({ code, category, description, cartons, outcome }) {
    await scanOwner(page, t, code);
    await expect(radio(page, trackingNumber)).toBeChecked();
    // Any supplier may bring either of the quote's categories, so neither is assumed.
    const categories = page.getByRole("group", { name: t.item_category(), exact: true });
    await expect(categories).toContainText(t.receive_choose_category());
    await radio(categories, category).click();
    await fill(page, {
      [t.receive_size()]: `${cartons} x 50x50x50`,
      [t.item_weight()]: 20 * cartons,
      [t.label_description()]: description,
    });
    await button(page, t.receive_save()).click();
    await expect(page.getByText(outcome, { exact: true })).toBeVisible();
  }

  await test.step("three suppliers deliver", async () => {
    const shoes = { code: "AWA-DLA", category: t.category_general(), outcome: t.receive_sent() };
    await page.goto(new URL("/admin/scanner/receive", page.url()).href);
    await deliver({ ...shoes, description: "Sandals", cartons: 10 });
    await button(page, t.receive_next()).click();
    await deliver({ ...shoes, code: COURIER_NUMBER, category: "Batteries", description: "Power banks", cartons: 8 });
    await button(page, t.receive_next()).click();
    await context.setOffline(true);
    await deliver({ ...shoes, description: "Boots", cartons: 6, outcome: t.receive_waiting() });
    await context.setOffline(false);
    await expect(page.getByText(t.receive_sent(), { exact: true })).toBeVisible();
  });

  await test.step("the invoice is at the quoted prices", async () => {
    await page.goto(customerPage);
    await expect(row(COURIER_NUMBER)).toContainText(t.parcel_arrived());
    await page.getByRole("tab", { name: t.nav_shipments() }).click();
    await expect(row("TS-JEA-")).toHaveCount(1);
    await link(page, trackingNumber).click();
    await expect(row("Power banks")).toContainText("Category Batteries");
    for (const shoes of ["Sandals", "Boots"]) await expect(row(shoes)).not.toContainText("Batteries");

    await link(page, t.invoice_this_shipment()).click();
    await expect(page.getByRole("region", { name: t.invoice_totals() })).toContainText("1,080,000");
    await button(page, t.invoice_issue()).click();
    await expect(heading(page)).toHaveText(/^INV-/);
    await expect(row("330,000")).toContainText("660,000");
    await expect(row("Batteries")).toContainText("420,000");
    await expect(main).toContainText("1,080,000");
  });
});
