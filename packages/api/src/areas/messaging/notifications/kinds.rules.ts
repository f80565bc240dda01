import type { CalendarDate } from "../../../lib/calendar";
import type { ShipmentStatus, TimeWindow } from "../../cargo/browser";

export const NOTIFICATION_TYPES = ["shipment", "alert", "booking", "system", "security"] as const;
export type NotificationType = (typeof NOTIFICATION_TYPES)[number];

export const NOTIFICATION_PRIORITIES = ["urgent", "high", "medium", "low"] as const;
export type NotificationPriority = (typeof NOTIFICATION_PRIORITIES)[number];

/** What a notification links to. Each topic has a page for the team, for customers, or both. */
export type Topic =
  "cargo" | "invoice" | "payment" | "booking" | "pickup" | "parcel" | "ticket" | "customer" | "vessel" | "account";

export interface KindFacts {
  type: NotificationType;
  priority: NotificationPriority;
  topic: Topic;
  /** The recipient may need to call, so a text includes the company's phone number. An email has it in the footer. */
  calls?: true;
  /** Staff's answer to a booking, which is sent even to an unconfirmed contact. */
  answers?: true;
  /** The record is deleted, or the recipient may not open it. */
  unlinked?: true;
}

const CARGO_CORRECTION = { type: "shipment", priority: "high", topic: "cargo", calls: true } as const;
const BOOKING_ANSWER = { type: "booking", topic: "booking", calls: true, answers: true } as const;

const FACTS = {
  received: { type: "shipment", priority: "medium", topic: "cargo" },
  departed: { type: "shipment", priority: "medium", topic: "cargo" },
  rescheduled: { type: "shipment", priority: "medium", topic: "cargo" },
  delayed: { type: "alert", priority: "high", topic: "cargo", calls: true },
  arrived: { type: "shipment", priority: "medium", topic: "cargo", calls: true },
  ready_for_pickup: { type: "shipment", priority: "high", topic: "cargo", calls: true },
  delivered: { type: "shipment", priority: "low", topic: "cargo" },
  now_yours: { type: "shipment", priority: "medium", topic: "cargo", calls: true },
  damaged: { type: "alert", priority: "high", topic: "cargo", calls: true },
  not_damaged: CARGO_CORRECTION,
  missing: { type: "alert", priority: "high", topic: "cargo", calls: true },
  found: CARGO_CORRECTION,
  not_received: CARGO_CORRECTION,
  not_departed: CARGO_CORRECTION,
  not_arrived: CARGO_CORRECTION,
  not_ready: CARGO_CORRECTION,
  not_delivered: CARGO_CORRECTION,
  off_sailing: CARGO_CORRECTION,
  not_yours: { ...CARGO_CORRECTION, unlinked: true },
  cancelled: { ...CARGO_CORRECTION, unlinked: true },
  reinstated: CARGO_CORRECTION,
  retracted: CARGO_CORRECTION,
  invoice_issued: { type: "system", priority: "medium", topic: "invoice", calls: true },
  invoice_cancelled: { type: "system", priority: "medium", topic: "invoice", calls: true },
  payment_received: { type: "system", priority: "low", topic: "payment" },
  payment_failed: { type: "alert", priority: "urgent", topic: "payment", calls: true },
  payment_voided: { type: "system", priority: "medium", topic: "payment", calls: true },
  booking_created: { type: "booking", priority: "medium", topic: "booking", calls: true },
  booking_confirmed: { ...BOOKING_ANSWER, priority: "medium" },
  booking_changed: { ...BOOKING_ANSWER, priority: "medium" },
  booking_declined: { ...BOOKING_ANSWER, priority: "high" },
  booking_cancelled: { ...BOOKING_ANSWER, priority: "high" },
  pickup_requested: { type: "booking", priority: "medium", topic: "pickup" },
  pickup_changed: { type: "booking", priority: "medium", topic: "pickup", calls: true },
  pickup_confirmed: { type: "booking", priority: "medium", topic: "pickup", calls: true },
  pickup_declined: { type: "booking", priority: "high", topic: "pickup", calls: true },
  pickup_cancelled: { type: "booking", priority: "high", topic: "pickup", calls: true },
  ticket_opened: { type: "system", priority: "medium", topic: "ticket", calls: true },
  ticket_replied: { type: "system", priority: "medium", topic: "ticket", calls: true },
  ticket_resolved: { type: "system", priority: "low", topic: "ticket", calls: true },
  customer_registered: { type: "system", priority: "low", topic: "customer" },
  address_changed: { type: "system", priority: "medium", topic: "customer" },
  parcel_unclaimed: { type: "alert", priority: "medium", topic: "parcel" },
  vessel_late: { type: "alert", priority: "high", topic: "vessel" },
  vessel_in_port: { type: "alert", priority: "high", topic: "vessel" },
  password_changed: { type: "security", priority: "high", topic: "account", calls: true },
} as const satisfies Record<string, KindFacts>;

export type Kind = keyof typeof FACTS;
export const KINDS: Record<Kind, KindFacts> = FACTS;
export const KIND_NAMES = Object.keys(KINDS) as [Kind, ...Kind[]];

/** A record that a notification names. */
export type Named = {
  id: string;
  code: string;
  /** A split shipment, of which only some pieces are concerned. */
  part?: boolean;
  /** The notification is permanently untrue of this record: later events superseded it, or it was a mistake. */
  ended?: "outdated" | "mistaken";
};

export type Amount = { amount: string; currency: string };

/**
 * A notification's stored data besides its kind. It holds values and no sentences, so it can be shown in any language.
 */
export type Details = {
  records: Named[];
  place?: string;
  date?: CalendarDate;
  departure?: CalendarDate;
  status?: ShipmentStatus;
  window?: TimeWindow;
  /** The pickup address. */
  address?: string;
  /** Piece counts, if the cargo received differs from the booking. */
  tally?: { counted: number; booked: number };
  /** How many pieces are damaged, or missing. */
  pieces?: number;
  total?: Amount;
  /** What is still to pay. */
  due?: Amount;
  /** The customer's credit balance. */
  credit?: Amount;
  /** The amounts to pay before the cargo is released, in each currency. */
  owed?: Amount[];
  /** The company's mobile money or bank details. */
  pay_to?: string;
  phone?: string;
  /** The tracking numbers that an invoice bills. */
  cargo?: string[];
  subject?: string;
  /** The number of the quote that a booking comes from. */
  quote_number?: string;
  /** What staff wrote to the customer: a reason, a note or an answer. */
  note?: string;
  /** The customer concerned, in a notification for the team. */
  customer?: string;
  /** The kind of notification that a `retracted` one withdraws. */
  about?: Kind;

  // Each of these adds a fixed sentence.
  corrects_earlier?: boolean;
  is_rest_ready?: boolean;
  is_unbilled?: boolean;
  is_settled?: boolean;
  is_pending?: boolean;
  has_no_sailing?: boolean;
  has_files?: boolean;
  is_resolved?: boolean;

  // These are never shown. They identify the records to check to know whether the notification is still true.
  container_ids?: string[];
  piece_ids?: string[];
  /** The drop-off that `tally` counts. */
  drop_off_id?: string;
  receipt_id?: string;
  pickup_id?: string;
  parcel_id?: string;
  reply_id?: string;
  /** The invoice that a payment was for. */
  invoice_id?: string;
  /** Corrects an earlier notification, and goes only to that notification's recipients. */
  is_correction?: boolean;
};
