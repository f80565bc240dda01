import { allOf, many, one, type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import { formatPrice } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { parentHasText, wordPatterns } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { portNamer } from "../../company";
import { categoryName } from "../categories/queries";
import { refusal } from "../errors";
import { findCustomer } from "../ledger/lock-account";
import { BY_PRECEDENCE, isValidOn, sameUnit } from "../tariffs/find-tariff";
import type { CustomerRateInput, CustomerRateView, ListCustomerRatesInput } from "./schemas";

const route = reads
  .selectFrom("routes")
  .select(["origin_port", "destination_port"])
  .where("id", "=", sql.ref<string>("customer_rates.route_id"));

const tariffs = reads
  .selectFrom("tariffs")
  .select(["currency", "basis", "valid_from", "valid_until"])
  .where(
    sql<boolean>`tariffs.route_id = customer_rates.route_id AND tariffs.shipment_type = customer_rates.shipment_type`,
  )
  .orderBy(BY_PRECEDENCE);

const rateView = rowsOf("customer_rates", "tenant_id").select([
  categoryName("customer_rates.category_id"),
  one(route).$notNull().as("route"),
  many(tariffs).as("tariffs"),
]);
type RateRow = RowOf<typeof rateView>;

async function present(ctx: TenantContext, rates: RateRow[]): Promise<CustomerRateView[]> {
  const named = await portNamer(
    ctx,
    rates.map(({ route }) => route),
  );
  return rates.map(({ route, tariffs, ...own }) => {
    const today = tariffs.find((tariff) => isValidOn(tariff, ctx.companyToday));
    const in_force = today !== undefined && sameUnit(today, own);
    return { ...own, ...named(route), rate: formatPrice(own.rate, own.currency), in_force };
  });
}

export async function findCustomerRate(ctx: TenantContext, { id, rate_id }: CustomerRateInput): Promise<RateRow> {
  const [rate] = await ctx.read(rateView.where("id", "=", rate_id).where("customer_id", "=", id));
  if (!rate) throw refusal("customer_rate_not_found");
  return rate;
}

export async function getCustomerRate(ctx: TenantContext, input: CustomerRateInput): Promise<CustomerRateView> {
  const [rate] = await present(ctx, [await findCustomerRate(ctx, input)]);
  return rate as CustomerRateView;
}

export async function listCustomerRates(
  ctx: TenantContext,
  input: ListCustomerRatesInput,
): Promise<Page & { rates: CustomerRateView[] }> {
  const onRoutes = wordPatterns(input.search).map((word) => parentHasText("routes", "customer_rates.route_id", word));
  const [{ rows, page }] = await Promise.all([
    readPage(ctx, input, rateView.where("customer_id", "=", input.id).where(allOf(onRoutes))),
    findCustomer(ctx, input.id),
  ]);
  return { ...page, rates: await present(ctx, rows) };
}
