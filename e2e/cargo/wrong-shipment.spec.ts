import { CARTONS } from "../../tests/support/records";
import { button, confirm, dialog, expectUsable, field, fill, pick } from "../support/actions";
import { expect, PHONE_IN_ARABIC, test } from "../support/fixtures";

test("a drop-off is moved to a new shipment of the right customer", async ({ page, company, visit, t }) => {
  const { admin } = company;
  const [wrong, right] = await Promise.all([company.shipment(), company.customer({ name: "Chantal Mbarga" })]);
  const { id } = await admin.post("/admin/drop-offs", { shipment_id: wrong.id, items: [CARTONS] });
  await visit(admin, `/admin/shipments/${wrong.id}?tab=drop-offs`);
  await button(page, t.move_drop_off()).click();
  await pick(dialog(page), t.owner_right_customer(), right.name);
  await field(dialog(page), t.receive_add_to()).selectOption({ label: t.shipment_new() });
  await expectUsable(page);
  await confirm(page, t.move_drop_off_submit());
  await expect(page.getByText(t.timeline_moved_in())).toBeVisible();
  expect((await admin.get(`/admin/drop-offs/${id}`)).shipment.customer_id).toBe(right.id);
});

test.describe("on a phone, in Arabic", () => {
  test.use({ ...PHONE_IN_ARABIC, serviceWorkers: "block" });

  for (const choice of ["a new shipment", "unclaimed cargo"])
    test(`cargo received offline on a shipment that changed hands becomes ${choice}`, {
      tag: choice === "unclaimed cargo" ? "@thorough" : [],
    }, async ({ page, context, company, visit, t }) => {
      const { admin } = company;
      const [chantal, godwin] = await Promise.all([
        company.customer({ name: "Chantal Mbarga", shipping_mark: "CHA-DLA" }),
        company.customer({ name: "Godwin Okoro" }),
        company.route(),
      ]);
      const shipment = await company.shipment({ customer_id: chantal.id });
      await visit(admin, "/admin/scanner/receive");
      await field(page, t.receive_scan()).fill("CHA-DLA");
      await page.waitForLoadState("networkidle");
      await page.keyboard.press("Enter");
      const sent = [];
      await context.route(
        /warehouse\.receive/,
        (route) => sent.push(route.request().postDataJSON().json) && route.abort(),
      );
      await fill(page, { [t.receive_size()]: "3 x 60x40x45", [t.item_weight()]: 50 });
      await button(page, t.receive_save()).click();
      await expect.poll(() => sent.length).toBeGreaterThan(0);
      await admin.post(`/shipments/${shipment.id}/change-customer`, { customer_id: godwin.id, reason: "His" });
      await context.unrouteAll();
      await page.goto(new URL("/admin/scanner/queue", page.url()).href);

      const refused = page.getByRole("listitem").filter({ has: button(page, t.scanner_keep_unclaimed()) });
      await expect(refused).toContainText(chantal.name);
      await expect(refused).not.toContainText(godwin.name);
      await expectUsable(page);
      const isKept = choice === "unclaimed cargo";
      await refused.getByRole("button", { name: isKept ? t.scanner_keep_unclaimed() : chantal.name }).click();
      await expect(page.getByText(t.scanner_all_sent())).toBeVisible();

      const found = await admin.get(`/admin/warehouse/look-up?code=${sent[0].items[0].barcodes[0]}`);
      expect(found).toMatchObject(
        isKept
          ? { unclaimed: { marks: "Chantal Mbarga (CHA-DLA)" } }
          : { shipment: { customer_id: chantal.id, received: { piece_count: 3 } } },
      );
    });
});
