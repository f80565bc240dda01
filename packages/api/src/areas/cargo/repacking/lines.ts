import type { Prisma, ShipmentItem } from "@tallyship/db/client";
import { groupBy } from "../../../lib/collections";
import { keyOf, type TenantContext } from "../../../platform/context";
import type { FloorPiece } from "../floor/choose-pieces";
import { areAlike } from "../shipments/alike-items.rules";
import { addShare, shareOfLine, takeShare } from "../shipments/line-shares";

export type LinePiece = Omit<FloorPiece, "current_shelf">;

type AsJson<Row> = {
  [Field in keyof Row]: Row[Field] extends Prisma.Decimal
    ? string
    : Prisma.Decimal extends Row[Field]
      ? string | null
      : Row[Field];
};

/** Some pieces on the floor as a line of their own, in the form in which a repacking stores it. */
export interface Line extends AsJson<Omit<ShipmentItem, "tenant_id">> {
  pieces: LinePiece[];
}

export const linesIn = (stored: unknown): Line[] => stored as Line[];
export const toStore = (lines: Line[]): Prisma.InputJsonValue => lines as unknown as Prisma.InputJsonValue;

export const piecesIn = (lines: Line[]): LinePiece[] => lines.flatMap((line) => line.pieces);

export function itemsOf(ctx: TenantContext, shipment_id: string): Promise<ShipmentItem[]> {
  return ctx.db.shipmentItem.findMany({ where: { shipment_id }, orderBy: { position: "asc" } });
}

/** The lines of these pieces, each with their share of its weight, volume and value. */
export function linesOf(ctx: TenantContext, items: ShipmentItem[], chosen: FloorPiece[]): Line[] {
  const piecesOf = groupBy(chosen, (piece) => piece.item_id);
  return items.flatMap((item): Line[] => {
    const pieces = piecesOf.get(item.id)?.map(({ current_shelf, ...piece }) => piece);
    if (!pieces) return [];
    const share = pieces.length < item.quantity && shareOfLine(ctx, item, pieces.length, "barcodes");
    return [JSON.parse(JSON.stringify({ ...item, ...share, tenant_id: undefined, pieces }))];
  });
}

/** Stores lines and their pieces. One that was part of a line joins it again, unless that has changed since. */
export async function addLines(ctx: TenantContext, items: ShipmentItem[], lines: Line[]): Promise<void> {
  const data: Prisma.PieceCreateManyInput[] = [];
  const places = new Set(items.map(({ position }) => position));
  let last = Math.max(...places, ...lines.map(({ position }) => position));
  for (const { pieces, ...line } of lines) {
    const rest = items.find(({ id }) => id === line.id);
    let item_id = line.id;
    if (rest && areAlike(rest, line)) await addShare(ctx, rest, line);
    else {
      const position = places.has(line.position) ? ++last : line.position;
      const id = rest ? undefined : line.id;
      item_id = (await ctx.db.shipmentItem.create({ data: { ...line, id, position } })).id;
    }
    data.push(...pieces.map(({ invoice_id, ...piece }) => ({ ...piece, item_id })));
  }
  await ctx.db.piece.createMany({ data });
}

export async function removeLines(ctx: TenantContext, lines: Line[]): Promise<void> {
  await ctx.db.piece.deleteMany({ where: { id: { in: piecesIn(lines).map(({ id }) => id) } } });
  for (const line of lines) {
    if (await ctx.db.piece.count({ where: { item_id: line.id }, take: 1 })) await takeShare(ctx, line.id, line);
    else await ctx.db.shipmentItem.delete({ where: keyOf(ctx, line.id) });
  }
}
