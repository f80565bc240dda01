import { allOf, type Condition, given } from "@tallyship/db/reads";
import { sql } from "kysely";
import type { TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { parentHasText, wordPatterns } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { refusal } from "../errors";
import type { ListPickupsInput, PickupView } from "./schemas";
import { OPEN_PICKUP_STATUSES } from "./status.rules";
import { pickupView, presentPickups } from "./view";

export async function getPickup(ctx: TenantContext, id: string): Promise<PickupView> {
  const [pickup] = await presentPickups(ctx, await ctx.read(pickupView.where("id", "=", id)));
  if (!pickup) throw refusal("pickup_not_found");
  return pickup;
}

function hasWord(pattern: string): Condition {
  const inShipment = parentHasText("shipments", "pickup_requests.shipment_id", pattern);
  return sql`${inShipment} OR ${parentHasText("customers", "pickup_requests.customer_id", pattern)}`;
}

export async function listPickups(
  ctx: TenantContext,
  input: ListPickupsInput,
): Promise<Page & { pickups: PickupView[] }> {
  const { status, side, customer_id, shipment_id, open } = input;
  const pickups = pickupView.where((eb) =>
    allOf([
      eb.and(given({ status, side, customer_id, shipment_id })),
      open != null && eb("status", open ? "in" : "not in", OPEN_PICKUP_STATUSES),
      ...wordPatterns(input.search).map(hasWord),
    ]),
  );
  const { rows, page } = await readPage(ctx, input, pickups, { tally: "pickup_requests" });
  return { ...page, pickups: await presentPickups(ctx, rows) };
}
