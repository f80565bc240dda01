import { reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { fromDateColumn } from "../../../lib/calendar";
import { changed } from "../../../lib/changes";
import { invalidFields } from "../../../lib/refusals";
import { assertVersion, NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type TenantContext } from "../../../platform/context";
import type { Deleted } from "../../../platform/schemas/outputs";
import { lockRows } from "../../../platform/transactions/locks";
import { moving, type RecordMove, requireActiveCustomer } from "../../customers";
import { requireCategories } from "../categories/choose";
import { getCategory } from "../categories/queries";
import { refusal } from "../errors";
import { BY_PRECEDENCE, isValidOn, type OwnRate, ratesOfCustomers, sameScope } from "../tariffs/find-tariff";
import { findCustomerRate } from "./queries";
import type {
  CreateCustomerRateInput,
  CustomerRateFields,
  CustomerRateInput,
  UpdateCustomerRateInput,
} from "./schemas";

type Unit = Pick<OwnRate, "currency" | "basis">;
type Scope = Pick<OwnRate, "route_id" | "shipment_type"> & { category_id: string | null };

async function scopeOf(ctx: TenantContext, fields: CustomerRateFields): Promise<Scope> {
  const { route_id, category_id = null } = fields;
  if (!(await ctx.db.route.count({ where: { id: route_id } }))) throw refusal("route_not_found").on("route_id");
  const shipment_type =
    fields.shipment_type ?? (category_id ? (await getCategory(ctx, category_id)).shipment_type : null) ?? "goods";
  await requireCategories(ctx, [fields], shipment_type, null);
  return { route_id, shipment_type, category_id };
}

/** The currency and basis of today's tariff, or else of the next. The caller may name those of a later one. */
async function unitFor(
  ctx: TenantContext,
  { route_id, shipment_type }: Scope,
  wanted: Pick<CustomerRateFields, keyof Unit>,
): Promise<Unit> {
  const tariffs = await ctx.read(
    reads
      .selectFrom("tariffs")
      .select(["currency", "basis", "valid_from", "valid_until"])
      .where((eb) => eb.and({ route_id, shipment_type }))
      .orderBy(BY_PRECEDENCE),
  );
  const today = tariffs.find((tariff) => isValidOn(tariff, ctx.companyToday));
  const coming = tariffs.filter(({ valid_from }) => valid_from && fromDateColumn(valid_from) > ctx.companyToday);
  const candidates = [today ?? [], coming.toReversed()].flat();
  if (candidates.length === 0) throw refusal.saying("no_tariff", m.error_rate_needs_tariff()).on("route_id");
  const tariff = candidates.find(
    ({ currency, basis }) => (wanted.currency ?? currency) === currency && (wanted.basis ?? basis) === basis,
  );
  if (!tariff) throw invalidFields({ rate: m.invalid_rate_unit() });
  return { currency: tariff.currency, basis: tariff.basis };
}

export async function createCustomerRate(
  ctx: TenantContext,
  { id: customer_id, ...fields }: CreateCustomerRateInput,
): Promise<string> {
  await lockRows(ctx, "customers", [customer_id]);
  await requireActiveCustomer(ctx, customer_id);
  const scope = await scopeOf(ctx, fields);
  const unit = await unitFor(ctx, scope, fields);
  const data = { ...scope, ...unit, customer_id, rate: fields.rate, created_at: ctx.now };
  return (await ctx.db.customerRate.create({ data })).id;
}

/** A rate takes another currency or basis only along with a figure. Bookings and invoices keep the rate that they have. */
export async function updateCustomerRate(
  ctx: TenantContext,
  { id, rate_id, version, ...changes }: UpdateCustomerRateInput,
): Promise<void> {
  await lockRows(ctx, "customers", [id]);
  const stored = await findCustomerRate(ctx, { id, rate_id });
  assertVersion(stored, version);
  const scope = await scopeOf(ctx, changed({ ...stored, rate: stored.rate.toFixed() }, changes));
  const unit = await unitFor(ctx, scope, changes.rate ? changes : stored);
  await ctx.db.customerRate.update({
    where: keyOf(ctx, rate_id),
    data: { ...scope, ...unit, rate: changes.rate, ...NEXT_VERSION },
  });
}

export async function deleteCustomerRate(ctx: TenantContext, { id, rate_id }: CustomerRateInput): Promise<Deleted> {
  const { count } = await ctx.db.customerRate.deleteMany({ where: { id: rate_id, customer_id: id } });
  if (count === 0) throw refusal("customer_rate_not_found");
  return { id: rate_id, archived: false };
}

/** Where both customers have a rate for the same cargo and route, each keeps their own. */
export async function moveCustomerRates(ctx: TenantContext, move: RecordMove): Promise<void> {
  const rates = await ratesOfCustomers(ctx, [move.from, move.to]);
  const hasRival = (rate: OwnRate): boolean =>
    rates.some((other) => other !== rate && sameScope(other, rate) && other.category_id === rate.category_id);
  const listed = new Set(move.ids.customer_rates);
  const ids = rates.flatMap((rate) => (listed.has(rate.id) && !hasRival(rate) ? rate.id : []));
  if (ids.length > 0) await ctx.db.customerRate.updateMany(moving(move, { id: { in: ids } }));
}

export async function eraseCustomerRates(ctx: TenantContext, customer_id: string): Promise<void> {
  await ctx.db.customerRate.deleteMany({ where: { customer_id } });
}
