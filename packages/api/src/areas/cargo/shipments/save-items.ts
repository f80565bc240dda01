import { randomUUID } from "node:crypto";
import type { BilledPiece, Piece, Prisma, ShipmentItem } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { decimalsOf, typedAmount } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import { keyOf, type TenantContext } from "../../../platform/context";
import { idSequence } from "../../../platform/transactions/bulk";
import { execute } from "../../../platform/transactions/query";
import { refusal } from "../errors";
import type { ItemInput } from "./input.schemas";
import { changedSize, sizeColumns } from "./item-size.rules";
import { isLost, type Stage } from "./status.rules";
import { newBarcode } from "./tracking-number.rules";

type StoredItem = ShipmentItem & { pieces: (Piece & { billed: BilledPiece | null })[] };

/**
 * Replaces the shipment's items with `items`, with one piece for each unit. Items sent with an id keep their barcodes.
 * New pieces start at `stage`; without a stage, the shipment has sailed and takes no more. Returns the removed
 * barcodes.
 */
export async function saveItems(
  ctx: TenantContext,
  shipment_id: string,
  items: ItemInput[],
  stage: Stage | undefined,
): Promise<string[]> {
  const stored = await ctx.db.shipmentItem.findMany({
    where: { shipment_id },
    include: { pieces: { orderBy: { position: "desc" }, include: { billed: true } } },
  });
  return replaceItems(ctx, shipment_id, stored, items, stage);
}

/** For a shipment that has no items yet. */
export async function addItems(
  ctx: TenantContext,
  shipment_id: string,
  items: ItemInput[],
  stage: Stage,
): Promise<void> {
  const fresh = items.map((item) => ({ ...item, id: undefined }));
  await replaceItems(ctx, shipment_id, [], fresh, stage);
}

async function replaceItems(
  ctx: TenantContext,
  shipment_id: string,
  stored: StoredItem[],
  items: ItemInput[],
  stage: Stage | undefined,
): Promise<string[]> {
  const unclaimed = new Map(stored.map((item) => [item.id, item]));
  let lastPosition = Math.max(0, ...stored.map((item) => item.pieces[0]?.position ?? 0));

  const newItems: Prisma.ShipmentItemCreateManyInput[] = [];
  const newPieces: NewPiece[] = [];
  const nextId = idSequence();
  const spare: Piece[] = [];

  for (const [position, { id: sentId, ...fields }] of items.entries()) {
    if (fields.value) typedAmount(fields.value, ctx.tenant.currency, `items.${position}.value`);
    const kept = sentId ? unclaimed.get(sentId) : undefined;
    if (sentId && !stored.some(({ id }) => id === sentId)) throw refusal("item_not_found").on(`items.${position}.id`);
    if (sentId && !kept) throw invalidFields({ [`items.${position}.id`]: m.invalid_item_unknown() });

    const id = kept?.id ?? randomUUID();
    if (kept) {
      unclaimed.delete(id);
      spare.push(...sparePieces(kept, fields.quantity));
      await ctx.db.shipmentItem.update({
        where: keyOf(ctx, id),
        data: { ...fields, ...changedSize(kept, fields), position },
      });
    } else {
      newItems.push({ ...fields, ...sizeColumns(fields), id, shipment_id, position });
    }
    for (let count = kept?.pieces.length ?? 0; count < fields.quantity; count++) {
      if (!stage) throw refusal("pieces_after_sailing");
      newPieces.push({ id: nextId(), item_id: id, position: ++lastPosition, barcode: newBarcode(), status: stage });
    }
  }
  for (const dropped of unclaimed.values()) spare.push(...sparePieces(dropped, 0));

  if (spare.length > 0) {
    await ctx.db.piece.deleteMany({ where: { id: { in: spare.map(({ id }) => id) } } });
    await ctx.db.shipmentItem.deleteMany({ where: { id: { in: [...unclaimed.keys()] } } });
  }
  await ctx.db.shipmentItem.createMany({ data: newItems });
  await insertPieces(ctx, shipment_id, newPieces);
  return spare.sort((a, b) => a.position - b.position).map(({ barcode }) => barcode);
}

type NewPiece = Pick<Piece, "id" | "item_id" | "position" | "barcode" | "status">;

/** One prepared statement for any number of pieces, where `createMany` would write another for each number. */
async function insertPieces(ctx: TenantContext, shipment_id: string, pieces: NewPiece[]): Promise<void> {
  if (pieces.length === 0) return;
  await execute(ctx)`
    INSERT INTO pieces (shipment_id, id, item_id, position, barcode, status)
    SELECT ${shipment_id}::uuid, id, item_id, position, barcode, status
    FROM jsonb_populate_recordset(NULL::pieces, ${JSON.stringify(pieces)}::jsonb)`;
}

/** The pieces to remove so that `quantity` remain: the newest of those that nothing depends on. */
function sparePieces(item: StoredItem, quantity: number): Piece[] {
  const surplus = Math.max(0, item.pieces.length - quantity);
  const free = item.pieces.filter(
    (piece) => piece.container_id === null && piece.status !== "delivered" && !isLost(piece) && !piece.billed,
  );
  if (free.length < surplus) throw refusal("pieces_committed", item);
  return free.slice(0, surplus);
}

/** For a change of the base currency. */
export async function convertDeclaredValues(ctx: TenantContext, currency: string, rate: string): Promise<void> {
  await ctx.db.$executeRaw`
    UPDATE shipment_items SET value = round(value * ${rate}::numeric, ${decimalsOf(currency)}::int) WHERE value > 0`;
}
