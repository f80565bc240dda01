import type { Customer, Invoice } from "@tallyship/db/client";
import { reads, rowsOf } from "@tallyship/db/reads";
import type { TenantContext } from "../../../platform/context";
import { lockThen } from "../../../platform/transactions/locks";
import { refusal } from "../errors";

export const customerRows = rowsOf("customers");
export const invoiceRows = rowsOf("invoices");

// Every write to a customer's money locks the customer's row first, so it sees final balances and needs no retry.

export async function findCustomer(ctx: TenantContext, id: string): Promise<Customer> {
  const [customer] = await ctx.read(customerRows.where("id", "=", id));
  if (!customer) throw refusal("customer_not_found");
  return customer;
}

export function lockAccount(ctx: TenantContext, customerId: string): Promise<Customer> {
  return lockThen(ctx, "customers", [customerId], () => findCustomer(ctx, customerId));
}

export async function findInvoice(ctx: TenantContext, id: string): Promise<Invoice> {
  const [invoice] = await ctx.read(invoiceRows.where("id", "=", id));
  if (!invoice) throw refusal("invoice_not_found");
  return invoice;
}

export async function lockInvoice(ctx: TenantContext, id: string): Promise<Invoice> {
  const { customer_id } = await findInvoice(ctx, id);
  const invoice = await lockThen(ctx, "customers", [customer_id], () => findInvoice(ctx, id));
  // A draft may have passed to another customer while we waited.
  return invoice.customer_id === customer_id ? invoice : lockInvoice(ctx, id);
}

export function assertNotCancelled(invoice: Invoice): void {
  if (invoice.cancelled_at) throw refusal("invoice_cancelled");
}

/** The id of the shipment's customer, if the shipment exists. */
export async function ownerOfShipment(ctx: TenantContext, id: string): Promise<string | undefined> {
  const [shipment] = await ctx.read(reads.selectFrom("shipments").select("customer_id").where("id", "=", id));
  return shipment?.customer_id;
}

export async function containerExists(ctx: TenantContext, id: string): Promise<boolean> {
  return (await ctx.read(reads.selectFrom("containers").select("id").where("id", "=", id))).length > 0;
}

export async function assertContainerExists(ctx: TenantContext, id: string): Promise<void> {
  if (!(await containerExists(ctx, id))) throw refusal("container_not_found");
}
