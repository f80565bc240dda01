import { many, type RowOf, reads } from "@tallyship/db/reads";
import { type RawBuilder, sql } from "kysely";
import { type MeasuredItem, type Measures, measureItems } from "../../../lib/freight/measures";

const withoutPieces = (lines: "old_lines" | "new_lines"): RawBuilder<MeasuredItem[]> =>
  sql`(SELECT jsonb_agg(line - 'pieces') FROM jsonb_array_elements(${sql.ref(lines)}) line)`;

const standing = reads
  .selectFrom("repackings")
  .select([withoutPieces("old_lines").as("taken"), withoutPieces("new_lines").as("made")])
  .where("shipment_id", "=", sql.ref<string>("shipments.id"))
  .where("undone_at", "is", null)
  .orderBy("id");

/** For a view of shipments. */
export const standingRepackings = many(standing);

/** What these repackings took off their shipment's totals. A figure that they raised is negative. */
export function repackedAway(repackings: RowOf<typeof standing>[]): Measures | null {
  if (repackings.length === 0) return null;
  const taken = measureItems(repackings.flatMap((each) => each.taken));
  const made = measureItems(repackings.flatMap((each) => each.made));
  return {
    piece_count: taken.piece_count - made.piece_count,
    weight_kg: taken.weight_kg.minus(made.weight_kg),
    volume_cbm: taken.volume_cbm.minus(made.volume_cbm),
  };
}
