import { LOCALES } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import {
  code,
  decimal,
  email,
  flag,
  id,
  optional,
  phone,
  text,
  version,
  wholeNumber,
} from "../../../platform/schemas/fields";
import { listInput, pageOut, searchInput } from "../../../platform/schemas/lists";
import {
  choiceOut,
  idOut,
  instantOut,
  moneyOut,
  recordOut,
  volumeOut,
  warningsOut,
  weightOut,
} from "../../../platform/schemas/outputs";
import { partyDetail } from "../../company/browser";
import { addressChangeOut, keepPassword, personName, userSummaryOut } from "../../identity/browser";

export const CUSTOMER_TYPES = ["individual", "business", "enterprise"] as const;
export type CustomerType = (typeof CUSTOMER_TYPES)[number];

export const createCustomerInput = z.object({
  name: personName,
  code: optional(code(40)).meta({ description: "Generated when left out" }),
  shipping_mark: optional(code(60)).meta({ description: "What suppliers write on the cartons. By default, the code" }),
  email: optional(email),
  phone: optional(phone).meta({ description: "Messages go to it. Further numbers typed here move to `other_phones`" }),
  other_phones: optional(phone).meta({ description: "Up to three, with ` / ` between them" }),
  type: z.enum(CUSTOMER_TYPES).optional(),
  company: optional(text(200)),
  location: optional(text(200)),
  address: optional(text(500)),
  tax_number: optional(code(60)),
  notes: optional(text(5000)),
  language: z.enum(LOCALES).optional(),
  base_price: optional(decimal({ decimals: 10, max: 1e12 })).meta({
    description: "In the base currency. Managers only",
  }),
  credit_terms_days: optional(wholeNumber(0, 365)).meta({
    description: "Above 0, cargo is released unpaid. Managers only",
  }),
  tax_exempt: z.boolean().optional().meta({ description: "Their invoices carry no tax by default. Managers only" }),
});
export type CreateCustomerInput = z.output<typeof createCustomerInput>;

export const updateCustomerInput = createCustomerInput.partial().extend({
  id: id(),
  version,
  keep_password: keepPassword,
  released_marks: z.array(code(60)).max(100).optional().meta({ description: "Former marks that stop leading to them" }),
  archived: z.boolean().optional().meta({ description: "False restores an archived customer. Managers only" }),
});
export type UpdateCustomerInput = z.output<typeof updateCustomerInput>;

export const linkUserInput = z.object({ id: id(), user_id: id() });
export type LinkUserInput = z.output<typeof linkUserInput>;

export const mergeCustomerInput = z.object({
  id: id(),
  customer_id: id(m.invalid_customer_required).meta({ description: "The customer who stays" }),
  move_login: z.boolean().default(false).meta({ description: "Lets the merged login see the survivor's records" }),
});
export type MergeCustomerInput = z.output<typeof mergeCustomerInput>;

export const MAX_CONTACTS_REMOVED = 100;

export const removeContactsInput = z.object({ ids: z.array(id()).min(1).max(MAX_CONTACTS_REMOVED) });
export const removedContactsOut = z.object({ count: z.int() });

export const lookAlikesInput = z.object({ name: optional(text(200)), phone: optional(text(60)) });
export type LookAlikesInput = z.output<typeof lookAlikesInput>;

export const linkableUsersInput = z.object({ search: searchInput });

export const listCustomersInput = listInput(["name", "code", "type", "created_at"], "asc").extend({
  type: optional(z.enum(CUSTOMER_TYPES)),
  archived: optional(flag),
  confirmed: optional(flag),
});
export type ListCustomersInput = z.output<typeof listCustomersInput>;

export const customerSummaryOut = z
  .object({ id: idOut, code: z.string(), name: z.string(), phone: z.string().nullable() })
  .meta({ id: "CustomerSummary" });
export type CustomerSummary = z.output<typeof customerSummaryOut>;

export const customerOut = z
  .object({
    ...recordOut,
    ...customerSummaryOut.shape,
    shipping_mark: z.string(),
    former_marks: z.array(z.string()).meta({ description: "These still lead to the customer" }),
    other_phones: z.string().nullable(),
    email: z.string().nullable(),
    type: choiceOut(CUSTOMER_TYPES),
    company: z.string().nullable(),
    location: z.string().nullable(),
    address: z.string().nullable(),
    tax_number: z.string().nullable(),
    notes: z.string().nullable(),
    language: choiceOut(LOCALES),
    base_price: moneyOut.nullable(),
    credit_terms_days: z.int().nullable(),
    tax_exempt: z.boolean(),
    confirmed: z.boolean().meta({ description: "False for a contact from a public booking or a registration" }),
    user_id: idOut.nullable(),
    user: userSummaryOut.nullable(),
    archived_at: instantOut.nullable(),
    merged: z
      .array(customerSummaryOut.extend({ email: z.string().nullable() }))
      .meta({ description: "Those who were merged into this customer. Their ids and codes lead here" }),
    shipment_count: z.int(),
    active_shipment_count: z.int(),
    weight_kg: weightOut,
    volume_cbm: volumeOut,
  })
  .meta({ id: "Customer" });
export type Customer = z.output<typeof customerOut>;
export type CustomerView = z.input<typeof customerOut>;

export const savedCustomerOut = customerOut.extend({ warnings: warningsOut });
export const changedCustomerOut = customerOut.extend(addressChangeOut.shape);

export const customerListOut = pageOut.extend({ customers: z.array(customerOut) });

export const MATCH_FIELDS = ["phone", "email", "name"] as const;

const customerMatchOut = customerSummaryOut.extend({
  email: z.string().nullable(),
  archived: z.boolean(),
  matched_on: z.array(z.enum(MATCH_FIELDS)),
});
export type CustomerMatch = z.output<typeof customerMatchOut>;

export const customerMatchesOut = z.object({ matches: z.array(customerMatchOut) });

export const linkableUsersOut = z.object({ users: z.array(userSummaryOut) });

export const customerStatsOut = z.object({
  total: z.int(),
  by_type: z.record(z.enum(CUSTOMER_TYPES), z.int()),
  with_active_shipments: z.int(),
  with_login: z.int(),
  new_last_30_days: z.int(),
});
export type CustomerStats = z.output<typeof customerStatsOut>;

export const buyerOut = z
  .object({
    code: z.string(),
    name: z.string(),
    company: partyDetail,
    address: partyDetail,
    location: partyDetail,
    phone: partyDetail,
    email: partyDetail,
    tax_number: partyDetail,
    language: choiceOut(LOCALES),
  })
  .meta({ id: "Buyer" });

export type Buyer = z.output<typeof buyerOut>;
