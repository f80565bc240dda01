import type { ShipmentItem } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { unique } from "../../../lib/collections";
import { isClosed } from "../../../lib/freight/shipment-types";
import { invalidFields } from "../../../lib/refusals";
import { assertVersion, NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type TenantContext } from "../../../platform/context";
import { refusal } from "../errors";
import { areAlike } from "./alike-items.rules";
import { type JoinItemInput, MAX_ITEMS, type SplitItemInput } from "./input.schemas";
import { addShare, shareOfLine, takeShare } from "./line-shares";
import { lockShipments } from "./queries";

// Splitting and joining only move pieces between lines. Barcodes, containers, invoices and the shipment's totals are
// unchanged.

async function lockItems(
  ctx: TenantContext,
  { id, version }: Pick<SplitItemInput, "id" | "version">,
): Promise<ShipmentItem[]> {
  const [shipment] = await lockShipments(ctx, [id]);
  assertVersion(shipment, version);
  if (isClosed(shipment.status) || shipment.archived_at) throw refusal("shipment_closed", shipment);
  await ctx.db.shipment.update({ where: keyOf(ctx, id), data: NEXT_VERSION });
  return ctx.db.shipmentItem.findMany({ where: { shipment_id: id }, orderBy: { position: "asc" } });
}

function itemAmong(items: ShipmentItem[], id: string, field: string): ShipmentItem {
  const item = items.find((each) => each.id === id);
  if (!item) throw refusal("item_not_found").on(field);
  return item;
}

async function chosenPieces(ctx: TenantContext, item: ShipmentItem, input: SplitItemInput): Promise<string[]> {
  const pieces = await ctx.db.piece.findMany({ where: { item_id: item.id }, orderBy: { position: "desc" } });
  const barcodes = unique(input.barcodes ?? []);
  const count = barcodes.length || input.quantity;
  const field = input.barcodes ? "barcodes" : "quantity";
  if (!count) throw invalidFields({ quantity: m.invalid_required() });
  if (input.quantity && input.quantity !== count) throw invalidFields({ barcodes: m.invalid_barcode_count() });
  if (count >= pieces.length) throw invalidFields({ [field]: m.invalid_split_all({ count: pieces.length }) });
  const idOf = new Map(pieces.map(({ id, barcode }) => [barcode, id]));
  const stray = barcodes.find((barcode) => !idOf.has(barcode));
  if (stray) throw invalidFields({ barcodes: m.invalid_barcode_not_in_line({ barcode: stray }) });
  return barcodes.length > 0
    ? barcodes.flatMap((barcode) => idOf.get(barcode) ?? [])
    : pieces.slice(0, count).map(({ id }) => id);
}

/** Gives some pieces a line of their own, last in the list, with their share of the weight, volume and value. */
export async function splitItem(ctx: TenantContext, input: SplitItemInput): Promise<void> {
  const items = await lockItems(ctx, input);
  const item = itemAmong(items, input.item_id, "item_id");
  if (items.length >= MAX_ITEMS) throw invalidFields({ quantity: m.invalid_too_many({ max: MAX_ITEMS }) });
  const ids = await chosenPieces(ctx, item, input);
  const share = shareOfLine(ctx, item, ids.length, "quantity");
  const position = (items.at(-1)?.position ?? 0) + 1;
  const { id: item_id } = await ctx.db.shipmentItem.create({
    data: { ...item, ...share, id: undefined, position },
  });
  await ctx.db.piece.updateMany({ where: { id: { in: ids } }, data: { item_id } });
  await takeShare(ctx, item.id, share);
}

/** Undoes a split. */
export async function joinItem(ctx: TenantContext, input: JoinItemInput): Promise<void> {
  const items = await lockItems(ctx, input);
  const [item, into] = [
    itemAmong(items, input.item_id, "item_id"),
    itemAmong(items, input.into_item_id, "into_item_id"),
  ];
  if (item === into || !areAlike(item, into)) throw invalidFields({ into_item_id: m.invalid_lines_differ() });
  await ctx.db.piece.updateMany({ where: { item_id: item.id }, data: { item_id: into.id } });
  await ctx.db.shipmentItem.delete({ where: keyOf(ctx, item.id) });
  await addShare(ctx, into, item);
}
