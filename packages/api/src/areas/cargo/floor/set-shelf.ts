import type { TenantContext } from "../../../platform/context";
import { lockShipments } from "../shipments/queries";
import { chooseFromFloor } from "./choose-pieces";
import type { SetShelfInput } from "./schemas";

/** The drop-off keeps the shelf that it was received onto. */
export async function setShelf(ctx: TenantContext, { id, shelf, ...choice }: SetShelfInput): Promise<void> {
  const [shipment] = await lockShipments(ctx, [id]);
  const pieces = await chooseFromFloor(ctx, shipment, choice);
  await ctx.db.piece.updateMany({
    where: { id: { in: pieces.map((piece) => piece.id) } },
    data: { shelf: shelf ?? "" },
  });
}
