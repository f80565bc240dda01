import { readFileSync } from "node:fs";
import { LOCALES } from "@tallyship/i18n/locales";
import { expect, test } from "vitest";
import { projectPath } from "#tests/paths";
import { KIND_NAMES, KINDS } from "./kinds.rules";
import { word } from "./wording";

const one = (code) => ({ records: [{ id: code, code }] });
const usd = (amount) => ({ amount, currency: "USD" });

const SHIPMENT = one("TS-JEA-6PPNMN");
const AT_ORIGIN = { ...SHIPMENT, place: "Jebel Ali" };
const TO_DOUALA = { ...SHIPMENT, place: "Douala" };
const DATES = { departure: "2027-03-01", date: "2027-03-29" };
const PAY_TO = { pay_to: "MoMo 677 00 00 00" };
const HELD = { ...TO_DOUALA, owed: [usd("724.80")], ...PAY_TO };
const BOOKING = { ...TO_DOUALA, ...DATES, total: usd("724.80") };
const INVOICE = { ...one("INV-2027-00012"), total: usd("724.80") };
const PAYMENT = { ...one("PAY-2027-00031"), total: { amount: "300000", currency: "XAF" } };
const PICKUP = { ...TO_DOUALA, date: "2027-04-02", window: "afternoon" };
const TICKET = { ...one("TKT-2027-00004"), subject: "Wet carton" };
const VESSEL = { ...one("MSKU1234565"), subject: "Aurora", place: "Douala", date: "2027-04-03" };
const CUSTOMER = { ...one("C-0042"), customer: "Awa Ngono" };

const CASES = {
  received: { ...AT_ORIGIN, tally: { counted: 11, booked: 12 } },
  departed: { ...AT_ORIGIN, date: DATES.date },
  rescheduled: { ...SHIPMENT, ...DATES },
  delayed: { ...SHIPMENT, ...DATES },
  arrived: HELD,
  ready_for_pickup: { ...TO_DOUALA, is_unbilled: true },
  delivered: { records: [{ ...SHIPMENT.records[0], part: true }] },
  now_yours: { ...TO_DOUALA, status: "in_transit", date: DATES.date },
  damaged: { ...SHIPMENT, pieces: 2, note: "Crushed corner" },
  not_damaged: SHIPMENT,
  missing: { ...SHIPMENT, pieces: 1, is_rest_ready: true },
  found: SHIPMENT,
  not_received: SHIPMENT,
  not_departed: { ...AT_ORIGIN, ...DATES },
  not_arrived: { ...TO_DOUALA, date: DATES.date },
  not_ready: TO_DOUALA,
  not_delivered: HELD,
  off_sailing: SHIPMENT,
  not_yours: SHIPMENT,
  cancelled: SHIPMENT,
  reinstated: { ...SHIPMENT, status: "booked", ...DATES },
  retracted: { ...SHIPMENT, about: "delayed" },
  invoice_issued: { ...INVOICE, cargo: ["TS-JEA-6PPNMN"], date: "2027-03-31", ...PAY_TO },
  invoice_cancelled: { ...INVOICE, credit: { amount: "50.00", currency: "USD" } },
  payment_received: { ...PAYMENT, due: usd("228.93") },
  payment_failed: { ...PAYMENT, due: usd("724.80"), ...PAY_TO },
  payment_voided: { ...PAYMENT, due: usd("724.80"), ...PAY_TO },
  booking_created: { ...BOOKING, is_pending: true },
  booking_confirmed: BOOKING,
  booking_changed: { ...TO_DOUALA, has_no_sailing: true, total: usd("724.80") },
  booking_declined: { ...TO_DOUALA, note: "We cannot carry gas cylinders" },
  booking_cancelled: { ...TO_DOUALA, note: "As you asked by phone" },
  pickup_requested: { ...PICKUP, customer: "Awa Ngono" },
  pickup_changed: PICKUP,
  pickup_confirmed: { ...PICKUP, ...HELD, note: "Gate 4, bring your ID" },
  pickup_declined: { ...PICKUP, note: "Closed for Easter" },
  pickup_cancelled: PICKUP,
  ticket_opened: { ...TICKET, note: "Is the carton marked 7 yours?", has_files: true },
  ticket_replied: { ...TICKET, note: "We will credit 40 USD.", is_resolved: true },
  ticket_resolved: TICKET,
  customer_registered: CUSTOMER,
  address_changed: CUSTOMER,
  parcel_unclaimed: { ...CUSTOMER, ...one("SF1402938475610"), subject: "U-7K3M9Q" },
  vessel_late: VESSEL,
  vessel_in_port: VESSEL,
  password_changed: one(""),
};

test("every kind has a case here, and a row in the docs", () => {
  expect(Object.keys(CASES)).toEqual(KIND_NAMES);
  const docs = readFileSync(projectPath("docs/integrating/messaging.md"), "utf8");
  expect(KIND_NAMES.filter((kind) => !docs.includes(`\`${kind}\``))).toEqual([]);
});

// Read the three files after changing any wording. `vitest -u` rewrites them.
test.each(LOCALES)("every notification, as a text in %s", async (locale) => {
  const texts = KIND_NAMES.map((kind) => {
    const phone = KINDS[kind].calls && "+97145550100";
    const { title, body } = word(locale, kind, { ...CASES[kind], phone });
    expect(body, `${kind} lacks a value`).not.toMatch(/undefined|\u2068\u2069| \.|\(\)| {2}/);
    return `[${kind}] ${title}\n${body}\n`;
  });
  await expect(texts.join("\n")).toMatchFileSnapshot(`catalogue/${locale}.txt`);
});
