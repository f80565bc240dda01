import { one, type RowOf, reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { sql } from "kysely";
import { fromDateColumn } from "../../../lib/calendar";
import { formatMinor } from "../../../lib/money";
import type { AppError } from "../../../lib/refusals";
import { isTeamRole } from "../../../platform/access/role.rules";
import type { TenantContext, UserContext } from "../../../platform/context";
import { teamOnly } from "../../../platform/tenancy/team-only";
import type { Quote } from "../../billing/browser";
import { portNamer } from "../../company";
import { refusal } from "../errors";
import { SHIPMENT_ID } from "../shipments/view";
import { bookedSailing, expectedSailing } from "./booked-sailing";
import { AWAITS_CARGO, ownBooking } from "./conditions";
import { type BookingState, changeDeadline, isWaiting } from "./rules";
import type { BookingView } from "./schemas";

const issuedInvoice = reads
  .selectFrom("invoice_shipments")
  .innerJoin("invoices", "invoices.id", "invoice_shipments.invoice_id")
  .select("invoices.id")
  .where("invoice_shipments.shipment_id", "=", SHIPMENT_ID)
  .where("invoices.issued_at", "is not", null)
  .where("invoices.cancelled_at", "is", null)
  .limit(1);

/** A shipment with its booking, which is null if it was never booked. */
export const bookingView = reads
  .selectFrom("shipments")
  .select(["id", "version", "created_at", "tracking_number", "status", "type", "origin_port", "destination_port"])
  .select(["piece_count", "weight_kg", "volume_cbm", "container_id", "archived_at"])
  .select((eb) => [
    one(
      eb
        .selectFrom("customers")
        .select(["id", "code", "name", "phone", "email", "confirmed"])
        .whereRef("customers.id", "=", "shipments.customer_id"),
    )
      .$notNull()
      .as("customer"),
    one(
      ownBooking.select([
        "source",
        "equipment",
        "quote",
        "cancel_reason",
        "confirmed_at",
        bookedSailing.as("container"),
      ]),
    ).as("booking"),
    sql<boolean>`${AWAITS_CARGO}`.as("is_awaited"),
    sql<boolean>`${issuedInvoice} IS NOT NULL`.as("is_invoiced"),
  ]);

const QUOTE_WARNINGS: Record<string, () => string> = {
  customer_rate_unused: m.warning_customer_rate_unused,
  priced_by_weight: m.warning_quote_by_weight,
  insured_without_value: m.warning_insured_without_value,
};

/** Leaves out the shipments that have no booking. */
export async function presentBookings(
  ctx: TenantContext | UserContext,
  shipments: RowOf<typeof bookingView>[],
): Promise<BookingView[]> {
  const named = await portNamer(ctx, shipments);
  return shipments.flatMap(({ booking, is_awaited, is_invoiced, ...shipment }): BookingView | [] => {
    if (!booking) return [];
    const { container } = booking;
    const waiting = booking.confirmed_at ? "confirmed" : "new";
    const isDropped = shipment.status === "cancelled" || (shipment.archived_at && is_awaited);
    const state = isDropped ? "cancelled" : is_awaited ? waiting : "received";
    const deadline = container && changeDeadline(ctx.tenant.timezone, fromDateColumn(container.estimated_departure));
    const lock = lockOn(ctx, state, deadline, is_invoiced);
    const quote = booking.quote as Quote | null;
    return {
      ...booking,
      ...shipment,
      ...named(shipment),
      state,
      quote: quote && {
        ...quote,
        // A stored quote may have no such field.
        surcharges: quote.surcharges ?? formatMinor(0n, quote.currency),
        warnings: quote.warnings.map(({ code, message }) => ({ code, message: QUOTE_WARNINGS[code]?.() ?? message })),
      },
      sailing: container && {
        departure_date: container.estimated_departure,
        arrival_date: container.estimated_arrival,
      },
      awaits_sailing: !isDropped && expectedSailing(shipment, booking) !== undefined,
      container: teamOnly(ctx, container),
      change_deadline: deadline,
      cancel_reason: state === "cancelled" ? booking.cancel_reason : null,
      locked: lock && { code: lock.code, message: lock.message },
      warnings: quote || !isWaiting(state) ? [] : [{ code: "no_tariff", message: m.warning_booking_unpriced() }],
    };
  });
}

/** The deadline and an issued invoice stop the customer from changing a booking. The team still can. */
function lockOn(
  ctx: TenantContext | UserContext,
  state: BookingState,
  deadline: Date | null,
  invoiced: boolean,
): AppError | null {
  if (state === "cancelled") return refusal("booking_cancelled");
  if (state === "received") return refusal("booking_received");
  if ("user" in ctx && isTeamRole(ctx.user.role)) return null;
  if (deadline && ctx.now > deadline) return refusal("booking_too_late");
  return invoiced ? refusal("booking_invoiced") : null;
}
