import { CARTONS } from "../../tests/support/records";
import { scanImage } from "../../tests/support/scan";
import { GUANGZHOU } from "../../tests/support/warehouse";
import {
  button,
  chooseAction,
  confirm,
  dialog,
  expectUsable,
  field,
  fill,
  link,
  pick,
  radio,
  scanOwner,
} from "../support/actions";
import { expect, PHONE_IN_ARABIC, test } from "../support/fixtures";

const MOST_STEPS = 5;

/** Counts what the page itself sees: each tap, and each field that is scanned or typed into. */
async function countSteps(page, work) {
  await page.evaluate(() => {
    const [steps, listening] = [new Set(), new AbortController()];
    const options = { capture: true, signal: listening.signal };
    addEventListener("pointerdown", (event) => steps.add(event), options);
    addEventListener("input", ({ target }) => target.type === "radio" || steps.add(target), options);
    window.stopCounting = () => listening.abort() ?? steps.size;
  });
  await work();
  return page.evaluate(() => window.stopCounting());
}

test.describe("on a phone, in Arabic", () => {
  test.use({ ...PHONE_IN_ARABIC, serviceWorkers: "block" });

  for (const isOnline of [true, false])
    test(`a delivery takes at most 5 steps ${isOnline ? "online" : "offline"}`, async ({
      page,
      context,
      company,
      visit,
      t,
    }) => {
      const { admin } = company;
      await Promise.all([company.route(), company.route({ destination_port: "SNDKR" })]);
      const batteries = await admin.post("/admin/cargo-categories", { name: "Batteries" });
      const [booked, newcomer, busy] = await Promise.all(
        ["AWA-DLA", "NEW 22", "BUSY/3"].map((shipping_mark) =>
          company.customer({ name: `Owner of ${shipping_mark}`, shipping_mark }),
        ),
      );
      const [booking, chosen, other] = await Promise.all([
        company.shipment({
          customer_id: booked.id,
          status: "booked",
          items: [{ ...CARTONS, category_id: batteries.id }],
        }),
        company.shipment({ customer_id: busy.id }),
        company.shipment({ customer_id: busy.id }),
      ]);
      for (const [{ id }, courier_number, description] of [
        [booked, "SF 100 001", "Handbags"],
        [booked, "SF100002"],
        [newcomer, "SF100002"],
        [booked, newcomer.shipping_mark],
      ])
        await admin.post("/parcels", { customer_id: id, courier_number, description });
      await visit(admin, "/admin/scanner/receive");
      await expect(field(page, t.receive_scan())).toBeVisible();
      await page.waitForLoadState("networkidle");
      await context.setOffline(!isOnline);

      async function receive(code, onTheWay) {
        const steps = await countSteps(page, async () => {
          await scanOwner(page, t, code);
          await onTheWay();
          await fill(page, { [t.receive_size()]: "2 x 60x40x45", [t.item_weight()]: 50 });
          await button(page, t.receive_save()).click();
          await expect(
            page.getByText(isOnline ? t.receive_sent() : t.receive_waiting(), { exact: true }),
          ).toBeVisible();
        });
        await button(page, t.receive_next()).click();
        return steps;
      }
      const steps = {
        announced: await receive("sf100001", async () => {
          await expect(radio(page, booking.tracking_number)).toBeChecked();
          await expect(field(page, t.label_description())).toHaveValue("Handbags");
          await expect(radio(page, "Batteries")).toBeChecked();
          await expect(page.getByText(t.receive_category_booked())).toBeVisible();
        }),
        withoutShipment: await receive("new-22", async () => {
          await expect(radio(page, "Douala")).not.toBeChecked();
          await radio(page, "Dakar").click();
        }),
        severalOpen: await receive("busy3", async () => {
          await expect(
            page.getByRole("group", { name: t.receive_add_to() }).getByRole("radio", { checked: true }),
          ).toHaveCount(0);
          await radio(page, chosen.tracking_number).click();
        }),
        announcedTwice: await receive("SF100002", () => page.getByRole("button", { name: booked.name }).click()),
      };
      expect(steps).toEqual({ announced: 4, withoutShipment: 5, severalOpen: 5, announcedTwice: 5 });
      expect(Math.max(...Object.values(steps))).toBeLessThanOrEqual(MOST_STEPS);
      await scanOwner(page, t, "SF100001");
      await expect(page.locator("[data-verdict=repeated]")).toContainText(booking.tracking_number);

      await context.setOffline(false);
      const statuses = async () => (await admin.get("/parcels?order=asc")).parcels.map(({ status }) => status);
      await expect.poll(statuses).toEqual(["arrived", "arrived", "expected", "expected"]);
      const { shipments } = await admin.get("/shipments");
      const find = (wanted) => shipments.find(({ id }) => id === wanted.id);
      expect(find(booking).items).toMatchObject(Array(2).fill({ quantity: 2, category_id: batteries.id }));
      expect(find(booking).items[0].description).toBe("Handbags");
      expect([find(chosen).piece_count, find(other).piece_count]).toEqual([14, 12]);
      expect(shipments.filter(({ customer_id }) => customer_id === newcomer.id)).toMatchObject([
        { destination_port: "SNDKR" },
      ]);
    });
});

