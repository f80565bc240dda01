import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import { calendarDate, email, id, optional, phone, reason, text, version } from "../../../platform/schemas/fields";
import { listInput, pageOut } from "../../../platform/schemas/lists";
import {
  choiceOut,
  dateOut,
  idOut,
  instantOut,
  recordOut,
  volumeOut,
  warningsOut,
  weightOut,
} from "../../../platform/schemas/outputs";
import { say } from "../../../platform/schemas/validation";
import { quoteOut } from "../../billing/browser";
import { journeyOut } from "../../company/browser";
import { customerSummaryOut } from "../../customers/browser";
import { personName } from "../../identity/browser";
import { createShipmentInput, itemInput } from "../shipments/input.schemas";
import { SHIPMENT_STATUSES } from "../shipments/status.rules";
import { BOOKING_SOURCES, BOOKING_STATES, EQUIPMENT } from "./rules";

// Far below the team's limits: anyone can book, and each piece is a row.
const MAX_BOOKED_ITEMS = 50;
const MAX_BOOKED_PIECES = 2000;

export const contactInput = z
  .object({ name: personName, phone: optional(phone), email: optional(email) })
  .refine((contact) => contact.phone || contact.email, { path: ["phone"], ...say(m.invalid_contact_unreachable) });
export type ContactInput = z.output<typeof contactInput>;

export const bookingFields = createShipmentInput
  .pick({
    origin_port: true,
    destination_port: true,
    type: true,
    insured: true,
    consignee: true,
    special_instructions: true,
  })
  .extend({
    items: z
      .array(itemInput)
      .min(1, say(m.invalid_items_required))
      .max(MAX_BOOKED_ITEMS, { error: () => m.invalid_booking_items({ max: MAX_BOOKED_ITEMS }) })
      .refine((items) => items.reduce((pieces, item) => pieces + item.quantity, 0) <= MAX_BOOKED_PIECES, {
        error: () => m.invalid_too_many_pieces({ max: MAX_BOOKED_PIECES }),
      }),
    equipment: z.enum(EQUIPMENT).optional(),
    departure_date: optional(calendarDate()).meta({ description: "Of an open sailing. Without it, the next one" }),
  });

export const createBookingInput = bookingFields.extend({
  contact: contactInput.nullish().meta({ description: "Needed when signed out" }),
  customer_id: optional(id()).meta({ description: "For the team. Ignored when signed out" }),
  request_id: optional(text(255)).meta({
    description: "A random value. The same body sent again within a day books nothing more",
  }),
});
export type CreateBookingInput = z.output<typeof createBookingInput>;

export const changeBookingInput = bookingFields.partial().extend({ id: id(), version });
export type ChangeBookingInput = z.output<typeof changeBookingInput>;

export const confirmBookingInput = z.object({ id: id(), version });
export type ConfirmBookingInput = z.output<typeof confirmBookingInput>;

export const cancelBookingInput = z.object({
  id: id(),
  reason: optional(reason).meta({ description: "The customer sees it" }),
});
export type CancelBookingInput = z.output<typeof cancelBookingInput>;

export const listBookingsInput = listInput(["created_at", "tracking_number"], "desc").extend({
  state: optional(z.enum(BOOKING_STATES)),
});
export type ListBookingsInput = z.output<typeof listBookingsInput>;

const sailingOut = z.object({ departure_date: dateOut, arrival_date: dateOut });

export const offerOut = z.object({
  currency: z.string().meta({ description: "That of an item's declared value" }),
  routes: z.array(
    z.object({
      ...journeyOut,
      transit_days: z.int(),
      sailings: z.array(sailingOut.extend({ equipment: z.enum(EQUIPMENT) })),
    }),
  ),
});
export type Offer = z.output<typeof offerOut>;
export type OfferView = z.input<typeof offerOut>;

/** The response to a booking. It has no customer data, so it does not reveal whether an address is already known. */
export const bookedOut = z
  .object({
    id: idOut.meta({ description: "The shipment's" }),
    tracking_number: z.string(),
    status: choiceOut(SHIPMENT_STATUSES),
    quote: quoteOut.nullable().meta({ description: "Null where there is no tariff, with a warning" }),
    equipment: z.enum(EQUIPMENT),
    sailing: sailingOut.nullable(),
    change_deadline: instantOut.nullable(),
    warnings: warningsOut,
  })
  .meta({ id: "Booked" });
export type Booked = z.output<typeof bookedOut>;

export const bookingOut = z
  .object({
    ...recordOut,
    ...bookedOut.shape,
    ...journeyOut,
    state: z.enum(BOOKING_STATES),
    source: choiceOut(BOOKING_SOURCES),
    type: choiceOut(SHIPMENT_TYPES),
    piece_count: z.int(),
    weight_kg: weightOut,
    volume_cbm: volumeOut,
    customer: customerSummaryOut.extend({ email: z.string().nullable(), confirmed: z.boolean() }),
    container: z.object({ id: idOut, container_number: z.string() }).nullable().meta({ description: "Team only" }),
    awaits_sailing: z
      .boolean()
      .meta({ description: "Its `sailing` still holds: it has not left, nor is the cargo loaded" }),
    quote_id: idOut.nullable().meta({ description: "The stored quote that was accepted. Team only" }),
    quote_number: z.string().nullable(),
    confirmed_at: instantOut.nullable(),
    cancel_reason: z.string().nullable(),
    locked: z
      .object({ code: z.string(), message: z.string() })
      .nullable()
      .meta({ description: "Why the caller can no longer change or cancel it" }),
  })
  .meta({ id: "Booking" });
export type Booking = z.output<typeof bookingOut>;
export type BookingView = z.input<typeof bookingOut>;

export const shipmentBookingOut = z.object({ booking: bookingOut.nullable() });

export const bookingListOut = pageOut.extend({ bookings: z.array(bookingOut) });
