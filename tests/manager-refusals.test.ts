import { readdirSync, readFileSync } from "node:fs";
import { can, PERMISSIONS } from "@tallyship/api/platform/access/role.rules";
import { LOCALES } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { beforeAll, expect, test } from "vitest";
import { CARTONS, newCompany } from "#tests/company";
import { line, moneyOf } from "#tests/money";
import { callProcedure, rehearsing } from "#tests/procedures";
import { sharedServer } from "#tests/server";
import { warehouseOf } from "#tests/warehouse";

// `assertCan` says by itself who has a permission, and tests/access.test.ts holds it to that. These are the rules that
// ask `can` and word their own refusal, by the file that they are in.

let company;
let money;
let rehearsal;
let callers;

beforeAll(async () => {
  company = await newCompany();
  money = moneyOf(company);
  rehearsal = rehearsing((await sharedServer()).services);
  callers = { staff: await company.user("staff"), manager: await company.user("manager") };
  await money.tariff();
  await company.admin.put("/tenant/rules", { default_tax_rate: 10 });
});

const typedInvoice = async (fields) => [
  "invoices.create",
  { customer_id: (await company.customer()).id, kind: "service", items: [line(100)], ...fields },
];
const cargoInvoice = ({ id, customer_id }, fields) => [
  "invoices.create",
  { customer_id, kind: "shipment", shipment_id: id, ...fields },
];
const payment = async (fields) => [
  "payments.create",
  { id: (await money.invoice(100)).id, amount: 10, method: "cash", ...fields },
];
const remeasured = ({ id, items }, fields) => [
  "shipments.update",
  { id, items: [{ ...CARTONS, id: items[0].id, ...fields }] },
];
async function aboard(status) {
  const shipment = await company.shipment();
  await company.containerWith([shipment], status);
  return shipment;
}

const RULES = {
  "areas/customers/records/write-customer.ts": [
    async () => ["customers.update", { id: (await company.customer()).id, credit_terms_days: 30 }],
    async () => ["customers.update", { id: (await company.customer()).id, tax_exempt: true }],
  ],
  "areas/customers/merging/merge-customers.ts": [
    async () => ["customers.merge", { id: (await company.customer()).id, customer_id: (await company.customer()).id }],
  ],
  "areas/cargo/shipments/plausible-dates.ts": [
    async () => {
      const { id } = await company.containerWith([await company.shipment()], "ready");
      return ["containers.depart", { id, occurred_at: "2020-03-01T04:30:00Z", reason: "Catching up" }];
    },
  ],
  "areas/cargo/shipments/piece-condition.ts": [
    async () => {
      const { shipment, pieces } = await warehouseOf(company).receive(1, { condition: "damaged" });
      await company.containerWith([shipment], "shipped");
      return ["warehouse.setCondition", { id: pieces[0].id, condition: "good" }];
    },
  ],
  "areas/cargo/repacking/fee-access.ts": [
    async () => {
      const { shipment, pieces } = await warehouseOf(company).receive(2);
      const items = [{ description: "Bale", quantity: 1, weight_kg: shipment.weight_kg, volume_cbm: 0.2 }];
      const repacking = { barcodes: pieces.map(({ barcode }) => barcode), items, fee: 20 };
      const { id } = await company.admin.post(`/admin/shipments/${shipment.id}/repackings`, repacking);
      return ["repackings.undo", { id }];
    },
  ],
  "areas/billing/invoices/typed-terms.ts": [
    () => typedInvoice({ tax_rate: 0 }),
    () => typedInvoice({ issue_date: company.day(-1) }),
  ],
  "areas/billing/invoices/draft.ts": [() => typedInvoice({ discount: 10 })],
  "areas/billing/invoices/discount-limit.rules.ts": [
    async () => cargoInvoice(await company.shipment(), { items: [line(1)] }),
  ],
  "areas/billing/tariffs/price-cargo.ts": [
    async () => cargoInvoice(await company.shipment({ items: [{ description: "Bale", quantity: 1, weight_kg: 9 }] })),
  ],
  "areas/billing/payments/record-payment.ts": [
    () => payment({ payment_date: company.day(-400) }),
    () => payment({ amount: 6000, currency: "XAF", exchange_rate: 600 }),
    () => payment({ discount: 10 }),
  ],
  "areas/billing/reversals/reverse-payment.ts": [
    async () => ["payments.void", { id: (await money.pay(await money.invoice(100), 10)).id, reason: "Wrong" }],
  ],
  "areas/billing/differences/settle.ts": [
    async () => {
      const shipment = await company.shipment({ customer_id: (await company.customer()).id });
      await company.admin.post("/invoices", cargoInvoice(shipment, { issue: true })[1]);
      return remeasured(shipment, { height_cm: 20 });
    },
  ],
  "areas/cargo/shipments/edit-shipment.ts": [
    async () => remeasured(await aboard("ready"), { weight_kg: 310 }),
    async () => remeasured(await aboard("shipped"), { height_cm: 20 }),
  ],
  "platform/access/guards.ts": [
    async () => {
      const { id } = await company.shipment({ status: "processing" });
      return ["shipments.updateStatus", { id, status: "received", location: "Bay 4", reason: "Wrong one" }];
    },
  ],
};

