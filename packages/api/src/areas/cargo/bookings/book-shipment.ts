import { m } from "@tallyship/i18n/messages";
import { invalidFields } from "../../../lib/refusals";
import { isTeamRole } from "../../../platform/access/role.rules";
import type { RequestContext, TenantContext, UserContext } from "../../../platform/context";
import { chargeStranger } from "../../../platform/procedures/stranger-quota";
import { limitRate } from "../../../platform/procedures/throttle";
import type { Tenant } from "../../../platform/tenancy/schemas";
import { seeingWholeCompany } from "../../../platform/tenancy/whole-company";
import { lockRows } from "../../../platform/transactions/locks";
import { inTenant } from "../../../platform/transactions/transaction";
import { assertCategoriesOffered, freezeQuote } from "../../billing";
import { assertBranchServes } from "../../company";
import { createContact } from "../../customers";
import { refusal } from "../errors";
import { createShipment } from "../shipments/create-shipment";
import type { CreateShipmentInput } from "../shipments/input.schemas";
import { getBooking } from "./queries";
import { findRepeated } from "./repeats";
import { chooseSailing } from "./sailings";
import type { BookingView, CreateBookingInput } from "./schemas";
import { createBooking, type NewBooking } from "./write-booking";

/** Bookings allowed per hour. The team has no limit. */
const LIMITS = { address: 20, company: 200, customer: 30 };
const HOUR_MS = 3_600_000;

type Plan = Pick<NewBooking, "source" | "request_hash"> & Pick<CreateBookingInput, "equipment" | "departure_date">;

/** Creates a booked shipment on a sailing, with today's prices frozen until its cargo is received. */
export async function bookShipment(
  ctx: TenantContext,
  shipment: Omit<CreateShipmentInput, "status">,
  { equipment = "standard", departure_date, ...plan }: Plan,
): Promise<string> {
  await assertBranchServes(ctx, shipment, "origin_port");
  const wish = { ...shipment, equipment, departure_date };
  const container_id = await seeingWholeCompany(ctx, () => chooseSailing(ctx, wish));
  // The lock stops the customer from being merged into another meanwhile.
  await lockRows(ctx, "customers", [shipment.customer_id]);
  const shipment_id = await createShipment(ctx, { ...shipment, status: "booked" });
  const quote = await freezeQuote(ctx, shipment_id);
  await createBooking(ctx, { ...plan, shipment_id, container_id, equipment, quote });
  return shipment_id;
}

async function bookFor(
  ctx: TenantContext,
  customer_id: string,
  { contact, request_id, equipment, departure_date, ...shipment }: CreateBookingInput,
  origin: Pick<Plan, "source" | "request_hash">,
): Promise<string> {
  await assertCategoriesOffered(ctx, shipment.items);
  return bookShipment(ctx, { ...shipment, customer_id }, { ...origin, equipment, departure_date });
}

/** A customer books for themselves. The team books for a customer, or for a new contact. */
export async function bookAsUser(ctx: UserContext, input: CreateBookingInput, request_hash?: string): Promise<string> {
  const repeated = await findRepeated(ctx, request_hash);
  if (repeated) return repeated;

  if (isTeamRole(ctx.user.role)) {
    const customer_id = input.customer_id ?? (input.contact && (await createContact(ctx, input.contact)));
    if (!customer_id) throw invalidFields({ customer_id: m.invalid_customer_required() });
    return bookFor(ctx, customer_id, input, { source: "staff", request_hash });
  }

  const { customer_id } = ctx.user;
  if (!customer_id || (input.customer_id ?? customer_id) !== customer_id) throw refusal("customer_not_found");
  // Anyone can register, so an account must not be a way round the visitors' limit.
  const lastHour = { source: "portal", created_at: { gt: new Date(ctx.now.getTime() - HOUR_MS) } } as const;
  if ((await ctx.db.booking.count({ where: { ...lastHour, shipment: { customer_id } } })) >= LIMITS.customer)
    throw Object.assign(refusal("too_many_attempts", { minutes: 60 }), { retryAfterSeconds: HOUR_MS / 1000 });
  return bookFor(ctx, customer_id, input, { source: "portal", request_hash });
}

/** Always creates a new contact, and never matches an existing customer. */
export async function bookAsVisitor(
  { services, tenant, clientAddress, locale }: RequestContext & { tenant: Tenant },
  input: CreateBookingInput,
  request_hash?: string,
): Promise<BookingView> {
  const { contact } = input;
  if (!contact) throw invalidFields({ contact: m.invalid_contact_required() });

  const earlier = async (ctx: TenantContext): Promise<BookingView | undefined> => {
    const id = await findRepeated(ctx, request_hash);
    return id ? getBooking(ctx, id) : undefined;
  };
  // A retry is answered even after the rate limit is reached.
  const replay = request_hash && (await inTenant(services, tenant, { readOnly: true }, earlier));
  if (replay) return replay;

  // Checked in this order, so that an IP address past its limit uses none of the company's allowance.
  await limitRate(services, { [`book:${tenant.id}:${clientAddress}`]: LIMITS.address });
  await limitRate(services, { [`book:${tenant.id}`]: LIMITS.company });

  return inTenant(services, tenant, {}, async (ctx) => {
    const twin = await earlier(ctx);
    if (twin) return twin;
    const customer_id = await createContact(ctx, { ...contact, language: locale });
    const id = await bookFor(ctx, customer_id, input, { source: "public", request_hash });
    await chargeStranger(ctx, customer_id, { input });
    return getBooking(ctx, id);
  });
}
