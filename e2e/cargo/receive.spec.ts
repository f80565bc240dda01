import sharp from "sharp";
import { moneyOf } from "../../tests/support/money";
import { CARTONS } from "../../tests/support/records";
import { scanImage } from "../../tests/support/scan";
import { button, chooseAction, confirm, dialog, expectUsable, field, fill, link, pick } from "../support/actions";
import { expect, PHONE_IN_ARABIC, test } from "../support/fixtures";

const verdict = (page) => page.locator("[data-verdict]");
const row = (page, text) => page.getByRole("row").filter({ hasText: text });
const piecesOf = async (company, { id }) => (await company.admin.get(`/shipments/${id}/pieces`)).pieces;
const dropOffsOf = (company, { id }) => company.admin.get(`/admin/shipments/${id}/drop-offs`);

async function scan(scope, label, code) {
  await field(scope, label).fill(code);
  await field(scope, label).press("Enter");
}

test.describe("on a phone, in Arabic", () => {
  test.use({ ...PHONE_IN_ARABIC, deviceScaleFactor: 203 / 96 });

  test("12 cartons are labelled within 8 steps, and others are handed over", async ({ page, company, visit, t }) => {
    const money = moneyOf(company);
    const [customer] = await Promise.all([company.customer({ name: "Hélène Mbappé" }), money.tariff()]);
    await company.route({ destination_port: "SNDKR" });
    const [ashore, foreign] = await Promise.all([money.arrived({ customer_id: customer.id }), money.arrived()]);
    const invoice = await money.bill(ashore);
    await visit(await company.user("staff"), "/admin/scanner");

    const steps = [
      () => link(page, t.scanner_receive()).click(),
      () => field(page, t.receive_find_customer()).fill("helene"),
      () => page.getByRole("button", { name: customer.name }).click(),
      () => field(page, t.receive_size()).fill("١٢ x 60x40x45"),
      () => field(page, t.item_weight()).fill("300"),
      () => button(page, t.receive_save()).click(),
      () => button(page, t.receive_print({ count: 12 })).click(),
    ];
    expect(steps.length).toBeLessThanOrEqual(8);
    for (const step of steps) await step();
    await expect(page.locator("[data-labels] article")).toHaveCount(12);
    await expect(page.getByText(t.receive_sent(), { exact: true })).toBeVisible();
    const [received] = (await company.admin.get("/shipments?status=received")).shipments;
    expect(received).toMatchObject({ customer_id: customer.id, destination_port: "CMDLA", piece_count: 12 });
    expect(received).toMatchObject({ weight_kg: 300, volume_cbm: 1.296 });

    const [waiting] = await piecesOf(company, received);
    await page.emulateMedia({ media: "print" });
    const codes = await scanImage(await page.locator("[data-labels] article").first().screenshot());
    expect(codes.Code128.text).toBe(waiting.barcode);
    expect(codes.QRCode.text).toContain(
      `/track/${received.tracking_number}?piece=${waiting.barcode}&tenant=${company.tenant.slug}`,
    );
    await page.emulateMedia({ media: "screen" });

    await link(page, t.scanner_name()).click();
    await link(page, t.scanner_hand_over()).click();
    const [pieces, [others]] = await Promise.all([piecesOf(company, ashore), piecesOf(company, foreign)]);
    const [damaged, good] = [pieces[7].barcode, pieces[4].barcode];
    for (const [code, expected, says] of [
      [good, "good", good],
      [good, "repeated", good],
      [others.barcode, "wrong", foreign.customer.name],
      [waiting.barcode, "wrong", t.shipment_status_received()],
      [damaged, "good", damaged],
    ]) {
      await scan(page, t.scanner_code(), code);
      await expect(verdict(page)).toHaveAttribute("data-verdict", expected);
      await expect(verdict(page)).toContainText(says);
    }
    await field(page, t.item_condition_damaged()).first().check();
    await expect(link(page, invoice.invoice_number)).toBeVisible();
    await expect(page.getByText(t.receive_still_to_scan({ number: "10" }))).toBeVisible();
    await expectUsable(page);

    await money.pay(invoice, invoice.amount_due);
    await page.getByRole("button", { name: t.action_continue() }).click();
    await page.getByRole("radio", { name: t.signature_type() }).click();
    await field(page, t.signature_type_prompt()).fill("Hélène");
    await button(page, t.handover_confirm()).click();
    await expect(page.getByText(t.receive_last_receipt())).toBeVisible();
    const [receipt] = (await company.admin.get("/delivery-receipts")).delivery_receipts;
    expect(receipt.items).toMatchObject([
      { condition: "good", barcodes: [good] },
      { condition: "damaged", barcodes: [damaged] },
    ]);
  });
});

