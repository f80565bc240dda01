import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import { currency, id, optional, version } from "../../../platform/schemas/fields";
import { listInput, pageOut } from "../../../platform/schemas/lists";
import { amount } from "../../../platform/schemas/money-fields";
import { choiceOut, idOut, moneyOut, recordOut } from "../../../platform/schemas/outputs";
import { journeyOut } from "../../company/browser";
import { TARIFF_BASES } from "../tariffs/terms.schemas";

export const customerRateFields = z.object({
  route_id: id(m.invalid_route_required),
  shipment_type: optional(z.enum(SHIPMENT_TYPES)).meta({ description: "By default the category's, or else `goods`" }),
  category_id: optional(id()).meta({ description: "Left out, it is the customer's general rate on the route" }),
  rate: amount.meta({ description: "In the currency of the route's tariff, for one unit of its basis" }),
  currency: optional(currency).meta({ description: "If given, a current or future tariff of the route must have it" }),
  basis: optional(z.enum(TARIFF_BASES)).meta({ description: "As `currency`" }),
});
export type CustomerRateFields = z.output<typeof customerRateFields>;

export const createCustomerRateInput = customerRateFields.extend({ id: id() });
export type CreateCustomerRateInput = z.output<typeof createCustomerRateInput>;

export const customerRateInput = z.object({ id: id(), rate_id: id() });
export type CustomerRateInput = z.output<typeof customerRateInput>;

export const updateCustomerRateInput = customerRateFields.partial().extend({ ...customerRateInput.shape, version });
export type UpdateCustomerRateInput = z.output<typeof updateCustomerRateInput>;

export const listCustomerRatesInput = listInput(["created_at"], "asc").extend({ id: id() });
export type ListCustomerRatesInput = z.output<typeof listCustomerRatesInput>;

export const customerRateOut = z
  .object({
    ...recordOut,
    customer_id: idOut,
    route_id: idOut,
    ...journeyOut,
    shipment_type: choiceOut(SHIPMENT_TYPES),
    category_id: idOut.nullable(),
    category_name: z.string().nullable(),
    rate: moneyOut,
    currency: z.string(),
    basis: choiceOut(TARIFF_BASES),
    in_force: z.boolean().meta({ description: "Today's tariff for its route has its currency and basis" }),
  })
  .meta({ id: "CustomerRate" });
export type CustomerRate = z.output<typeof customerRateOut>;
export type CustomerRateView = z.input<typeof customerRateOut>;

export const customerRateListOut = pageOut.extend({ rates: z.array(customerRateOut) });
