import { Prisma } from "@tallyship/db/client";
import { bareKey } from "../../../lib/bare-key";
import type { TenantContext, UserContext } from "../../../platform/context";
import { eachRow, idArray, insertRows } from "../../../platform/transactions/bulk";
import { nextNumber } from "../../../platform/transactions/counters";
import { eachInTurns, mapInTurns } from "../../../platform/transactions/pace";
import type { StatementQueue } from "../../../platform/transactions/statement-queue";
import { variantOf } from "../marks/rules";
import { codeKey } from "./rules";
import type { CreateCustomerInput } from "./schemas";
import { customerCode, customerSearchText } from "./write-customer";

export interface ImportedCustomer {
  customer: CreateCustomerInput;
}

const IN_USE = Prisma.sql`
  SELECT id, code, nullif(array_remove(former_marks || shipping_mark, NULL), '{}') AS marks FROM customers`;

/** The company's codes, and the keys of its marks. A code that is no longer a mark counts too, which does no harm. */
async function readInUse(ctx: UserContext): Promise<Record<"codes" | "marks", Set<string>>> {
  const [codes, marks] = [new Set<string>(), new Set([""])];
  await eachRow<{ code: string; marks: string[] | null }>(ctx, IN_USE, (customer) => {
    codes.add(customer.code.toUpperCase());
    for (const mark of [customer.code, ...(customer.marks ?? [])]) marks.add(bareKey(mark));
  });
  return { codes, marks };
}

/** As `defaultMark`, without a query for each row. */
function reserveMark(code: string, taken: Set<string>): string | null {
  for (let mark = code; ; mark = variantOf(code)) {
    const key = bareKey(mark);
    if (taken.has(key)) continue;
    taken.add(key);
    return mark === code ? null : mark;
  }
}

/** The next codes in order, passing over any that the company or the file already uses. */
async function freeCodes(ctx: UserContext, records: Iterable<ImportedCustomer>, taken: Set<string>): Promise<string[]> {
  let needed = 0;
  await eachInTurns(records, ({ customer }) => (customer.code ? taken.add(codeKey(customer.code)) : needed++));
  if (needed === 0) return [];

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
  const inUse = await readInUse(ctx);
  const codes = (await freeCodes(ctx, records, inUse.codes)).reverse();
  return async (batch) =>
    insertRows(
      ctx,
      "customers",
      await mapInTurns(batch, ({ id, customer }) => {
        const code = customer.code ?? (codes.pop() as string);
        const columns = { ...customer, id, code, shipping_mark: reserveMark(code, inUse.marks), created_at: ctx.now };
        return { ...columns, search_text: customerSearchText(columns) };
      }),
      queue,
    );
}

/** The caller has checked that they are untouched. */
export async function removeImportedCustomers(ctx: TenantContext, ids: string[]): Promise<void> {
  await ctx.db.$executeRaw`DELETE FROM customers WHERE id = ANY(${idArray(ids)})`;
}
