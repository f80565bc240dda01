import { moneyOf } from "../../tests/support/money";
import { CARTONS } from "../../tests/support/records";
import {
  button,
  chooseAction,
  confirm,
  dialog,
  expectUsable,
  field,
  fill,
  heading,
  link,
  toast,
} from "../support/actions";
import { expect, test } from "../support/fixtures";

/** The figure beside a label, in a list of totals. */
const figure = (scope, label) => scope.locator("dt").filter({ hasText: label }).locator("+ dd");
const sheet = (page) => page.getByRole("article");
const totals = (scope, t) => scope.getByRole("region", { name: t.invoice_totals() });

test("a clerk invoices 60 customers in one action, and takes part of a USD invoice in XAF", async ({
  page,
  company,
  visit,
  t,
}) => {
  test.slow();
  const money = moneyOf(company);
  await money.tariff();
  await money.rate("XAF", 605);
  const shipments = [];
  // From 1 to 12 cartons each, of 0.108 CBM and 25 kg.
  for (let index = 0; index < 60; index++) {
    const { id } = await company.customer({ name: `Trader ${String(index + 1).padStart(2, "0")}` });
    const quantity = (index % 12) + 1;
    shipments.push(
      await company.shipment({ customer_id: id, items: [{ ...CARTONS, quantity, weight_kg: 25 * quantity }] }),
    );
  }
  const container = await company.containerWith(shipments);
  await visit(await company.user("staff"), `/admin/invoices/containers/${container.id}`);

  // Each dozen customers has 8.64 CBM to pay at 320, and 12 fees of 25.
  await expect(figure(page, t.pdf_total())).toHaveText("USD 15,324.00");
  await expect(page.getByRole("button", { name: /^Trader 12/ })).toContainText("1.3 CBM × USD 320.00");
  await expectUsable(page);
  await button(page, t.invoices_issue({ count: 60 })).click();
  await confirm(page, t.invoices_issue({ count: 60 }));
  await expect(page.getByText(t.invoices_nothing_new())).toBeVisible();
  expect(await company.admin.get("/invoices/stats")).toMatchObject({
    by_status: { unpaid: 60 },
    currencies: [{ currency: "USD", invoiced: "15324.00" }],
  });
  const numbers = (await company.admin.get("/invoices?limit=60")).invoices.map((invoice) => invoice.invoice_number);
  expect(numbers).toEqual(numbers.toSorted().reverse());

  await company.admin.post("/shipments/assign", {
    container_id: container.id,
    shipment_ids: [(await company.shipment()).id],
  });
  await page.reload();
  await expect(button(page, t.invoices_issue({ count: 1 }))).toBeVisible();

  await page.getByRole("searchbox").fill("Trader 48");
  await page.getByRole("row").filter({ hasText: "Trader 48" }).getByRole("link").click();
  await expect(figure(sheet(page), t.pdf_amount_due())).toHaveText("USD 441.00");
  await expectUsable(page);

  await button(page, t.payment_take()).click();
  const counter = dialog(page);
  await field(counter, t.invoice_currency()).selectOption("XAF");
  await expect(field(counter, t.payment_rate_field({ from: "USD", to: "XAF" }))).toHaveValue("605");
  await expect(totals(counter, t)).toContainText("XAF 266,805");
  await fill(counter, { [t.invoice_amount_in({ currency: "XAF" })]: "150 000" });
  await expect(figure(counter, t.payment_pays())).toHaveText("USD 247.93");
  await expect(figure(counter, t.payment_remaining())).toHaveText("USD 193.07");
  await expectUsable(page);
  await confirm(page, t.payment_record());

  await expect(figure(sheet(page), t.pdf_amount_due())).toHaveText("USD 193.07");
  await expect(page.getByText(t.invoice_status_partially_paid())).toBeVisible();
  expect((await company.admin.get("/payments")).payments).toMatchObject([
    { amount: "150000", currency: "XAF", exchange_rate: "605", applied_amount: "247.93" },
  ]);
});

