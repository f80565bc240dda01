import { Prisma } from "@tallyship/db/client";
import type { TenantContext } from "../../../platform/context";
import type { Quote } from "../../billing/browser";
import type { BookingSource, Equipment } from "./rules";

export interface NewBooking {
  shipment_id: string;
  source: BookingSource;
  container_id: string | null;
  equipment: Equipment;
  quote: Quote | null;
  quote_id?: string;
  quote_number?: string;
  request_hash?: string;
}

const quoteColumn = (quote: Quote | null): Prisma.InputJsonValue | typeof Prisma.DbNull =>
  (quote as Prisma.InputJsonValue | null) ?? Prisma.DbNull;

/** A booking made by the team is confirmed at once. */
export async function createBooking(ctx: TenantContext, booking: NewBooking): Promise<void> {
  const confirmed_at = booking.source === "staff" ? ctx.now : null;
  await ctx.db.booking.createMany({
    data: { ...booking, quote: quoteColumn(booking.quote), confirmed_at, created_at: ctx.now },
  });
  await ctx.publish({ type: "booking.created", shipment_id: booking.shipment_id });
}

type Changes = Partial<Pick<NewBooking, "container_id" | "equipment" | "quote">> & {
  confirmed_at?: Date | null;
  cancel_reason?: string | null;
};

/** False for a shipment that has no booking. */
export async function updateBooking(
  ctx: TenantContext,
  shipment_id: string,
  { quote, ...changes }: Changes,
): Promise<boolean> {
  const data = { ...changes, quote: quote === undefined ? undefined : quoteColumn(quote) };
  return (await ctx.db.booking.updateMany({ where: { shipment_id }, data })).count > 0;
}
