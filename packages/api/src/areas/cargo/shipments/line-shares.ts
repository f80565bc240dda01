import type { ShipmentItem } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { big, decimalsOf, type Exact, sum } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import { keyOf, type TenantContext } from "../../../platform/context";

/** Some of a line's pieces, with their part of its totals. */
export interface Share<Amount = string> {
  quantity: number;
  weight_kg: Amount;
  volume_cbm: Amount | null;
  value: Amount | null;
}

/** For fewer than all of the line's pieces. A share that rounds to all or nothing is refused on `field`. */
export function shareOfLine(ctx: TenantContext, item: ShipmentItem, quantity: number, field: string): Share {
  const shareOf = (whole: Exact, decimals: number): string =>
    big(whole).times(quantity).div(item.quantity).toFixed(decimals);
  const weight_kg = shareOf(item.weight_kg, 3);
  const value = item.value && shareOf(item.value, decimalsOf(ctx.tenant.currency));
  const volume_cbm = item.volume_cbm && shareOf(item.volume_cbm, 4);
  const isAllOrNothing = (share: string, whole: Exact): boolean => big(share).eq(0) || big(share).eq(big(whole));
  if (isAllOrNothing(weight_kg, item.weight_kg)) throw invalidFields({ [field]: m.invalid_split_weightless() });
  if (volume_cbm && isAllOrNothing(volume_cbm, item.volume_cbm ?? 0))
    throw invalidFields({ [field]: m.invalid_split_volume() });
  return { quantity, weight_kg, volume_cbm, value };
}

export async function takeShare(ctx: TenantContext, itemId: string, share: Share): Promise<void> {
  const { quantity, weight_kg, volume_cbm, value } = share;
  await ctx.db.shipmentItem.update({
    where: keyOf(ctx, itemId),
    data: {
      quantity: { decrement: quantity },
      weight_kg: { decrement: weight_kg },
      volume_cbm: volume_cbm ? { decrement: volume_cbm } : undefined,
      value: value ? { decrement: value } : undefined,
    },
  });
}

export async function addShare(ctx: TenantContext, into: ShipmentItem, share: Share<Exact>): Promise<void> {
  const added = (field: "volume_cbm" | "value"): string | null =>
    (share[field] ?? into[field]) === null ? null : sum([share[field] ?? 0, into[field] ?? 0]).toFixed();
  await ctx.db.shipmentItem.update({
    where: keyOf(ctx, into.id),
    data: {
      quantity: { increment: share.quantity },
      weight_kg: { increment: big(share.weight_kg).toFixed() },
      volume_cbm: added("volume_cbm"),
      value: added("value"),
    },
  });
}
