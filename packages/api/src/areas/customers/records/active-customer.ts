import type { Customer } from "@tallyship/db/client";
import { rowsOf } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { invalidFields } from "../../../lib/refusals";
import type { TenantContext } from "../../../platform/context";
import { refusal } from "../errors";

const customerRows = rowsOf("customers");

/** The customer named by a `customer_id` field, for starting new business with them. */
export async function requireActiveCustomer(ctx: TenantContext, id: string): Promise<Customer> {
  const [customer] = await ctx.read(customerRows.where("id", "=", id));
  if (!customer) throw refusal("customer_not_found").on("customer_id");
  if (customer.archived_at) throw invalidFields({ customer_id: m.invalid_customer_archived() });
  return customer;
}
