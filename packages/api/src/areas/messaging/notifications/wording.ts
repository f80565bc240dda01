import { formatDate, formatMoney } from "@tallyship/i18n/format";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import type { CalendarDate } from "../../../lib/calendar";
import { SHIPMENT_STATUS_LABELS, TIME_WINDOW_LABELS } from "../../cargo/browser";
import type { Amount, Details, Kind } from "./kinds.rules";

type Options = { locale: Locale };
type Worded = "place" | "date" | "departure" | "status" | "window" | "about" | "cargo";
type Sums = "total" | "due" | "credit" | "owed";
type Counted = "counted" | "booked" | "pieces";
type Typed = "address" | "pay_to" | "phone" | "subject" | "note" | "quote_number";
type Values = { count: number } & Record<"codes" | Worded | Sums | Counted | Typed, string>;
type Phrase = (values: Values, options: Options) => string;
type Further = Partial<Record<keyof Details, Phrase>>;

/** The title and first sentence, then a sentence for each detail that may be missing. */
type Wording = [title: Phrase, text: Phrase, further?: Further];

const ESTIMATE = { departure: m.news_departure, date: m.news_estimate };
const NEW_ESTIMATE = { departure: m.news_departure, date: m.news_new_estimate };
const HOLD = { owed: m.news_owed, is_unbilled: m.news_unbilled, pay_to: m.news_pay_to };
const LEFT_TO_PAY = { due: m.news_left_to_pay, pay_to: m.news_pay_to };
const SAILING = { ...ESTIMATE, has_no_sailing: m.news_no_sailing, total: m.news_quote, is_pending: m.news_pending };
const REASON = { note: m.news_reason };
const WINDOW = { window: m.news_window };
const SLOT = { ...WINDOW, address: m.news_fetch_from, place: m.news_collect_at };
const ANSWER = { has_files: m.news_files, is_resolved: m.news_is_resolved, note: m.news_our_message };

const WORDINGS: Record<Kind, Wording> = {
  received: [m.news_received_title, m.news_received, { tally: m.news_tally }],
  departed: [m.news_departed_title, m.news_departed, ESTIMATE],
  rescheduled: [m.news_rescheduled_title, m.news_rescheduled, ESTIMATE],
  delayed: [m.news_delayed_title, m.news_delayed, NEW_ESTIMATE],
  arrived: [m.news_arrived_title, m.news_arrived, HOLD],
  ready_for_pickup: [m.news_ready_title, m.news_ready, HOLD],
  delivered: [m.news_delivered_title, m.news_delivered],
  now_yours: [m.news_now_yours_title, m.news_now_yours, { ...ESTIMATE, ...HOLD }],
  damaged: [m.news_damaged_title, m.news_damaged, { note: m.news_note }],
  not_damaged: [m.news_correction_title, m.news_not_damaged],
  missing: [m.news_missing_title, m.news_missing, { is_rest_ready: m.news_rest_ready, ...HOLD }],
  found: [m.news_found_title, m.news_found],
  not_received: [m.news_correction_title, m.news_not_received],
  not_departed: [m.news_correction_title, m.news_not_departed, ESTIMATE],
  not_arrived: [m.news_correction_title, m.news_not_arrived, ESTIMATE],
  not_ready: [m.news_correction_title, m.news_not_ready],
  not_delivered: [m.news_correction_title, m.news_not_delivered, HOLD],
  off_sailing: [m.news_correction_title, m.news_off_sailing],
  not_yours: [m.news_correction_title, m.news_not_yours],
  cancelled: [m.news_cancelled_title, m.news_cancelled],
  reinstated: [m.news_correction_title, m.news_reinstated, ESTIMATE],
  retracted: [m.news_correction_title, m.news_retracted],
  invoice_issued: [
    m.news_invoice_title,
    m.news_invoice,
    {
      cargo: m.news_for_cargo,
      total: m.news_total,
      due: m.news_left_to_pay,
      date: m.news_due_date,
      is_settled: m.news_settled,
      pay_to: m.news_pay_to,
    },
  ],
  invoice_cancelled: [m.news_invoice_cancelled_title, m.news_invoice_cancelled, { credit: m.news_credit }],
  payment_received: [m.news_payment_title, m.news_payment, { due: m.news_left_to_pay }],
  payment_failed: [m.news_payment_failed_title, m.news_payment_failed, LEFT_TO_PAY],
  payment_voided: [m.news_payment_voided_title, m.news_payment_voided, LEFT_TO_PAY],
  booking_created: [
    m.news_booking_created_title,
    m.news_booking_created,
    { quote_number: m.news_from_quote, ...SAILING },
  ],
  booking_confirmed: [m.news_booking_confirmed_title, m.news_booking_confirmed, SAILING],
  booking_changed: [m.news_booking_changed_title, m.news_booking_changed, SAILING],
  booking_declined: [m.news_booking_declined_title, m.news_booking_declined, REASON],
  booking_cancelled: [m.news_booking_cancelled_title, m.news_booking_cancelled, REASON],
  pickup_requested: [m.news_pickup_requested_title, m.news_pickup_requested, WINDOW],
  pickup_changed: [m.news_pickup_changed_title, m.news_pickup_changed, WINDOW],
  pickup_confirmed: [m.news_pickup_confirmed_title, m.news_pickup_confirmed, { ...SLOT, ...HOLD, note: m.news_note }],
  pickup_declined: [m.news_pickup_declined_title, m.news_pickup_declined, REASON],
  pickup_cancelled: [m.news_pickup_cancelled_title, m.news_pickup_cancelled],
  ticket_opened: [m.news_ticket_opened_title, m.news_ticket, ANSWER],
  ticket_replied: [m.news_ticket_replied_title, m.news_ticket, ANSWER],
  ticket_resolved: [m.news_ticket_resolved_title, m.news_ticket],
  customer_registered: [m.news_registered_title, m.news_registered],
  address_changed: [m.news_address_changed_title, m.news_address_changed],
  parcel_unclaimed: [m.news_parcel_unclaimed_title, m.news_parcel_unclaimed],
  vessel_late: [m.news_vessel_late_title, m.news_vessel_late],
  vessel_in_port: [m.news_vessel_in_port_title, m.news_vessel_in_port],
  password_changed: [m.news_password_title, m.news_password],
};

