import { allOf } from "@tallyship/db/reads";
import type { TenantContext, UserContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { foundBySearch } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { seeingWholeCompany } from "../../../platform/tenancy/whole-company";
import { refusal } from "../errors";
import { bookingIsIn } from "./conditions";
import type { BookingView, ListBookingsInput } from "./schemas";
import { bookingView, presentBookings } from "./view";

/** Null for a shipment that has no booking. */
export async function findBooking(ctx: TenantContext | UserContext, id: string): Promise<BookingView | null> {
  const read = () => ctx.read(bookingView.where("id", "=", id));
  const [seen] = await read();
  if (!seen) throw refusal("shipment_not_found");
  if (!seen.booking) return null;
  // A customer cannot read a container before their cargo is in it.
  const rows = "user" in ctx && ctx.user.role === "customer" ? await seeingWholeCompany(ctx, read) : [seen];
  const [booking] = await presentBookings(ctx, rows);
  return booking ?? null;
}

export async function getBooking(ctx: TenantContext | UserContext, id: string): Promise<BookingView> {
  const booking = await findBooking(ctx, id);
  if (!booking) throw refusal("booking_not_found");
  return booking;
}

export async function listBookings(
  ctx: UserContext,
  input: ListBookingsInput,
): Promise<Page & { bookings: BookingView[] }> {
  const found = await foundBySearch(ctx, "shipments", input.search);
  const bookings = bookingView.where("archived_at", "is", null).where(allOf([bookingIsIn(input.state), found]));
  const { rows, page } = await readPage(ctx, input, bookings, { tally: "bookings" });
  return { ...page, bookings: await presentBookings(ctx, rows) };
}
