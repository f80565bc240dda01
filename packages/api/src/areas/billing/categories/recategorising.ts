import type { UserContext } from "../../../platform/context";
import { subtotalOf } from "../invoices/draft";
import { findCustomer } from "../ledger/lock-account";
import { billedLotsOf } from "../tariffs/billed-lots";
import type { CargoPart } from "../tariffs/cargo-parts";
import { loadPricer } from "../tariffs/price-cargo";

/** Whether an edit gave a shipment's cargo categories that cost less. Without a price to tell by, any change may have. */
export async function hasCheaperCategories(
  ctx: UserContext,
  { before, after }: Record<"before" | "after", CargoPart[]>,
): Promise<boolean> {
  const was = new Map(before.map(({ item_id, category_id }) => [item_id, category_id]));
  const moved = after.find(({ item_id, category_id }) => was.has(item_id) && was.get(item_id) !== category_id);
  if (!moved) return false;
  const [customer, price] = await Promise.all([
    findCustomer(ctx, moved.customer_id),
    loadPricer(ctx, after, await billedLotsOf(ctx, [])),
  ]);
  const asBefore = after.map((part) =>
    was.has(part.item_id) ? { ...part, category_id: was.get(part.item_id) } : part,
  );
  const [then, now] = [price(customer, asBefore), price(customer, after)];
  return (
    now.standalone.length === 0 || subtotalOf(now.standalone, now.currency) < subtotalOf(then.standalone, then.currency)
  );
}
