import { fromDateColumn } from "../../../lib/calendar";
import { changed } from "../../../lib/changes";
import { AppError } from "../../../lib/refusals";
import { assertVersion } from "../../../platform/access/guards";
import { isTeamRole } from "../../../platform/access/role.rules";
import type { UserContext } from "../../../platform/context";
import { seeingWholeCompany } from "../../../platform/tenancy/whole-company";
import { assertCategoriesOffered, freezeQuote } from "../../billing";
import { confirmIfUnmistakable } from "../../customers";
import { refusal } from "../errors";
import { changeShipmentStatus } from "../shipments/change-shipment-status";
import { editCargo } from "../shipments/edit-shipment";
import { lockCargoAndAccount } from "../shipments/lock-cargo";
import { getBooking } from "./queries";
import { chooseSailing } from "./sailings";
import type { BookingView, CancelBookingInput, ChangeBookingInput, ConfirmBookingInput } from "./schemas";
import { updateBooking } from "./write-booking";

const PRICED_BY = ["origin_port", "destination_port", "type", "insured", "items"] as const;

function assertOpen({ locked }: BookingView): void {
  if (locked) throw refusal.saying(locked.code as Parameters<typeof refusal.saying>[0], locked.message);
}

/** Runs `work` on the caller's booking, with the containers and draft invoices that a customer cannot read. */
async function withOpenBooking(
  ctx: UserContext,
  id: string,
  work: (booking: BookingView) => Promise<void>,
): Promise<void> {
  const booking = await getBooking(ctx, id);
  assertOpen(booking);
  try {
    await seeingWholeCompany(ctx, () => work(booking));
  } catch (error) {
    // These errors would reveal a draft invoice to a customer.
    const isBilled = error instanceof AppError && ["shipment_billed", "pieces_committed"].includes(error.code);
    throw isBilled && !isTeamRole(ctx.user.role) ? refusal("booking_invoiced") : error;
  }
}

/** Checks again under the lock: the cargo may have been received, or the contact merged, in the meantime. */
async function lockBooking(ctx: UserContext, id: string): Promise<BookingView> {
  const { shipment } = await lockCargoAndAccount(ctx, id);
  if (!isTeamRole(ctx.user.role) && shipment.customer_id !== ctx.user.customer_id) throw refusal("shipment_not_found");
  const booking = await getBooking(ctx, id);
  assertOpen(booking);
  return booking;
}

/** Undefined if the booking keeps its current sailing, even one that is closed to new bookings. */
async function nextSailing(
  ctx: UserContext,
  booking: BookingView,
  input: ChangeBookingInput,
): Promise<string | null | undefined> {
  const { origin_port, destination_port, equipment, departure_date } = input;
  const current = booking.sailing && fromDateColumn(booking.sailing.departure_date);
  const wish = changed(booking, { origin_port, destination_port, equipment });
  const sameService = (["origin_port", "destination_port", "equipment"] as const).every(
    (field) => wish[field] === booking[field],
  );
  if (sameService && current && (departure_date === undefined || departure_date === current)) return undefined;
  return chooseSailing(ctx, { ...wish, departure_date });
}

/** A change by the customer needs the team's confirmation again. */
export function changeBooking(ctx: UserContext, input: ChangeBookingInput): Promise<void> {
  const { equipment, departure_date, ...cargo } = input;
  const { id } = input;
  const by_customer = !isTeamRole(ctx.user.role);

  return withOpenBooking(ctx, id, async (seen) => {
    // Containers are locked before shipments, so the sailing is chosen from what was read without a lock.
    const container_id = await nextSailing(ctx, seen, input);
    assertVersion(await lockBooking(ctx, id), seen.version);
    await assertCategoriesOffered(ctx, cargo.items, id);
    await editCargo(ctx, cargo);
    const quote = PRICED_BY.some((field) => input[field] !== undefined) ? await freezeQuote(ctx, id) : undefined;
    await updateBooking(ctx, id, { equipment, container_id, quote, confirmed_at: by_customer ? null : undefined });
    await ctx.publish({ type: "booking.changed", shipment_id: id, by_customer });
  });
}

export function cancelBooking(ctx: UserContext, { id, reason }: CancelBookingInput): Promise<void> {
  return withOpenBooking(ctx, id, async () => {
    const { origin } = await lockBooking(ctx, id);
    await changeShipmentStatus(ctx, { id, status: "cancelled", location: origin.name, reason });
    await updateBooking(ctx, id, { cancel_reason: reason ?? null });
  });
}

export async function confirmBooking(ctx: UserContext, { id, version }: ConfirmBookingInput): Promise<void> {
  const booking = await lockBooking(ctx, id);
  assertVersion(booking, version);
  if (booking.confirmed_at) return;
  await updateBooking(ctx, id, { confirmed_at: ctx.now });
  await confirmIfUnmistakable(ctx, booking.customer.id);
  await ctx.publish({ type: "booking.confirmed", shipment_id: id });
}