/** These ask only to decide what to show, or end in a refusal that is checked below. */
const OTHERS = [
  "platform/errors/errors.ts",
  "areas/company/attachments/queries.ts",
  "areas/billing/cash-close/cash-close.ts",
  "areas/portal/support/view.ts",
  "areas/cargo/containers/container-money.ts",
];

const SOURCE = new URL("../packages/api/src/", import.meta.url);
const nameOf = (role, locale) => new RegExp(m[`role_${role}`]({}, { locale }), "i");

test("each rule that lets a manager pass has a case here, or names the manager through passableBy", () => {
  const managersOnly = Object.keys(PERMISSIONS).filter((name) => can("manager", name) && !can("staff", name));
  const asks = new RegExp(`\\bcan\\([^)]*"(${managersOnly.join("|")})"`);
  const unknown = readdirSync(SOURCE, { recursive: true })
    .filter((file) => /(?<!\.test)\.ts$/.test(file) && !(file in RULES) && !OTHERS.includes(file))
    .filter((file) => {
      const source = readFileSync(new URL(file, SOURCE), "utf8");
      return asks.test(source) && !source.includes('.passableBy("manager")');
    });
  expect(unknown).toEqual([]);
});

test.each(Object.entries(RULES).flatMap(([file, cases]) => cases.map((make, index) => [file, index + 1, make])))(
  "%s, case %i: a manager passes, and staff are told so in each language",
  async (_file, _number, make) => {
    const [path, input] = await make();
    const call = (role, locale) => callProcedure(rehearsal, { token: callers[role].token, locale }, path, input);
    expect(await call("manager", "en")).toMatchObject({ status: 200 });
    for (const locale of LOCALES) {
      const { error, fields = {} } = (await call("staff", locale)).body;
      for (const sentence of [error, ...Object.values(fields)]) expect(sentence).toMatch(nameOf("manager", locale));
    }
  },
);

test.each(LOCALES)("in %s, what takes an admin sends nobody to a manager", async (locale) => {
  const call = (path, input) => callProcedure(rehearsal, { token: callers.staff.token, locale }, path, input);
  const { error } = (await call("rules.update", { payment_days: 1 })).body;
  expect(error).toMatch(nameOf("admin", locale));
  expect(error).not.toMatch(nameOf("manager", locale));
  expect((await call("audit.list", {})).body.error).toMatch(nameOf("manager", locale));
});

test.each(LOCALES)("in %s, a refusal whose way out is a manager's says so", (locale) => {
  const waysOut = [
    m.error_already_sailed,
    m.error_attachment_not_yours,
    m.error_cargo_handed_over,
    m.error_correction_required,
    m.error_exchange_rate_missing,
    m.error_invoice_issued,
    m.error_over_volume_limit,
    m.error_payment_due,
    m.error_piece_written_off,
    m.error_receipt_closed,
    m.error_shipment_billed,
  ];
  for (const message of waysOut) expect(message({}, { locale })).toMatch(nameOf("manager", locale));
});
