import type { TenantContext } from "../../../platform/context";

export interface Label {
  piece: { id: string; barcode: string };
  barcode: string;
}

/** Links new pieces to their drop-off, if any, and gives them the barcodes on their labels. */
export async function labelPieces(ctx: TenantContext, dropOffId: string | null, labels: Label[]): Promise<void> {
  const ids = labels.map(({ piece }) => piece.id);
  const held = new Set(labels.map(({ piece }) => piece.barcode));
  // A booking's pieces may swap barcodes, which would break the unique index midway.
  if (labels.some(({ piece, barcode }) => barcode !== piece.barcode && held.has(barcode)))
    await ctx.db.$executeRaw`UPDATE pieces SET barcode = id::text WHERE id = ANY(${ids}::uuid[])`;
  await ctx.db.$executeRaw`
    UPDATE pieces p SET barcode = label.barcode, drop_off_id = ${dropOffId}::uuid
    FROM unnest(${ids}::uuid[], ${labels.map(({ barcode }) => barcode)}::text[]) AS label (id, barcode)
    WHERE p.id = label.id`;
}

/** Records a scan that does not change the piece's status. */
export async function noteScanned(
  ctx: TenantContext,
  id: string,
  data: { scanned_in_at: Date } | { stripped_at: Date },
): Promise<void> {
  await ctx.db.piece.updateMany({ where: { id }, data });
}
