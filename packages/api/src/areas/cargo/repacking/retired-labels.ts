import { reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import type { TenantContext } from "../../../platform/context";
import { refusal } from "../errors";

const MOST_NAMED = 5;

const retiredLabels = reads
  .selectFrom("retired_labels as label")
  .innerJoin("repackings", "repackings.id", "label.repacking_id")
  .innerJoin("shipments", "shipments.id", "label.shipment_id")
  .select(["old_lines", "new_lines", "undone_at", "tracking_number"]);

/** Refuses a label that repacking has replaced, and says by which. */
export async function assertNotRetired(ctx: TenantContext, barcode: string): Promise<void> {
  const [retired] = await ctx.read(retiredLabels.where("label.barcode", "=", barcode));
  if (!retired) return;
  const { undone_at, tracking_number } = retired;
  const lines = (undone_at ? retired.old_lines : retired.new_lines) as { pieces: { barcode: string }[] }[];
  const heirs = lines.flatMap((line) => line.pieces.map((piece) => piece.barcode));
  const barcodes = [...heirs.slice(0, MOST_NAMED), ...(heirs.length > MOST_NAMED ? ["…"] : [])].join(", ");
  const words = { barcode, tracking_number, barcodes };
  throw undone_at ? refusal.saying("piece_repacked", m.error_label_undone(words)) : refusal("piece_repacked", words);
}
