import { z } from "zod";
import { idOut, instantOut } from "../../../platform/schemas/outputs";
import { creditNoteOut, invoiceOut, paymentOut } from "../../billing/browser";
import { offeredQuoteOut, parcelOut, pickupOut, receiptOut, shipmentOut } from "../../cargo/browser";
import { accessLinkOut } from "../../customers/browser";
import {
  contactOut,
  currencyOut,
  deviceOut,
  generalOut,
  privacyOut,
  securityOut,
  userOut,
} from "../../identity/browser";
import { notificationOut, preferenceOut } from "../../messaging/browser";
import { ticketOut } from "../support/tickets.schemas";

const words = z.string().nullable();

export const customerRecordsOut = contactOut.omit({ access_expires_at: true }).extend({
  type: z.string(),
  company: words,
  location: words,
  tax_number: words,
  shipping_mark: z.string(),
  former_marks: z.array(z.string()),
  created_at: instantOut,
  shipments: z.array(shipmentOut),
  quotes: z.array(offeredQuoteOut),
  invoices: z.array(invoiceOut),
  credit_notes: z.array(creditNoteOut),
  payments: z.array(paymentOut),
  delivery_receipts: z.array(receiptOut),
  pickup_requests: z.array(pickupOut),
  parcels: z.array(parcelOut),
  tickets: z.array(ticketOut),
  access_links: z.array(accessLinkOut),
  messages: z.array(
    z.object({
      channel: z.string(),
      recipient: z.string(),
      subject: z.string(),
      body: z.string(),
      created_at: instantOut,
    }),
  ),
});

export const ownDataOut = z.object({
  exported_at: instantOut,
  company: z.string(),
  user: userOut.extend({
    phone: words,
    company: words,
    location: words,
    bio: words,
    last_seen_at: instantOut.nullable(),
  }),
  settings: z.object({
    general: generalOut,
    privacy: privacyOut,
    security: securityOut,
    currency: currencyOut,
    notifications: z.array(preferenceOut),
  }),
  devices: z.array(deviceOut),
  recent_items: z.array(z.object({ kind: z.string(), record_id: idOut, seen_at: instantOut })),
  notifications: z.array(notificationOut),
  actions: z.array(z.object({ action: z.string(), record_id: idOut.nullable(), created_at: instantOut })),
  customer: customerRecordsOut.nullable(),
});
