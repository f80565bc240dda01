import { Prisma } from "@tallyship/db/client";
import type { TenantContext, UserContext } from "../../../platform/context";
import { eachRow, idArray, insertRows } from "../../../platform/transactions/bulk";
import { nextNumber } from "../../../platform/transactions/counters";
import { eachInTurns, mapInTurns } from "../../../platform/transactions/pace";
import type { StatementQueue } from "../../../platform/transactions/statement-queue";
import { codeKey } from "./rules";
import type { CreateCustomerInput } from "./schemas";
import { customerCode, customerSearchText } from "./write-customer";

export interface ImportedCustomer {
  customer: CreateCustomerInput;
}

const NUMBERED_CODES = Prisma.sql`SELECT id, upper(code) AS code FROM customers WHERE code ILIKE 'C-%'`;

/** The next codes in order, passing over any that the company or the file already uses. */
async function freeCodes(ctx: UserContext, records: Iterable<ImportedCustomer>): Promise<string[]> {
  const taken = new Set<string>();
  let needed = 0;
  await eachInTurns(records, ({ customer }) => (customer.code ? taken.add(codeKey(customer.code)) : needed++));
  if (needed === 0) return [];
  await eachRow<{ code: string }>(ctx, NUMBERED_CODES, ({ code }) => taken.add(code));

  const first = await nextNumber(ctx, "customer");
  let number = first;
  const codes = await mapInTurns(Array(needed), () => {
    while (taken.has(customerCode(number))) number++;
    return customerCode(number++);
  });
  await nextNumber(ctx, "customer", number - first - 1);
  return codes;
}

export async function customerSaver(
  ctx: UserContext,
  records: Iterable<ImportedCustomer>,
  queue: StatementQueue,
): Promise<(batch: (ImportedCustomer & { id: string })[]) => Promise<void>> {
  const codes = (await freeCodes(ctx, records)).reverse();
  return async (batch) =>
    insertRows(
      ctx,
      "customers",
      await mapInTurns(batch, ({ id, customer }) => {
        const columns = { ...customer, id, code: customer.code ?? codes.pop(), created_at: ctx.now };
        return { ...columns, search_text: customerSearchText(columns) };
      }),
      queue,
    );
}

/** The caller has checked that they are untouched. */
export async function removeImportedCustomers(ctx: TenantContext, ids: string[]): Promise<void> {
  await ctx.db.$executeRaw`DELETE FROM customers WHERE id = ANY(${idArray(ids)})`;
}