test.describe("after an update", () => {
  test.use({ serviceWorkers: "block" });

  for (const stored of ["snapshot", "changes"])
    test(`work and a copy (${stored}) that an earlier scanner stored are kept`, {
      tag: stored === "changes" ? "@thorough" : [],
    }, async ({ page, context, company, server, visit, t }) => {
      const { admin } = company;
      const [customer] = await Promise.all([company.customer(), company.route()]);
      const shipment = await company.shipment({ customer_id: customer.id });
      const path = `/admin/warehouse/${stored}`;
      const { courier_numbers, categories, outcome, removed, retry_cells, ...data } = await (stored === "changes"
        ? admin.post(path, {})
        : admin.get(path));
      data.customers = data.customers.map(({ shipping_mark, former_marks, last_category_id, ...earlier }) => earlier);
      data.shipments = data.shipments.map(({ category_ids, ...earlier }) => earlier);
      const owner = `${company.tenant.slug}/${admin.user.id}`;
      const items = [{ ...CARTONS, quantity: 1, barcodes: ["POLDWORK2345"] }];
      const input = {
        id: crypto.randomUUID(),
        shipment_id: shipment.id,
        items,
        supplier_reference: "DN 4410",
        shelf: "B4",
      };
      const entry = {
        id: input.id,
        at: new Date().toISOString(),
        owner,
        ownerName: "Admin",
        state: "waiting",
        operation: { kind: "drop-off", input },
      };

      await page.goto(`${server.url}/favicon.svg`);
      await page.evaluate(
        ([owner, data, entry]) =>
          new Promise((resolve) => {
            const opening = indexedDB.open("scanner", 1);
            opening.onupgradeneeded = () => {
              opening.result.createObjectStore("queue", { keyPath: "position", autoIncrement: true }).put(entry);
              opening.result.createObjectStore("snapshots").put({ data, askedAt: Date.now() }, owner);
              opening.result.createObjectStore("leases");
            };
            opening.onsuccess = () => resolve();
          }),
        [owner, data, entry],
      );
      await context.route(/warehouse(\.receive|\/changes)/, (route) => route.abort());
      await visit(admin, "/admin/scanner/receive");
      await scanOwner(page, t, customer.code);
      await expect(radio(page, shipment.tracking_number)).toBeChecked();

      await admin.post("/parcels", { customer_id: customer.id, courier_number: "SF100003", description: "Shoes" });
      await context.unrouteAll();
      await page.reload();
      await radio(page, "SF100003").click();
      await expect(field(page, t.label_description())).toHaveValue("Shoes");
      expect(await admin.get(`/admin/drop-offs/${input.id}`)).toMatchObject({
        supplier_reference: "DN 4410",
        shelf: "B4",
        pieces: [{ barcode: "POLDWORK2345" }],
      });
    });
});

test("a customer gets their card and announces a parcel, which the office finds", { tag: "@thorough" }, async ({
  page,
  company,
  visit,
  t,
}) => {
  const customer = await company.customer({ name: "Awa Ngono" });
  await visit(company.admin, "/admin/routes");
  await button(page, t.origin_new()).click();
  await fill(dialog(page), { [t.label_name()]: GUANGZHOU.name, [t.origin_address()]: GUANGZHOU.address });
  await pick(dialog(page), t.label_origin_port(), "Guangzhou");
  await field(dialog(page), t.origin_language()).selectOption("zh");
  await confirm(page, t.origin_new());
  await visit(company.admin, `/admin/customers/${customer.id}`);
  await button(page, t.mark_change()).click();
  await field(dialog(page), t.mark_label()).fill("awa-dla");
  await confirm(page, t.action_save());

  await visit(await company.user("customer", customer), "/customer");
  await button(page, t.mark_card()).click();
  const card = dialog(page).getByRole("img", { name: GUANGZHOU.address });
  await expect(card).toBeVisible();
  await expectUsable(page);
  const saving = page.waitForEvent("download");
  await button(page, t.mark_card_image()).click();
  expect((await saving).suggestedFilename()).toBe(`mark-AWA-DLA-${GUANGZHOU.port}.png`);
  expect((await scanImage(await (await saving).path())).QRCode.text).toBe("AWA-DLA");
  await page.keyboard.press("Escape");

  await link(page, t.parcel_announce()).click();
  await field(dialog(page), t.parcel_number()).fill("SF 100 001");
  await confirm(page, t.parcel_announce());
  await chooseAction(page, t, t.action_edit());
  await field(dialog(page), t.parcel_number()).fill("SF 100 002");
  await confirm(page, t.action_save());
  await expectUsable(page);

  await visit(company.admin, "/admin/shipments?search=sf100002");
  await expect(page.getByRole("note").getByRole("link", { name: customer.name })).toBeVisible();
  await page.keyboard.press("Control+k");
  await page.locator("[cmdk-input]").fill("sf-100002");
  await page.getByRole("option", { name: "SF 100 002" }).click();
  await expect(page.getByRole("row", { name: "SF 100 002" })).toContainText(customer.name);
  await chooseAction(page, t, t.parcel_withdraw());
  await confirm(page, t.parcel_withdraw());
  expect((await company.admin.get("/parcels")).parcels).toEqual([]);
});