/** User text and a ticket's subject may not end in a full stop, so each of these details gets its own line. */
const OWN_LINE: (keyof Details)[] = ["address", "pay_to", "has_files", "is_resolved", "note", "phone"];

/**
 * Wraps a code or name in bidi isolates. Not in Latin scripts, where they would force UCS-2 and triple an SMS's length.
 */
export function isolated(locale: Locale, text: string): string {
  return locale === "ar" || /\p{Script=Arabic}/u.test(text) ? `\u2068${text}\u2069` : text;
}

function valuesOf(locale: Locale, details: Details, maxNamed: number): Values {
  const options = { locale };
  const list = (names: string[]): string => {
    const unnamed = names.length > maxNamed ? [m.news_others({ count: names.length - maxNamed }, options)] : [];
    return new Intl.ListFormat(locale === "en" ? "en-GB" : locale).format([...names.slice(0, maxNamed), ...unnamed]);
  };
  const text = (value = ""): string => isolated(locale, value);
  const day = (date?: CalendarDate): string => (date ? formatDate(locale, date) : "");
  const money = (sum?: Amount): string => (sum ? formatMoney(locale, sum.amount, sum.currency) : "");
  const pieces = (count = 0): string => m.count_pieces({ count }, options);
  const label = (message?: (inputs: object, options: Options) => string): string => message?.({}, options) ?? "";
  const { records, status, window, about, tally } = details;
  return {
    count: records.length,
    codes: list(records.map(({ code, part }) => (part ? m.news_in_part({ code: text(code) }, options) : text(code)))),
    cargo: list((details.cargo ?? []).map(text)),
    place: text(details.place),
    date: day(details.date),
    departure: day(details.departure),
    status: label(status && SHIPMENT_STATUS_LABELS[status]),
    window: label(window && TIME_WINDOW_LABELS[window]),
    about: label(about && (WORDINGS[about][0] as () => string)),
    pieces: pieces(details.pieces),
    counted: pieces(tally?.counted),
    booked: pieces(tally?.booked),
    total: money(details.total),
    due: money(details.due),
    credit: money(details.credit),
    owed: list((details.owed ?? []).map(money)),
    address: text(details.address),
    pay_to: text(details.pay_to),
    phone: text(details.phone),
    subject: text(details.subject),
    note: text(details.note),
    quote_number: text(details.quote_number),
  };
}

/** Past `maxNamed` records, the rest are only counted. */
export function word(locale: Locale, kind: Kind, details: Details, maxNamed = 50): { title: string; body: string } {
  const say = (phrase: Phrase): string => phrase(values, { locale });
  const values = valuesOf(locale, details, maxNamed);
  const [title, text, further] = WORDINGS[kind];
  const known = (
    Object.entries({ ...further, corrects_earlier: m.news_corrects, phone: m.news_call }) as [keyof Details, Phrase][]
  ).filter(([detail]) => details[detail]);
  const said = (hasOwnLine: boolean): string[] =>
    known.filter(([detail]) => OWN_LINE.includes(detail) === hasOwnLine).map(([, phrase]) => say(phrase));
  return {
    title: details.customer ? `${say(title)} · ${isolated(locale, details.customer)}` : say(title),
    body: [[say(text), ...said(false)].join(" "), ...said(true)].join("\n"),
  };
}