test("the editor's live totals round tax once, as the invoice does", async ({ page, company, visit, t }) => {
  await visit(company.admin, `/admin/invoices/new?customer_id=${(await company.customer()).id}`);
  await field(page, t.label_type()).selectOption("service");
  await fill(page, { [t.invoice_tax_rate()]: 10 });
  for (const [index, price] of ["0.35", "0,35", "٠٫٣٥"].entries()) {
    if (index > 0) await button(page, t.invoice_line_add()).click();
    await fill(page.getByRole("group", { name: t.invoice_line_number({ number: index + 1 }) }), {
      [t.label_description()]: "Label",
      [t.pdf_unit_price()]: price,
    });
  }
  await expect(figure(totals(page, t), "Tax at 10%")).toHaveText("USD 0.11");
  await expect(figure(totals(page, t), /^Total/)).toHaveText("USD 1.16");
  await expectUsable(page);

  await button(page, t.invoice_save_draft()).click();
  await expect(figure(sheet(page), /^Total/)).toHaveText("USD 1.16");

  await link(page, t.action_edit()).click();
  await button(page, t.invoice_line_remove({ number: 2 })).click();
  await button(page, t.invoice_issue()).click();
  await expect(heading(page)).toHaveText(/^INV-/);
  await expect(figure(sheet(page), t.pdf_amount_due())).toHaveText("USD 0.77");

  await button(page, t.invoice_download()).click();
  await dialog(page).getByRole("radio", { name: "Français" }).click();
  const [request, file] = await Promise.all([
    page.waitForRequest(/\/pdf/),
    page.waitForEvent("download"),
    confirm(page, t.action_download()),
  ]);
  expect(request.url()).toMatch(/language=fr$/);
  expect(file.suggestedFilename()).toBe(`${await heading(page).textContent()}.pdf`);
});

test("a credit note lowers what is due", async ({ page, company, visit, t }) => {
  const invoice = await moneyOf(company).invoice(200);
  await visit(company.admin, `/admin/invoices/${invoice.id}`);
  await chooseAction(page, t, t.credit_note_new());
  const amount = t.invoice_amount_in({ currency: "USD" });
  await fill(dialog(page), { [amount]: 250, [t.label_reason()]: "A carton was crushed" });
  await button(dialog(page), t.credit_note_issue()).click();
  await expect(dialog(page).getByRole("alert")).toContainText("USD 200.00");

  await fill(dialog(page), { [amount]: 45.5 });
  await confirm(page, t.credit_note_issue());
  await expect(figure(sheet(page), t.pdf_amount_due())).toHaveText("USD 154.50");
  await page.getByRole("link", { name: /^CN-/ }).click();
  await expect(figure(sheet(page), /^Total/)).toHaveText("USD 45.50");
  await expect(page.getByText("A carton was crushed")).toBeVisible();
});

test("a manager refunds part of a payment, which a clerk cannot", async ({ page, company, visit, t }) => {
  const invoice = await moneyOf(company).invoice(200);
  const payment = await company.admin.post(`/invoices/${invoice.id}/payments`, { amount: 200, method: "cash" });
  await visit(await company.user("staff"), `/admin/payments/${payment.id}?dialog=refund`);
  await expect(heading(page)).toHaveText(payment.receipt_number);
  await expect(button(page, t.payment_refund())).toHaveCount(0);

  await visit(await company.user("manager"), `/admin/payments/${payment.id}`);
  await button(page, t.payment_refund()).click();
  await fill(dialog(page), { [t.invoice_amount_in({ currency: "USD" })]: 80, [t.label_reason()]: "Paid twice" });
  await confirm(page, t.payment_refund());
  await expect(page.getByRole("row").filter({ hasText: "Paid twice" })).toContainText("USD 80.00");
  await expectUsable(page);
  await link(page, invoice.invoice_number).click();
  await expect(figure(sheet(page), t.pdf_amount_due())).toHaveText("USD 80.00");
});

test("a transfer counts once it is confirmed, and a repeated reference warns", async ({ page, company, visit, t }) => {
  const money = moneyOf(company);
  const [invoice, other] = [await money.invoice(200), await money.invoice(10)];
  await company.admin.post(`/invoices/${other.id}/payments`, {
    amount: 10,
    method: "card",
    transaction_reference: "FT-77",
  });
  await visit(await company.user("staff"), `/admin/invoices/${invoice.id}`);
  await button(page, t.payment_take()).click();
  await field(dialog(page), t.payment_by()).selectOption("bank_transfer");
  await expect(field(dialog(page), t.invoice_amount_in({ currency: "USD" }))).toHaveValue("200.00");
  await fill(dialog(page), { [t.payment_reference()]: "FT-77" });
  await button(dialog(page), t.payment_record()).click();
  await expect(dialog(page)).toContainText("has the same reference");
  await confirm(page, t.payment_understood());
  await expect(figure(page, t.payment_awaiting_bank())).toHaveText("USD 200.00");
  await expect(figure(sheet(page), t.pdf_amount_due())).toHaveText("USD 200.00");

  await page.getByRole("link", { name: /^PAY-/ }).click();
  await button(page, t.payment_confirm()).click();
  await confirm(page, t.payment_confirm());
  await expect(toast(page)).toHaveText(t.payment_confirmed());
  await link(page, invoice.invoice_number).click();
  await expect(figure(sheet(page), t.pdf_amount_due())).toHaveText("USD 0.00");
});

