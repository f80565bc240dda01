import type { Customer } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { searchText } from "../../../lib/search-text";
import { NEXT_VERSION } from "../../../platform/access/guards";
import { runHooks } from "../../../platform/areas";
import { keyOf, type TenantContext } from "../../../platform/context";
import { defaultMark } from "../marks/marks";

/** The record stays, under its code, for its shipments and documents. An issued invoice has its own copy of the buyer. */
export async function eraseCustomer(ctx: TenantContext, { id, code, archived_at }: Customer): Promise<void> {
  const { db } = ctx;
  const where = { customer_id: id };
  const contact = { email: null, phone: null };
  await db.customer.update({
    where: keyOf(ctx, id),
    data: {
      ...contact,
      name: m.customer_erased(),
      other_phones: null,
      company: null,
      location: null,
      address: null,
      tax_number: null,
      notes: null,
      former_names: null,
      shipping_mark: await defaultMark(ctx, code, id),
      former_marks: [],
      search_text: searchText(code),
      archived_at: archived_at ?? ctx.now,
      ...NEXT_VERSION,
    },
  });
  await db.accessLink.updateMany({ where: { ...where, revoked_at: null }, data: { revoked_at: ctx.now } });
  await db.accessLink.updateMany({ where, data: contact });
  await runHooks("eraseCustomer", ctx, id);
  await db.$executeRaw`SELECT erase_copies_of_customer(${id}::uuid)`;
  for (const merged of await db.customer.findMany({ where: { merged_into_id: id } })) await eraseCustomer(ctx, merged);
}
