import type { Prisma } from "@tallyship/db/client";
import { allOf, given, many, type RowOf, reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { sql } from "kysely";
import { fromDateColumn, toDateColumn } from "../../../lib/calendar";
import { changed } from "../../../lib/changes";
import { formatAmounts, formatPrice, typedAmount } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import { assertVersion, NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { parentHasText, wordPatterns } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import type { Deleted, Warning } from "../../../platform/schemas/outputs";
import { lockRows } from "../../../platform/transactions/locks";
import { portNamer } from "../../company";
import { requireCategories } from "../categories/choose";
import { refusal } from "../errors";
import { BY_PRECEDENCE, isValidOn, tariffRows, termsOf } from "./find-tariff";
import type { CreateTariffInput, ListTariffsInput, TariffView, UpdateTariffInput } from "./schemas";

const KG_PER_CBM = "1000";
const MAX_NAMES_SHOWN = 10;

async function columnsOf(ctx: TenantContext, input: CreateTariffInput): Promise<Prisma.TariffCreateManyInput> {
  const { route_id, shipment_type, basis, currency, rate, valid_from, valid_until } = input;
  if (!(await ctx.db.route.count({ where: { id: route_id } }))) throw refusal("route_not_found").on("route_id");
  if (valid_from && valid_until && valid_until < valid_from) throw invalidFields({ valid_until: m.invalid_period() });
  return {
    ...{ route_id, shipment_type, basis, currency, rate },
    minimum_units: input.minimum_units ?? 0,
    kg_per_cbm: input.kg_per_cbm ?? KG_PER_CBM,
    documentation_fee: typedAmount(input.documentation_fee ?? 0, currency, "documentation_fee"),
    handling_fee: typedAmount(input.handling_fee ?? 0, currency, "handling_fee"),
    insurance_percent: input.insurance_percent ?? 0,
    valid_from: valid_from ? toDateColumn(valid_from) : null,
    valid_until: valid_until ? toDateColumn(valid_until) : null,
  };
}

async function insertLines(ctx: TenantContext, tariff_id: string, input: CreateTariffInput): Promise<void> {
  const [rates, surcharges] = [input.rates ?? [], input.surcharges ?? []];
  await requireCategories(ctx, rates, input.shipment_type, "rates");
  for (const [index, { basis, amount }] of surcharges.entries())
    if (basis === "lot") typedAmount(amount, input.currency, `surcharges.${index}.amount`);
  await ctx.db.tariffRate.createMany({
    data: rates.map((rate, position) => ({ ...rate, from_units: rate.from_units ?? 0, tariff_id, position })),
  });
  await ctx.db.tariffSurcharge.createMany({
    data: surcharges.map((surcharge, position) => ({ ...surcharge, tariff_id, position })),
  });
}

export async function createTariff(ctx: TenantContext, input: CreateTariffInput): Promise<string> {
  const { id } = await ctx.db.tariff.create({ data: { ...(await columnsOf(ctx, input)), created_at: ctx.now } });
  await insertLines(ctx, id, input);
  return id;
}

/** Invoices and bookings keep their own copy of the figures, so neither this nor deleting changes them. */
export async function updateTariff(ctx: TenantContext, { id, version, ...changes }: UpdateTariffInput): Promise<void> {
  await lockRows(ctx, "tariffs", [id]);
  const tariff = await findTariff(ctx, id);
  assertVersion(tariff, version);
  const current: CreateTariffInput = {
    ...termsOf(tariff),
    route_id: tariff.route_id,
    shipment_type: tariff.shipment_type,
    valid_from: tariff.valid_from && fromDateColumn(tariff.valid_from),
    valid_until: tariff.valid_until && fromDateColumn(tariff.valid_until),
  };
  const next = changed(current, changes);
  await ctx.db.tariff.update({ where: keyOf(ctx, id), data: { ...(await columnsOf(ctx, next)), ...NEXT_VERSION } });
  await ctx.db.tariffRate.deleteMany({ where: { tariff_id: id } });
  await ctx.db.tariffSurcharge.deleteMany({ where: { tariff_id: id } });
  await insertLines(ctx, id, next);
}

export async function deleteTariff(ctx: TenantContext, id: string): Promise<Deleted> {
  const { count } = await ctx.db.tariff.deleteMany({ where: { id } });
  if (count === 0) throw refusal("tariff_not_found");
  return { id, archived: false };
}

/** A route's own tariff comes before any other, so only these can displace it. */
const rivals = reads
  .selectFrom("tariffs as rival")
  .select(["id", "valid_from", "valid_until"])
  .where(sql<boolean>`rival.route_id = tariffs.route_id AND rival.shipment_type = tariffs.shipment_type`)
  .orderBy(BY_PRECEDENCE);

export const tariffView = tariffRows.select(many(rivals).as("rivals"));
type ShownTariff = RowOf<typeof tariffView>;

async function findTariff(ctx: TenantContext, id: string): Promise<ShownTariff> {
  const [tariff] = await ctx.read(tariffView.where("id", "=", id));
  if (!tariff) throw refusal("tariff_not_found");
  return tariff;
}

export async function presentTariffs(ctx: TenantContext, tariffs: ShownTariff[]): Promise<TariffView[]> {
  const named = await portNamer(
    ctx,
    tariffs.map(({ route }) => route),
  );
  return tariffs.map(({ route, rivals, ...tariff }) => ({
    ...formatAmounts(tariff, tariff.currency),
    ...named(route),
    rate: formatPrice(tariff.rate, tariff.currency),
    rates: tariff.rates.map((each) => ({ ...each, rate: formatPrice(each.rate, tariff.currency) })),
    surcharges: tariff.surcharges.map(({ amount, ...each }) => ({
      ...each,
      amount: each.basis === "percent" ? amount.toFixed() : formatPrice(amount, tariff.currency),
    })),
    in_force: rivals.find((rival) => isValidOn(rival, ctx.companyToday))?.id === tariff.id,
  }));
}

export async function getTariff(ctx: TenantContext, id: string): Promise<TariffView> {
  const [tariff] = await presentTariffs(ctx, [await findTariff(ctx, id)]);
  return tariff as TariffView;
}

/** Warns of the customers' rates that will not hold under it. */
export async function getSavedTariff(ctx: TenantContext, id: string): Promise<TariffView & { warnings: Warning[] }> {
  const saved = await findTariff(ctx, id);
  const [tariff] = await presentTariffs(ctx, [saved]);
  const { route_id, shipment_type, currency, basis } = saved;
  const unused = await ctx.db.customerRate.findMany({
    where: { route_id, shipment_type, NOT: { currency, basis }, customer: { archived_at: null } },
    select: { customer: { select: { name: true } } },
    distinct: "customer_id",
  });
  const names = unused.map(({ customer }) => customer.name).sort();
  const customers = (names.length > MAX_NAMES_SHOWN ? [...names.slice(0, MAX_NAMES_SHOWN), "…"] : names).join(", ");
  const warning = { code: "customer_rate_unused", message: m.warning_customer_rates_unused({ customers }) };
  return { ...(tariff as TariffView), warnings: names.length > 0 ? [warning] : [] };
}

export async function listTariffs(
  ctx: TenantContext,
  input: ListTariffsInput,
): Promise<Page & { tariffs: TariffView[] }> {
  const { route_id, shipment_type, category_id, valid } = input;
  const isOutOfDate = sql<boolean>`((valid_from > ${ctx.companyToday} OR valid_until < ${ctx.companyToday}) IS TRUE)`;
  const tariffs = tariffView.where((eb) =>
    allOf([
      eb.and(given({ route_id, shipment_type })),
      category_id &&
        eb("id", "in", reads.selectFrom("tariff_rates").select("tariff_id").where("category_id", "=", category_id)),
      valid != null && (valid ? eb.not(isOutOfDate) : isOutOfDate),
      ...wordPatterns(input.search).map((pattern) => parentHasText("routes", "tariffs.route_id", pattern)),
    ]),
  );
  const { rows, page } = await readPage(ctx, input, tariffs);
  return { ...page, tariffs: await presentTariffs(ctx, rows) };
}
