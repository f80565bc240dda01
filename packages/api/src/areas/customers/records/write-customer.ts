import type { Customer, Prisma } from "@tallyship/db/client";
import { changed } from "../../../lib/changes";
import { big } from "../../../lib/money";
import { searchText } from "../../../lib/search-text";
import { assertCan, assertVersion, NEXT_VERSION } from "../../../platform/access/guards";
import { can } from "../../../platform/access/role.rules";
import { keyOf, type TenantContext, type UserContext } from "../../../platform/context";
import type { Deleted } from "../../../platform/schemas/outputs";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { nextNumber } from "../../../platform/transactions/counters";
import { idRow, queryRows } from "../../../platform/transactions/query";
import { refusal } from "../errors";
import { changedMarks, chosenMark, defaultMark } from "../marks/marks";
import { phoneColumns } from "./phone-columns";
import { lockCustomer } from "./queries";
import type { CreateCustomerInput, UpdateCustomerInput } from "./schemas";

type Terms = Pick<CreateCustomerInput, "base_price" | "credit_terms_days" | "tax_exempt">;

export async function createCustomer(ctx: UserContext, input: CreateCustomerInput): Promise<string> {
  assertMaySetTerms(ctx, input, { base_price: null, credit_terms_days: null, tax_exempt: false });
  return insertCustomer(ctx, { ...input, ...(await phoneColumns(ctx, input)) });
}

/** An unconfirmed customer, whose email may therefore be the same as another customer's. */
export async function createContact(
  ctx: TenantContext,
  contact: Pick<CreateCustomerInput, "name" | "phone" | "email" | "language">,
  phoneField = "contact.phone",
): Promise<string> {
  return insertCustomer(ctx, { ...contact, ...(await phoneColumns(ctx, contact, phoneField)), confirmed: false });
}

async function insertCustomer(
  ctx: TenantContext,
  input: CreateCustomerInput & { confirmed?: boolean },
): Promise<string> {
  const code = input.code ?? (await seeingAllBranches(ctx, () => nextCode(ctx)));
  const typed = input.shipping_mark;
  const shipping_mark = await (typed && typed !== code ? chosenMark(ctx, typed) : defaultMark(ctx, code));
  const data = { ...input, code, shipping_mark };
  return (
    await ctx.db.customer.create({ data: { ...data, search_text: customerSearchText(data), created_at: ctx.now } })
  ).id;
}

export async function updateCustomer(
  ctx: UserContext,
  { id, version, archived, released_marks, ...input }: Omit<UpdateCustomerInput, "keep_password">,
): Promise<void> {
  const customer = await lockCustomer(ctx, id);
  assertVersion(customer, version);
  assertMaySetTerms(ctx, input, customer);
  if (archived !== undefined) assertCan(ctx, "records:delete");

  const code = input.code ?? customer.code;
  const marks = await changedMarks(ctx, customer, { code, shipping_mark: input.shipping_mark, released_marks });
  const data = { ...input, ...(await phoneColumns(ctx, input)), code, ...marks };
  await assertMayRedirect(ctx, customer, data);
  const archived_at = archived === undefined ? undefined : archived ? (customer.archived_at ?? ctx.now) : null;
  const search_text = customerSearchText(changed(customer, data));
  await ctx.db.customer.update({ where: keyOf(ctx, id), data: { ...data, archived_at, search_text, ...NEXT_VERSION } });
}

export async function deleteCustomer(ctx: TenantContext, id: string): Promise<Deleted> {
  const customer = await lockCustomer(ctx, id);
  const { _count } = await ctx.db.customer.findUniqueOrThrow({ where: keyOf(ctx, id), select: { _count: true } });
  // Notifications are deleted with their customer, and do not count as history that calls for archiving.
  const archived = Object.values({ ..._count, notifications: 0 }).some((related) => related > 0);

  if (archived)
    await ctx.db.customer.update({
      where: keyOf(ctx, id),
      data: { archived_at: customer.archived_at ?? ctx.now, ...NEXT_VERSION },
    });
  else await ctx.db.customer.delete({ where: keyOf(ctx, id) });
  return { id, archived };
}

/** Terms lower prices and release unpaid cargo, so staff may send them back unchanged but never change them. */
function assertMaySetTerms(ctx: UserContext, sent: Terms, current: Pick<Customer, keyof Terms>): void {
  if (can(ctx.user.role, "customer_terms:write")) return;
  for (const field of ["base_price", "credit_terms_days"] as const) {
    if (sent[field] !== undefined && !big(sent[field] ?? 0).eq(big(current[field] ?? 0)))
      throw refusal("forbidden").passableBy("manager").on(field);
  }
  if ((sent.tax_exempt ?? current.tax_exempt) !== current.tax_exempt)
    throw refusal("forbidden").passableBy("manager").on("tax_exempt");
}

/** Sign-in links and password resets go to these addresses, so changing one hands over the login. */
async function assertMayRedirect(
  ctx: UserContext,
  customer: Customer,
  sent: Partial<Pick<Customer, "email" | "phone">>,
): Promise<void> {
  const field = (["email", "phone"] as const).find((name) => sent[name] !== undefined && sent[name] !== customer[name]);
  if (!ctx.user.branch_id || !field) return;
  const where: Prisma.AccessLinkWhereInput = { customer_id: customer.id, mode: "magic", revoked_at: null };
  if (customer.user_id || (await seeingAllBranches(ctx, () => ctx.db.accessLink.count({ where }))))
    throw refusal("branch_sign_in_address").on(field);
}

export const customerCode = (number: number): string => `C-${String(number).padStart(4, "0")}`;

/** C-0001, C-0002… passing over any that someone has typed by hand. */
async function nextCode(ctx: TenantContext): Promise<string> {
  for (;;) {
    const code = customerCode(await nextNumber(ctx, "customer"));
    const taken = await queryRows(ctx, idRow)`SELECT id FROM customers WHERE upper(code) = ${code}`;
    if (taken.length === 0) return code;
  }
}

const SEARCHED = [
  "code",
  "name",
  "company",
  "email",
  "phone",
  "other_phones",
  "location",
  "tax_number",
  "former_names",
  "shipping_mark",
  "former_marks",
] as const;

export function customerSearchText(customer: Partial<Pick<Customer, (typeof SEARCHED)[number]>>): string {
  return searchText(...SEARCHED.flatMap((field) => customer[field]));
}

/** For a change of the base currency. */
export async function convertBasePrices(ctx: TenantContext, rate: string): Promise<void> {
  await ctx.db.$executeRaw`
    UPDATE customers SET base_price = base_price * ${rate}::numeric, version = version + 1 WHERE base_price IS NOT NULL`;
}
