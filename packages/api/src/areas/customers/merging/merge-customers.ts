import { type Customer, Prisma } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { invalidFields } from "../../../lib/refusals";
import { NEXT_VERSION } from "../../../platform/access/guards";
import { can } from "../../../platform/access/role.rules";
import { runHooks } from "../../../platform/areas";
import { keyOf, type TenantContext, type UserContext } from "../../../platform/context";
import { endAllLogins } from "../../../platform/sessions/sessions";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { lockRows } from "../../../platform/transactions/locks";
import { assertMayGiveLogins } from "../../company";
import { ADDRESS_FIELDS } from "../addresses/rules";
import { refusal } from "../errors";
import { passMarksOn, takeMarksBack } from "../marks/marks";
import { requireActiveCustomer } from "../records/active-customer";
import { confirmCustomer } from "../records/contacts";
import { linkUser, unlinkUser } from "../records/link-user";
import { lockCustomer } from "../records/queries";
import { buyerOut, type MergeCustomerInput } from "../records/schemas";
import { customerSearchText } from "../records/write-customer";
import { documentJoining, type RecordIds, recordsOf, storedRecords } from "./merge-records";

/** What undoing a merge needs. */
type Merged = RecordIds & { user_id: string | null; archived_at: string | null };

async function lockBoth(ctx: TenantContext, ids: string[]): Promise<void> {
  const aboard = await ctx.db.containerCustomer.findMany({ where: { customer_id: { in: ids } } });
  await lockRows(
    ctx,
    "containers",
    aboard.map(({ container_id }) => container_id),
  );
  await lockRows(ctx, "customers", ids);
}

/**
 * Moves one customer's records to another, the survivor, who keeps their own details and terms. The first is archived
 * and redirects to the survivor. Issued documents keep the names on them, and bookings keep their prices.
 */
export async function mergeCustomers(ctx: UserContext, input: MergeCustomerInput): Promise<void> {
  const { id, customer_id, move_login } = input;
  if (move_login) assertMayGiveLogins(ctx, "move_login");
  if (!(await ctx.db.customer.count({ where: { id } }))) throw refusal("customer_not_found");
  await requireActiveCustomer(ctx, customer_id);
  // A contact may have booked at other ports too.
  await seeingAllBranches(ctx, async () => {
    await lockBoth(ctx, [id, customer_id]);
    const [source, survivor] = [await lockCustomer(ctx, id), await requireActiveCustomer(ctx, customer_id)];
    const records = await recordsOf(ctx, id);
    await assertMergeable(ctx, source, survivor, records, move_login);
    await merge(ctx, source, survivor, records, move_login && !!source.user_id);
  });
}

async function merge(
  ctx: UserContext,
  source: Customer,
  survivor: Customer,
  records: RecordIds,
  moved_login: boolean,
): Promise<void> {
  const { id, user_id, archived_at } = source;
  // A sign-in link must not open a larger account than it was sent for. Anyone could have typed a contact's address.
  const where: Prisma.AccessLinkWhereInput = {
    customer_id: id,
    revoked_at: null,
    mode: source.confirmed ? { not: "guest" } : undefined,
  };
  await ctx.db.accessLink.updateMany({ where, data: { revoked_at: ctx.now } });
  if (user_id) await endAllLogins(ctx, user_id);

  const merged_records: Merged = { ...records, user_id, archived_at: archived_at?.toISOString() ?? null };
  await ctx.db.customer.update({
    where: keyOf(ctx, id),
    data: { merged_into_id: survivor.id, merged_records, user_id: null, archived_at: ctx.now, ...NEXT_VERSION },
  });
  const party = { id, ...buyerOut.parse(source) };
  await runHooks("moveCustomerRecords", ctx, { ids: records, from: id, to: survivor.id, party });
  await runHooks("replaceAddresses", ctx, { customer_id: survivor.id }, successorsOf(source, survivor));
  await runHooks("settleMerge", ctx, [survivor.id]);
  await passMarksOn(ctx, source, survivor);
  await refreshFormerNames(ctx, survivor.id);
  if (source.confirmed) await confirmCustomer(ctx, survivor.id);
  if (moved_login && user_id) await linkUser(ctx, { id: survivor.id, user_id });
}