test("a booking comes short, a car has no owner, and a piece goes missing", async ({ page, company, visit, t }) => {
  const [customer, container] = await Promise.all([company.customer({ name: "Awa Ngono" }), company.container()]);
  const booking = await company.shipment({ customer_id: customer.id, status: "booked", items: [CARTONS] });
  const photo = await sharp({ create: { width: 3200, height: 2400, channels: 3, background: "#b80" } })
    .jpeg()
    .toBuffer();
  await visit(company.admin, "/admin/scanner/receive");

  await scan(page, t.receive_scan(), booking.tracking_number.toLowerCase());
  await fill(page, { [t.receive_size()]: "10 x 60x40", [t.item_weight()]: "262,5", [t.receive_shelf()]: "B4" });
  await button(page, t.receive_save()).click();
  await expect(page.getByRole("alert")).toHaveText(t.piece_line_ambiguous());
  await field(page, t.receive_size()).fill("10 x 60x40x45");
  await page.locator("input[type=file]").setInputFiles({ name: "door.jpg", mimeType: "image/jpeg", buffer: photo });
  await expect(button(page, t.receive_photo_remove({ number: 1 }))).toBeEnabled();
  await expectUsable(page);

  await page.reload();
  await expect(row(page, t.label_pieces())).toContainText("−2");
  await expect(row(page, t.receive_weight_kg())).toContainText("−37.5");
  await expect(button(page, t.receive_photo_remove({ number: 1 }))).toBeVisible();
  await button(page, t.receive_save()).click();
  const saving = page.waitForEvent("download");
  await button(page, t.receive_labels_pdf()).click();
  expect((await saving).suggestedFilename()).toContain(booking.tracking_number);
  await expect
    .poll(() => dropOffsOf(company, booking))
    .toMatchObject({ difference: { piece_count: -2 }, drop_offs: [{ shelf: "B4", photos: [{}] }] });
  expect((await company.admin.get(`/shipments/${booking.id}/attachments`)).attachments).toMatchObject([
    { width: 1600 },
  ]);

  await button(page, t.receive_next()).click();
  await button(page, t.receive_owner_unknown()).click();
  await page.getByRole("radio", { name: t.shipment_type_cars() }).click();
  await button(page, t.receive_scan_vin()).click();
  await scan(dialog(page), t.item_vin(), "I1HGCM82633A004353");
  await expect(page.getByText(t.receive_vin_check())).toBeVisible();
  await fill(page, { [t.item_make()]: "Honda", [t.item_weight()]: "1400", [t.receive_keys()]: "2" });
  await button(page, t.receive_save()).click();
  await expect(page.getByText(t.receive_sent(), { exact: true })).toBeVisible();

  await visit(company.admin, "/admin/warehouse?tab=unclaimed");
  await button(page, t.receive_claim()).click();
  await pick(dialog(page), t.label_customer(), customer.name);
  await pick(dialog(page), t.label_destination_port(), "Douala");
  await confirm(page, t.receive_claim());
  await expect(page.getByText("1HGCM82633A004353", { exact: true })).toBeVisible();
  const car = { id: page.url().split("/").at(-1) };
  expect((await dropOffsOf(company, car)).drop_offs).toMatchObject([{ key_count: 2, weight_kg: 1400 }]);

  const [lost] = await piecesOf(company, booking);
  await visit(company.admin, `/admin/shipments/${booking.id}?tab=pieces`);
  await chooseAction(page, t, t.receive_mark_missing(), row(page, lost.barcode));
  await confirm(page, t.receive_mark_missing());
  await page.getByRole("tab", { name: t.receive_missing() }).click();
  await chooseAction(page, t, t.receive_mark_found(), row(page, lost.barcode));
  await confirm(page, t.receive_mark_found());
  await expect.poll(async () => (await piecesOf(company, booking))[0].status).toBe("received");

  await company.admin.post(`/admin/containers/${container.id}/scans`, { action: "load", barcode: lost.barcode });
  await visit(company.admin, `/admin/containers/${container.id}`);
  await button(page, t.container_mark_ready()).click();
  await expect(dialog(page)).toContainText(t.receive_aboard({ aboard: "1", total: "10" }));
});
