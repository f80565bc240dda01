import type { Shipment } from "@tallyship/db/client";
import { rowsOf } from "@tallyship/db/reads";
import { bareKey } from "../../../lib/bare-key";
import type { TenantContext } from "../../../platform/context";
import { trackingKey } from "./tracking-number.rules";

const shipments = rowsOf("shipments");

/** Ignores separators. */
export async function findByTrackingNumber(
  ctx: Pick<TenantContext, "read">,
  typed: string,
): Promise<Shipment | undefined> {
  return chooseByTrackingNumber(await ctx.read(shipments.where("bare_key", "=", bareKey(typed))), typed);
}

/** If two tracking numbers differ only in their separators, an exact match is needed. */
export function chooseByTrackingNumber<Row extends { tracking_key: string }>(
  alike: Row[],
  typed: string,
): Row | undefined {
  return alike.length === 1 ? alike[0] : alike.find(({ tracking_key }) => tracking_key === trackingKey(typed));
}

/** Digits alone are as likely to be a phone number or an amount. */
const COULD_BE_TRACKING_NUMBER = /^(?=.*[A-Z])[A-Z0-9]{6,40}$/;

/** Replaces a search for a tracking number with the number's stored form. Other searches are unchanged. */
export async function withStoredTrackingNumber<Search extends string | null | undefined>(
  ctx: Pick<TenantContext, "read">,
  search: Search,
): Promise<Search | string> {
  if (!search || !COULD_BE_TRACKING_NUMBER.test(bareKey(search))) return search;
  return (await findByTrackingNumber(ctx, search))?.tracking_number ?? search;
}
