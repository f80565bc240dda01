import { formatDate, formatMoney, formatMonth, formatNumber, formatPercent } from "@tallyship/i18n/format";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { withLocale } from "@tallyship/i18n/request-locale";
import { getLocale } from "@tallyship/i18n/runtime";
import { isolate } from "@tallyship/pdf/bidi";
import type { PriceListLine, PriceListProps } from "@tallyship/pdf/props/billing";
import type { z } from "zod";
import { addDays, type CalendarDate } from "../../../lib/calendar";
import { groupBy } from "../../../lib/collections";
import { SHIPMENT_TYPE_LABELS } from "../../../lib/freight/shipment-types";
import type { TenantContext } from "../../../platform/context";
import type { PreparedDocument } from "../../../platform/documents/prepared-document";
import { printOptions } from "../../../platform/documents/schemas";
import { code, id, optional } from "../../../platform/schemas/fields";
import { say } from "../../../platform/schemas/validation";
import { currentSeller, prepare, sellerParty } from "../../company";
import { refusal } from "../errors";
import { isZero } from "../invoices/charges";
import { BY_PRECEDENCE, isValidOn, type TariffRow } from "./find-tariff";
import { type Tariff, tariffOut } from "./schemas";
import { presentTariffs, tariffView } from "./tariffs";
import { generalCategory, spellLotSize, spellRate, spellSurcharge } from "./wording.rules";
import { spellUnits } from "./working.schemas";

export const priceListInput = printOptions
  .extend({
    month: optional(code(20).regex(/^2\d{3}-(0[1-9]|1[0-2])$/, say(m.invalid_month))).meta({
      description: "The current one by default",
      example: "2027-03",
    }),
    route_id: optional(id()).meta({ description: "Every active route by default" }),
  })
  .prefault({});

interface Period<Row> {
  tariff: Row;
  from: CalendarDate;
  to: CalendarDate;
}

function daysOf(month: string): CalendarDate[] {
  const first = `${month}-01` as CalendarDate;
  return Array.from({ length: 31 }, (_, index) => addDays(first, index)).filter((day) => day.startsWith(month));
}

/** The runs of days on which each tariff is in force. `rivals` share a route and type, in order of precedence. */
function periodsOf<Row extends TariffRow>(rivals: Row[], days: CalendarDate[]): Period<Row>[] {
  const periods: Period<Row>[] = [];
  for (const day of days) {
    const [tariff, last] = [rivals.find((rival) => isValidOn(rival, day)), periods.at(-1)];
    if (last && last.tariff === tariff) last.to = day;
    else if (tariff) periods.push({ tariff, from: day, to: day });
  }
  return periods;
}

function linesOf(tariff: Tariff, locale: Locale): PriceListLine[] {
  const { currency, basis, minimum_units, insurance_percent } = tariff;
  const general = { category_id: null, category_name: null, from_units: 0, rate: tariff.rate };
  const offered = [general, ...tariff.rates.filter(({ category_archived }) => !category_archived)];
  const rates = [...groupBy(offered, ({ category_id }) => category_id).values()].flatMap((sizes) =>
    sizes
      .toSorted((a, b) => a.from_units - b.from_units)
      .map(({ category_name, from_units, rate }, index, [, next]) => ({
        name: index > 0 ? "" : (category_name ?? generalCategory(tariff.shipment_type)),
        condition:
          from_units > 0
            ? spellLotSize(from_units, tariff, locale)
            : next
              ? m.rate_under_size({ size: spellUnits(next.from_units, basis, locale) })
              : m.rate_any_size(),
        price: spellRate(rate, tariff, locale),
      })),
  );
  const conditions = { unit: m.surcharge_basis_unit, lot: m.surcharge_basis_lot, percent: m.price_list_of_freight };
  const forLot = (name: string, price: string): PriceListLine => ({ name, condition: conditions.lot(), price });
  const fee = (name: string, amount: string): PriceListLine | false =>
    !isZero(amount) && forLot(name, formatMoney(locale, amount, currency));
  return [
    ...rates,
    minimum_units > 0 && forLot(m.tariff_minimum(), spellUnits(minimum_units, basis, locale)),
    ...tariff.surcharges.map((surcharge) => ({
      name: surcharge.name,
      condition: conditions[surcharge.basis](),
      price: spellSurcharge(surcharge, tariff, locale),
    })),
    fee(m.charge_handling(), tariff.handling_fee),
    fee(m.charge_documentation(), tariff.documentation_fee),
    insurance_percent > 0 && {
      name: m.charge_insurance(),
      condition: m.price_list_of_value(),
      price: formatPercent(locale, insurance_percent, 4),
    },
  ].filter((line) => line !== false);
}

/** The tariffs in force during a month. It is for the public, so it reads no customer's rates. */
export async function preparePriceList(
  ctx: TenantContext,
  input: z.output<typeof priceListInput>,
): Promise<PreparedDocument> {
  const [month, locale] = [input.month ?? ctx.companyToday.slice(0, 7), input.language ?? getLocale()];
  const chosen = input.route_id ? tariffView.where("route_id", "=", input.route_id) : tariffView;
  const [rows, seller] = await Promise.all([ctx.read(chosen.orderBy(BY_PRECEDENCE)), currentSeller(ctx)]);
  const days = daysOf(month);
  const onOffer = rows.filter(({ route }) => route.active);
  const periods = [...groupBy(onOffer, (row) => row.route_id + row.shipment_type).values()].flatMap((rivals) =>
    periodsOf(rivals, days),
  );
  if (periods.length === 0) throw refusal.saying("tariff_not_found", m.error_price_list_empty());

  const views = await presentTariffs(
    ctx,
    periods.map(({ tariff }) => tariff),
  );
  const listed = periods.map((period, index) => ({
    ...period,
    tariff: tariffOut.parse(views[index]),
    transit_days: period.tariff.route.transit_days,
  }));
  const order = ({ tariff, from }: (typeof listed)[number]): string =>
    [tariff.origin.name, tariff.destination.name, tariff.route_id, tariff.shipment_type === "cars", from].join(" ");
  listed.sort((a, b) => order(a).localeCompare(order(b), locale));
  const date = (day: CalendarDate): string => formatDate(locale, day);

  const props: PriceListProps = withLocale(locale, () => ({
    locale,
    issuer: sellerParty(seller, locale),
    month: formatMonth(locale, month),
    date: date(ctx.companyToday),
    tariffs: listed.map(({ tariff, from, to, transit_days }) => ({
      title: [
        m.journey_name({ origin: isolate(tariff.origin.name), destination: isolate(tariff.destination.name) }),
        SHIPMENT_TYPE_LABELS[tariff.shipment_type](),
      ].join(" · "),
      subtitle: [
        (from !== days[0] || to !== days.at(-1)) && m.price_list_period({ from: date(from), to: date(to) }),
        m.price_list_transit({ days: m.count_days({ count: transit_days }) }),
        tariff.basis === "wm" && m.price_list_wm({ weight: formatNumber(locale, tariff.kg_per_cbm) }),
      ]
        .filter(Boolean)
        .join(" · "),
      lines: linesOf(tariff, locale),
    })),
    notes: [m.price_list_lots(), m.price_list_before_tax()],
  }));
  return prepare(ctx, `price-list-${month}`, { document: "priceList", props });
}
