import type { Prisma } from "@tallyship/db/client";
import { only, reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { bareKey } from "../../../lib/bare-key";
import { invalidFields } from "../../../lib/refusals";
import { assertVersion, NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type TenantContext, type UserContext } from "../../../platform/context";
import type { Deleted } from "../../../platform/schemas/outputs";
import { lockRows } from "../../../platform/transactions/locks";
import { holderOf, requireActiveCustomer } from "../../customers";
import { refusal } from "../errors";
import { lockIntake } from "../warehouse/intake";
import { isOwnLabel } from "./own-labels";
import { getParcel } from "./queries";
import { MAX_EXPECTED_PARCELS } from "./rules";
import type { AnnounceParcelInput, UpdateParcelInput } from "./schemas";

// No check here looks past the customer's own parcels, so no answer tells them of anyone else's. The intake lock keeps
// an announcement and its drop-off from missing each other.

/** Couriers reuse old numbers. `drop_offs_of` in cargo.sql looks back as far. */
const REUSED_AFTER_MS = 90 * 86_400_000;

/** Another customer's mark is accepted, since a refusal would reveal it. The scanner lets the mark win. */
async function assertFromCourier(ctx: TenantContext, customer_id: string, code: string): Promise<void> {
  const { holder } = only(await ctx.read(reads.selectNoFrom(holderOf(code).as("holder"))));
  if (holder === customer_id) throw invalidFields({ courier_number: m.invalid_number_is_mark() });
  if (await isOwnLabel(ctx, code)) throw invalidFields({ courier_number: m.parcel_own_label({ code }) });
}

async function assertNew(ctx: TenantContext, customer_id: string, number: string): Promise<void> {
  const since = new Date(ctx.now.getTime() - REUSED_AFTER_MS);
  const OR: Prisma.ParcelWhereInput[] = [{ status: "expected" }, { arrived_at: { gt: since } }];
  if (await ctx.db.parcel.count({ where: { customer_id, bare_key: bareKey(number), OR } }))
    throw refusal("parcel_exists").on("courier_number");
}

export async function announceParcel(ctx: UserContext, input: AnnounceParcelInput): Promise<string> {
  const isCustomer = ctx.user.role === "customer";
  const customer_id = input.customer_id ?? (isCustomer ? ctx.user.customer_id : null);
  if (!customer_id)
    throw isCustomer ? refusal("customer_not_found") : invalidFields({ customer_id: m.invalid_customer_required() });
  await lockIntake(ctx);
  // The lock stops the customer from being merged into another meanwhile.
  await lockRows(ctx, "customers", [customer_id]);
  await requireActiveCustomer(ctx, customer_id);
  await assertFromCourier(ctx, customer_id, input.courier_number);
  await assertNew(ctx, customer_id, input.courier_number);
  if ((await ctx.db.parcel.count({ where: { customer_id, status: "expected" } })) >= MAX_EXPECTED_PARCELS)
    throw refusal("too_many_parcels", { max: MAX_EXPECTED_PARCELS });

  const { id } = await ctx.db.parcel.create({ data: { ...input, customer_id, created_at: ctx.now } });
  await ctx.publish({ type: "parcel.announced", parcel_id: id });
  return id;
}

async function lockExpected(ctx: TenantContext, id: string): ReturnType<typeof getParcel> {
  await lockIntake(ctx);
  const parcel = await getParcel(ctx, id);
  if (parcel.status === "arrived") throw refusal("parcel_arrived");
  return parcel;
}

export async function correctParcel(ctx: TenantContext, { id, version, ...changes }: UpdateParcelInput): Promise<void> {
  const parcel = await lockExpected(ctx, id);
  assertVersion(parcel, version);
  const { courier_number = parcel.courier_number } = changes;
  if (bareKey(courier_number) !== parcel.bare_key) {
    await assertFromCourier(ctx, parcel.customer_id, courier_number);
    await assertNew(ctx, parcel.customer_id, courier_number);
    await ctx.publish({ type: "parcel.announced", parcel_id: id });
  }
  await ctx.db.parcel.update({ where: keyOf(ctx, id), data: { ...changes, ...NEXT_VERSION } });
}

export async function withdrawParcel(ctx: TenantContext, id: string): Promise<Deleted> {
  await lockExpected(ctx, id);
  await ctx.db.parcel.deleteMany({ where: { id } });
  return { id, archived: false };
}
