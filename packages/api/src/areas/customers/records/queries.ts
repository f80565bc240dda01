import type { Customer } from "@tallyship/db/client";
import { given, type RowOf, type Tables } from "@tallyship/db/reads";
import { type SelectQueryBuilder, sql } from "kysely";
import { keyOf, type TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { foundByText, orByKey } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { lockRows } from "../../../platform/transactions/locks";
import { refusal } from "../errors";
import { holderOf } from "../marks/marks";
import type { CustomerView, ListCustomersInput } from "./schemas";
import { customerView, exportedCustomerView, presentCustomer } from "./view";

export async function lockCustomer(ctx: TenantContext, id: string): Promise<Customer> {
  await lockRows(ctx, "customers", [id]);
  const customer = await ctx.db.customer.findUnique({ where: keyOf(ctx, id) });
  if (!customer) throw refusal("customer_not_found");
  if (customer.merged_into_id) throw refusal("customer_merged", customer);
  return customer;
}

export async function getCustomer(ctx: TenantContext, id: string): Promise<CustomerView> {
  const [customer] = await ctx.read(customerView.where("id", "=", id));
  if (!customer) throw refusal("customer_not_found");
  return presentCustomer(ctx, customer);
}

async function filtered<Row>(
  ctx: TenantContext,
  input: ListCustomersInput,
  view: SelectQueryBuilder<Tables, "customers", Row>,
): Promise<SelectQueryBuilder<Tables, "customers", Row>> {
  const byWords = foundByText(ctx, "customers", input.search);
  return view
    .where((eb) => eb.and(given({ type: input.type, confirmed: input.confirmed })))
    .where("archived_at", input.archived ? "is not" : "is", null)
    .where("merged_into_id", "is", null)
    .where(await orByKey(ctx, input.search, byWords, (mark) => sql`array_remove(ARRAY[${holderOf(mark)}], NULL)`));
}

export async function listCustomers(
  ctx: TenantContext,
  input: ListCustomersInput,
): Promise<Page & { customers: CustomerView[] }> {
  const { rows, page } = await readPage(ctx, input, await filtered(ctx, input, customerView), { tally: "customers" });
  return { ...page, customers: rows.map((row) => presentCustomer(ctx, row)) };
}

export async function listExportedCustomers(
  ctx: TenantContext,
  input: ListCustomersInput,
): Promise<Page & { customers: RowOf<typeof exportedCustomerView>[] }> {
  const { rows, page } = await readPage(ctx, input, await filtered(ctx, input, exportedCustomerView));
  return { ...page, customers: rows };
}