test("one payment settles two invoices, and its surplus pays a third", async ({ page, company, visit, t }) => {
  const money = moneyOf(company);
  const { customer_id } = await money.invoice(100);
  await money.invoice(50, { customer_id });
  await visit(company.admin, `/admin/payments?customer_id=${customer_id}`);
  await button(page, t.payment_take()).click();
  const amount = field(dialog(page), t.invoice_amount_in({ currency: "USD" }));
  await expect(amount).toHaveValue("150.00");
  await amount.fill("200");
  await expect(figure(dialog(page), t.payment_change())).toHaveText("USD 50.00");
  await button(dialog(page), t.payment_give_change()).click();
  await expect(amount).toHaveValue("150.00");
  await expect(figure(dialog(page), t.payment_change())).toHaveText("USD 50.00");
  await amount.fill("200");
  await field(dialog(page), t.payment_keep_surplus()).check();
  await confirm(page, t.payment_record());

  const third = await money.invoice(80, { customer_id });
  await visit(company.admin, `/admin/invoices/${third.id}`);
  await button(page, t.payment_use_credit()).click();
  await confirm(page, t.payment_use_credit());
  await expect(figure(sheet(page), t.pdf_amount_due())).toHaveText("USD 30.00");
  expect((await company.admin.get("/invoices/stats")).by_status).toMatchObject({ paid: 2, partially_paid: 1 });
});

test("a tariff's lines can be retyped, and drafts are issued together", async ({ page, company, visit, t }) => {
  const money = moneyOf(company);
  await money.tariff();
  await money.invoice(50, { issue: false });
  const shipment = await company.shipment();
  await visit(company.admin, `/admin/shipments/${shipment.id}`);
  await link(page, t.invoice_this_shipment()).click();
  await expect(figure(totals(page, t), /^Total/)).toHaveText("USD 441.00");
  await page.getByRole("radio", { name: t.invoice_typed_lines() }).click();
  await field(page, t.pdf_unit_price()).first().fill("300");
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText(t.invoice_unnumbered());
  await expect(figure(sheet(page), /^Total/)).toHaveText("USD 415.00");

  await link(page, t.invoices_title()).click();
  await field(page, t.table_select_all()).check();
  await button(page, t.invoices_issue({ count: 2 })).click();
  await confirm(page, t.invoices_issue({ count: 2 }));
  await expect(figure(page, t.invoices_outstanding())).toHaveText("USD 465.00");
});

test("cancelling an invoice names its further invoices, and what was paid on them", async ({
  page,
  company,
  visit,
  t,
}) => {
  const { admin } = company;
  const money = moneyOf(company);
  await money.tariff();
  const shipment = await company.shipment();
  const invoice = await money.bill(shipment);
  await admin.put(`/shipments/${shipment.id}`, { items: [{ ...CARTONS, id: shipment.items[0].id, height_cm: 50 }] });
  const [further] = (await admin.get(`/invoices?adjusts_invoice_id=${invoice.id}`)).invoices;
  await money.pay(further, "10.00");

  const listed = page.getByRole("listitem").filter({ hasText: further.invoice_number }).first();
  await visit(await company.user("customer", { id: shipment.customer_id }), `/customer/invoices/${invoice.id}`);
  await expect(listed).toContainText(/Due: USD\s34\.80/);
  await visit(admin, `/admin/invoices/${invoice.id}`);
  await expect(listed).toContainText(/Due: USD\s34\.80/);
  await chooseAction(page, t, t.invoice_cancel());
  await expect(dialog(page).getByRole("listitem")).toHaveText([`${further.invoice_number}USD 44.80`]);
  await field(dialog(page), t.invoice_cancel_keep_credit()).check();
  await confirm(page, t.invoice_cancel());
  expect((await admin.get(`/invoices/${further.id}`)).status).toBe("cancelled");
});
