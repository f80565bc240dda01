import type { Customer, CustomerRate } from "@tallyship/db/client";
import { anyOf, many, one, type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import { type CalendarDate, fromDateColumn } from "../../../lib/calendar";
import { unique } from "../../../lib/collections";
import type { ShipmentType } from "../../../lib/freight/shipment-types";
import { formatMinor } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import type { Journey } from "../../company";
import { categoryName, isCategoryArchived } from "../categories/queries";
import type { TariffTerms } from "./terms.schemas";

const route = reads
  .selectFrom("routes")
  .select(["origin_port", "destination_port", "active", "transit_days"])
  .where("id", "=", sql.ref<string>("tariffs.route_id"));

const TARIFF_ID = sql.ref<string>("tariffs.id");

const rates = reads
  .selectFrom("tariff_rates")
  .select(["category_id", "from_units", "rate", categoryName("tariff_rates.category_id")])
  .select(isCategoryArchived("tariff_rates.category_id"))
  .where("tariff_id", "=", TARIFF_ID)
  .orderBy("position");

const surcharges = reads
  .selectFrom("tariff_surcharges")
  .select(["name", "basis", "amount"])
  .where("tariff_id", "=", TARIFF_ID)
  .orderBy("position");

export const tariffRows = rowsOf("tariffs", "tenant_id").select([
  one(route).$notNull().as("route"),
  many(rates).as("rates"),
  many(surcharges).as("surcharges"),
]);
export type TariffRow = RowOf<typeof tariffRows>;

/** Where dates overlap, the tariff that started last wins, and then the newest. */
export const BY_PRECEDENCE = sql`valid_from DESC NULLS LAST, created_at DESC, id DESC`;

/** In order of precedence. */
export function tariffsTo(ctx: TenantContext, destinations: string[]): Promise<TariffRow[]> {
  const routes = reads
    .selectFrom("routes")
    .select("id")
    .where("destination_port", "=", anyOf(unique(destinations)));
  return ctx.read(tariffRows.where("route_id", "in", routes).orderBy(BY_PRECEDENCE));
}

export function isValidOn(
  { valid_from, valid_until }: Pick<TariffRow, "valid_from" | "valid_until">,
  day: CalendarDate,
): boolean {
  return (!valid_from || fromDateColumn(valid_from) <= day) && (!valid_until || day <= fromDateColumn(valid_until));
}

export interface Carriage extends Journey {
  type: ShipmentType;
  /** Of its container, once it is loaded. */
  route_id?: string | null;
}

/**
 * The tariff between the cargo's own ports, preferring its container's route where several routes join them. Failing
 * that, the tariff of its container's route.
 */
export function tariffFor(tariffs: TariffRow[], cargo: Carriage, day: CalendarDate): TariffRow | undefined {
  const valid = tariffs.filter((tariff) => tariff.shipment_type === cargo.type && isValidOn(tariff, day));
  const direct = valid.filter(
    ({ route }) => route.origin_port === cargo.origin_port && route.destination_port === cargo.destination_port,
  );
  const onRoute = (tariff: TariffRow): boolean => tariff.route_id === cargo.route_id;
  return direct.find(onRoute) ?? direct.find(({ route }) => route.active) ?? direct[0] ?? valid.find(onRoute);
}

export type OwnRate = Omit<CustomerRate, "tenant_id">;

export async function ratesOfCustomers(ctx: TenantContext, ids: string[]): Promise<OwnRate[]> {
  if (ids.length === 0) return [];
  return ctx.read(
    rowsOf("customer_rates", "tenant_id")
      .where("customer_id", "=", anyOf(unique(ids)))
      .orderBy("category_id"),
  );
}

type Scope = Pick<OwnRate, "route_id" | "shipment_type">;
type Unit = Pick<OwnRate, "currency" | "basis">;

export const sameScope = (a: Scope, b: Scope): boolean =>
  a.route_id === b.route_id && a.shipment_type === b.shipment_type;

/** A figure agreed in one currency, or for one basis, means nothing in another. */
export const sameUnit = (a: Unit, b: Unit): boolean => a.currency === b.currency && a.basis === b.basis;

/** `ownRates` are the customer's, on any route. */
export function termsOf(
  tariff: TariffRow,
  customer?: Pick<Customer, "base_price">,
  ownRates: OwnRate[] = [],
): TariffTerms {
  const { currency } = tariff;
  return {
    basis: tariff.basis,
    currency,
    rate: tariff.rate.toFixed(),
    minimum_units: tariff.minimum_units.toFixed(),
    kg_per_cbm: tariff.kg_per_cbm.toFixed(),
    documentation_fee: formatMinor(tariff.documentation_fee, currency),
    handling_fee: formatMinor(tariff.handling_fee, currency),
    insurance_percent: tariff.insurance_percent.toFixed(),
    base_price: (tariff.shipment_type === "goods" && customer?.base_price?.toFixed()) || null,
    rates: tariff.rates.map(({ category_id, from_units, rate }) => ({
      category_id,
      from_units: from_units.toFixed(),
      rate: rate.toFixed(),
    })),
    surcharges: tariff.surcharges.map((surcharge) => ({ ...surcharge, amount: surcharge.amount.toFixed() })),
    customer_rates: ownRates
      .filter((own) => sameScope(own, tariff) && sameUnit(own, tariff))
      .map(({ category_id, rate }) => ({ category_id, rate: rate.toFixed() })),
  };
}
