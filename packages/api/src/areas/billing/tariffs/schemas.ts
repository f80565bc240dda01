import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import { searchText } from "../../../lib/search-text";
import { calendarDate, currency, decimal, flag, id, optional, version } from "../../../platform/schemas/fields";
import { listInput, pageOut } from "../../../platform/schemas/lists";
import { amount, amountOrZero, decimalOut, percentage } from "../../../platform/schemas/money-fields";
import {
  choiceOut,
  dateOut,
  idOut,
  moneyOut,
  numberOut,
  recordOut,
  warningsOut,
} from "../../../platform/schemas/outputs";
import { journeyOut } from "../../company/browser";
import { printedName } from "../categories/schemas";
import { lineOut } from "../invoices/output.schemas";
import { SURCHARGE_BASES, TARIFF_BASES } from "./terms.schemas";

export const MAX_RATES = 200;
export const MAX_SURCHARGES = 20;

const units = decimal({ decimals: 2, min: 0, max: 1e6 });

const rateInput = z
  .object({
    category_id: optional(id()).meta({ description: "Left out, it is a general rate" }),
    from_units: optional(units).meta({ description: "The size that the whole lot must reach" }),
    rate: amount,
  })
  .refine(({ category_id, from_units }) => category_id || Number(from_units) > 0, {
    path: ["from_units"],
    error: () => m.invalid_rate_unconditional(),
  });

const surchargeInput = z
  .object({
    name: printedName,
    basis: z.enum(SURCHARGE_BASES).meta({ description: "For each unit, once for the lot, or a share of the freight" }),
    amount: amount.meta({ description: "In the tariff's currency, or a percentage" }),
  })
  .superRefine(({ basis, amount }, context) => {
    const [issue] = (basis === "percent" && percentage.safeParse(Number(amount)).error?.issues) || [];
    if (issue) context.addIssue({ code: "custom", path: ["amount"], message: issue.message });
  });

/** A list in which no two lines have the same key. The later one gets the error, on `field`. */
function distinctLines<Line extends z.ZodType>(
  line: Line,
  max: number,
  field: string,
  keyOf: (line: z.output<Line>) => string,
) {
  return z
    .array(line)
    .max(max)
    .superRefine((lines, context) => {
      const keys = lines.map(keyOf);
      const index = keys.findIndex((key, place) => keys.indexOf(key) < place);
      if (index >= 0) context.addIssue({ code: "custom", path: [index, field], message: m.invalid_line_repeated() });
    })
    .nullish()
    .meta({ description: "On an update, replaces the whole list" });
}

export const createTariffInput = z.object({
  route_id: id(m.invalid_route_required),
  shipment_type: z.enum(SHIPMENT_TYPES),
  basis: z.enum(TARIFF_BASES).meta({ description: "`wm` is the larger of volume and weight" }),
  currency,
  rate: amount.meta({ description: "The general rate, for one unit of the basis" }),
  rates: distinctLines(rateInput, MAX_RATES, "from_units", (rate) =>
    [rate.category_id?.toLowerCase(), Number(rate.from_units ?? 0)].join(),
  ),
  surcharges: distinctLines(surchargeInput, MAX_SURCHARGES, "name", ({ name }) => searchText(name)),
  minimum_units: optional(units),
  kg_per_cbm: optional(decimal({ decimals: 3, min: 1, max: 1e6 })).meta({
    description: "The weight that counts as one CBM: 1,000 by default",
  }),
  documentation_fee: optional(amountOrZero),
  handling_fee: optional(amountOrZero),
  insurance_percent: optional(percentage).meta({ description: "Of the declared value of insured cargo" }),
  valid_from: optional(calendarDate()),
  valid_until: optional(calendarDate()).meta({ description: "Its last day" }),
});
export type CreateTariffInput = z.output<typeof createTariffInput>;

export const updateTariffInput = createTariffInput.partial().extend({ id: id(), version });
export type UpdateTariffInput = z.output<typeof updateTariffInput>;

export const listTariffsInput = listInput(["created_at", "shipment_type"], "desc").extend({
  route_id: optional(id()),
  shipment_type: optional(z.enum(SHIPMENT_TYPES)),
  category_id: optional(id()).meta({ description: "Has a rate for this category" }),
  valid: optional(flag).meta({ description: "Its dates include today" }),
});
export type ListTariffsInput = z.output<typeof listTariffsInput>;

export const tariffOut = z
  .object({
    ...recordOut,
    route_id: idOut,
    ...journeyOut,
    shipment_type: choiceOut(SHIPMENT_TYPES),
    basis: choiceOut(TARIFF_BASES),
    currency: z.string(),
    rate: moneyOut,
    rates: z.array(
      z.object({
        category_id: idOut.nullable(),
        category_name: z.string().nullable(),
        category_archived: z
          .boolean()
          .meta({ description: "The rate prices only cargo that already has the category" }),
        from_units: numberOut(2),
        rate: moneyOut,
      }),
    ),
    surcharges: z.array(z.object({ name: z.string(), basis: choiceOut(SURCHARGE_BASES), amount: decimalOut })),
    minimum_units: numberOut(2),
    kg_per_cbm: numberOut(3),
    documentation_fee: moneyOut,
    handling_fee: moneyOut,
    insurance_percent: numberOut(4),
    valid_from: dateOut.nullable(),
    valid_until: dateOut.nullable(),
    in_force: z.boolean().meta({ description: "It prices its route and type today" }),
  })
  .meta({ id: "Tariff" });
export type Tariff = z.output<typeof tariffOut>;
export type TariffView = z.input<typeof tariffOut>;

export const savedTariffOut = tariffOut.extend({ warnings: warningsOut });

export const tariffListOut = pageOut.extend({ tariffs: z.array(tariffOut) });

export const quoteOut = z
  .object({
    currency: z.string(),
    base_shipping: moneyOut,
    surcharges: moneyOut.meta({ description: "Their sum. `items` has each one" }),
    insurance: moneyOut,
    handling: moneyOut,
    documentation: moneyOut,
    total: moneyOut.meta({ description: "Before tax" }),
    tax_rate: z.number().meta({ description: "The percentage that an invoice will add" }),
    estimated_delivery_days: z.int(),
    items: z.array(lineOut),
    warnings: warningsOut,
  })
  .meta({ id: "Quote" });
export type Quote = z.output<typeof quoteOut>;
export type QuoteView = z.input<typeof quoteOut>;
