import { button, chooseAction, confirm, dialog, expectUsable, field, fill, heading, link } from "../support/actions";
import { expect, PHONE_IN_ARABIC, test } from "../support/fixtures";

const PORTS = { origin_port: "AEJEA", destination_port: "CMDLA" };

async function setPrices(company) {
  const { admin } = company;
  const batteries = await admin.post("/admin/cargo-categories", { name: "Batteries" });
  for (const destination_port of ["CMDLA", "SNDKR"]) {
    const { id: route_id } = await company.route({ destination_port });
    const rates = [{ category_id: batteries.id, rate: 420 }];
    await admin.post("/admin/tariffs", {
      route_id,
      shipment_type: "goods",
      basis: "wm",
      currency: "USD",
      rate: 330,
      rates,
    });
  }
}

test.describe("on a phone", () => {
  test.use(PHONE_IN_ARABIC);

  test("a quote is shared in four steps, and its prospect books at the price that they see", async ({
    page,
    company,
    visit,
    t,
  }) => {
    await setPrices(company);
    // A desktop Chromium has no share sheet. Every field that is filled and every button that is pressed is a step.
    await page.addInitScript(() => {
      navigator.share = async ({ text }) => Object.assign(window, { shared: text });
      window.steps = new Set();
      addEventListener("input", ({ target }) => window.steps.add(target), true);
      addEventListener("click", ({ target }) => window.steps.add(target.closest("button, a") ?? target), true);
    });
    await visit(company.admin, "/admin/bookings/quotes/new");
    await field(page, t.label_route()).selectOption("AEJEA-CMDLA");
    await field(page, t.item_category()).selectOption({ label: "Batteries" });
    await field(page, t.item_volume()).fill("٢٫٥");
    await expect(page.getByText(/1,050\.00/).first()).toBeVisible();
    await expectUsable(page);
    await button(page, t.quotes_save_and_share()).click();
    await expect(heading(page)).toHaveText(/^QT-/);
    expect(await page.evaluate(() => window.steps.size)).toBe(4);

    const shared = await page.evaluate(() => window.shared);
    expect(shared).toContain("1,050.00");
    const chat = new URL(await link(page, t.quotes_whatsapp()).getAttribute("href"));
    expect(chat.searchParams.get("text")).toBe(shared);

    await page.evaluate(() => localStorage.clear());
    await page.goto(shared.split("\n").at(-1).split("?")[0]);
    await fill(page, { [t.label_name()]: "Awa Ngono", [t.label_phone()]: "+237 677 12 34 56" });
    await expectUsable(page);
    const { quotes } = await company.admin.get("/admin/quotes");
    await company.admin.put(`/admin/quotes/${quotes[0].id}`, { items: [{ ...quotes[0].items[0], volume_cbm: 3 }] });
    await page.getByRole("button", { name: /1,050\.00/ }).click();
    await expect(page.getByRole("alert")).toHaveText(t.error_quote_changed());
    await page.getByRole("button", { name: /1,260\.00/ }).click();

    await expect(page.getByRole("heading", { name: t.quotes_accepted() })).toBeVisible();
    const { bookings } = await company.admin.get("/admin/bookings");
    expect(bookings).toMatchObject([{ customer: { name: "Awa Ngono" }, quote: { total: "1260.00" } }]);
    await expect(page.getByText(bookings[0].tracking_number)).toBeVisible();
  });

  test("a link shows the PDF's lines, and tells a second acceptor that nothing was saved", async ({
    page,
    company,
    t,
  }) => {
    await setPrices(company);
    const { token, url, version } = await company.admin.post("/admin/quotes", {
      ...PORTS,
      items: [{ volume_cbm: 2, weight_kg: 100 }],
    });
    await page.goto(url);
    await fill(page, { [t.label_name()]: "Awa Ngono", [t.label_phone()]: "+237 677 12 34 56" });
    await expect(page.getByRole("term")).toHaveText([t.charge_freight(), t.quote_total(), t.quote_days()]);
    const contact = { name: "Paul Biyong", phone: "+237699112233" };
    await company.visitor.post(`/quote-links/${token}/accept`, { version, contact });
    await page.getByRole("button", { name: /660\.00/ }).click();
    await expect(field(page, t.label_name())).toHaveCount(0);
    await expect(page.getByText(t.error_quote_already_accepted())).toBeInViewport();
  });
});

test("the team corrects a quote, withdraws it, quotes again and accepts @thorough", async ({
  page,
  company,
  visit,
  t,
}) => {
  await setPrices(company);
  const { quote_number } = await company.admin.post("/admin/quotes", { ...PORTS, items: [{ volume_cbm: 2 }] });
  await visit(company.admin, "/admin/bookings");
  await page.getByRole("tab", { name: t.quotes_title() }).click();
  await link(page, quote_number).click();

  await chooseAction(page, t, t.quotes_correct());
  await fill(page, { [t.item_volume()]: 3, [t.label_name()]: "Awa Ngono" });
  await button(page, t.action_save()).click();
  await expect(heading(page)).toHaveText(quote_number);
  await chooseAction(page, t, t.quotes_withdraw());
  await confirm(page, t.quotes_withdraw());

  await link(page, t.quotes_again()).click();
  await expect(page.getByText("990.00").first()).toBeVisible();
  await button(page, t.quotes_save_and_share()).click();
  await button(page, t.quotes_accept_for_them()).click();
  await field(dialog(page), t.label_phone()).fill("+237 677 12 34 56");
  await confirm(page, t.booking_submit());
  await link(page, t.quotes_open_booking()).click();
  await expect(link(page, quote_number.replace(/1$/, "2"))).toBeVisible();
  await expect(page.getByText(t.warning_not_weighed())).toBeVisible();
});
