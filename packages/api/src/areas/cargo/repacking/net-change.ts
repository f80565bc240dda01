import { many, type RowOf, reads } from "@tallyship/db/reads";
import { type Measures, measureItems } from "../../../lib/freight/measures";
import { big, type Exact } from "../../../lib/money";
import { SHIPMENT_ID } from "../shipments/view";
import { linesIn } from "./lines";

const standing = reads
  .selectFrom("repackings")
  .select(["old_lines", "new_lines"])
  .where("shipment_id", "=", SHIPMENT_ID)
  .where("undone_at", "is", null);

/** For a view of shipments. */
export const standingRepackings = many(standing);

/** A shipment's totals as they would be without these repackings. */
export function beforeRepacking(
  totals: { piece_count: number; weight_kg: Exact; volume_cbm: Exact },
  repackings: RowOf<typeof standing>[],
): Measures {
  const taken = measureItems(repackings.flatMap(({ old_lines }) => linesIn(old_lines)));
  const made = measureItems(repackings.flatMap(({ new_lines }) => linesIn(new_lines)));
  return {
    piece_count: totals.piece_count + taken.piece_count - made.piece_count,
    weight_kg: big(totals.weight_kg).plus(taken.weight_kg).minus(made.weight_kg),
    volume_cbm: big(totals.volume_cbm).plus(taken.volume_cbm).minus(made.volume_cbm),
  };
}