/** Maps each address that only the merged customer had to the survivor's. */
function successorsOf(source: Customer, survivor: Customer): Map<string, string | null> {
  const replaced = ADDRESS_FIELDS.filter((field) => source[field] && source[field] !== survivor[field]);
  return new Map(replaced.map((field) => [source[field] as string, survivor[field]]));
}

async function refreshFormerNames(ctx: TenantContext, id: string): Promise<void> {
  const { merged, ...customer } = await ctx.db.customer.findUniqueOrThrow({
    where: keyOf(ctx, id),
    include: { merged: true },
  });
  const former_names =
    merged.flatMap((each) => [each.code, each.name, each.former_names ?? []].flat()).join(" ") || null;
  await ctx.db.customer.update({
    where: keyOf(ctx, id),
    data: { former_names, search_text: customerSearchText({ ...customer, former_names }), ...NEXT_VERSION },
  });
}

async function assertMergeable(
  ctx: UserContext,
  source: Customer,
  survivor: Customer,
  { invoices, payments, delivery_receipts }: RecordIds,
  move_login: boolean,
): Promise<void> {
  if (source.id === survivor.id) throw invalidFields({ customer_id: m.invalid_merge_itself() });
  if (!can(ctx.user.role, "records:correct")) {
    if (source.confirmed) throw refusal("merge_confirmed");
    if (!survivor.confirmed) throw refusal("merge_target_unconfirmed").on("customer_id");
    if (invoices.length + payments.length + delivery_receipts.length > 0) throw refusal("merge_has_documents", source);
  }
  // The survivor's login is unconfirmed, and would gain access to a confirmed customer's account.
  if (source.confirmed && !survivor.confirmed && survivor.user_id)
    throw refusal("merge_target_unconfirmed").on("customer_id");

  if (!move_login || !source.user_id) return;
  if (survivor.user_id) throw refusal("customer_already_linked");
  if (!(await ctx.db.user.count({ where: { id: source.user_id, has_password: true } })))
    throw refusal("merge_login_is_link");
}

/**
 * Moves back what the merge moved. Records created since stay with the survivor, unless they link the two customers.
 */
export async function undoMerge(ctx: UserContext, id: string): Promise<void> {
  const find = async (): Promise<Customer & { merged_into_id: string }> => {
    const customer = await ctx.db.customer.findUnique({ where: keyOf(ctx, id) });
    if (!customer) throw refusal("customer_not_found");
    if (!customer.merged_into_id) throw refusal("customer_not_merged", customer);
    return { ...customer, merged_into_id: customer.merged_into_id };
  };
  await lockBoth(ctx, [id, (await find()).merged_into_id]);
  const source = await find();
  const survivor = await lockCustomer(ctx, source.merged_into_id);
  const { user_id, archived_at, ...records } = source.merged_records as Merged;

  await runHooks("moveCustomerRecords", ctx, { ids: storedRecords(records), from: survivor.id, to: id });
  const joining = await documentJoining(ctx, [id, survivor.id]);
  if (joining) throw refusal("merge_entangled", { number: joining.number ?? m.invoice_status_draft() });
  const marks = await takeMarksBack(ctx, source, survivor);
  const search_text = customerSearchText({ ...source, ...marks });
  await ctx.db.customer.update({
    where: keyOf(ctx, id),
    data: { merged_into_id: null, merged_records: Prisma.DbNull, archived_at, ...marks, search_text, ...NEXT_VERSION },
  });
  await runHooks("settleMerge", ctx, [id, survivor.id]);
  await refreshFormerNames(ctx, survivor.id);

  if (!user_id) return;
  if (survivor.user_id === user_id) await unlinkUser(ctx, survivor.id);
  if (await ctx.db.user.count({ where: { id: user_id, role: "customer", customer: null, deleted_at: null } }))
    await linkUser(ctx, { id, user_id });
}
