import { many, reads, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import { groupBy } from "../../../lib/collections";
import { addMeasures, measureItem } from "../../../lib/freight/measures";
import type { TenantContext } from "../../../platform/context";
import { seeingAllCargo } from "../../../platform/tenancy/whole-company";
import type { Goods } from "../shipments/goods";
import { type LinePiece, linesIn } from "./lines";

type TracedPiece = Pick<LinePiece, "position" | "repacking_id" | "damage" | "damage_noted">;
type TracedLine = Omit<Goods["item"], "item_id" | "pieces"> & { id: string; pieces: TracedPiece[] };

const linePieces = reads
  .selectFrom("pieces")
  .select(["position", "repacking_id", "damage", "damage_noted"])
  .where("item_id", "=", sql.ref<string>("shipment_items.id"));

const currentLines = rowsOf("shipment_items").select(many(linePieces).as("pieces"));

/** The chosen pieces in the order in which they came. Parts of one line are joined, unless it was redescribed between. */
function goodsIn(lines: TracedLine[], isChosen: (piece: TracedPiece) => boolean): Goods[] {
  const pieces = lines
    .flatMap((line) => line.pieces.filter(isChosen).map((piece) => ({ ...piece, line })))
    .sort((a, b) => a.position - b.position);
  const byLine = groupBy(pieces, ({ line: { id, description, length_cm, width_cm, height_cm } }) =>
    JSON.stringify([id, description, length_cm, width_cm, height_cm]),
  );
  return [...byLine.values()].map((own) => {
    const [{ line }] = own;
    const damaged = own.flatMap(({ damage_noted: noted, damage }) => (noted ? { noted, damage } : []));
    const alike = groupBy(damaged, (each) => JSON.stringify(each));
    return {
      item: { ...line, item_id: line.id, pieces: own.length },
      damage: [...alike.values()].map((same) => ({ ...same[0], count: same.length })),
      ...addMeasures([...groupBy(own, (piece) => piece.line)].map(([part, { length }]) => measureItem(part, length))),
    };
  });
}

/** A shipment's cargo as it came, and the pieces that repacking has made of it. The caller must see the shipment. */
export async function receivedGoods(
  ctx: TenantContext,
  shipment_id: string,
): Promise<Record<"received" | "made", Goods[]>> {
  const [current, repackings] = await seeingAllCargo(ctx, () =>
    Promise.all([
      ctx.read(currentLines.where("shipment_id", "=", shipment_id)),
      ctx.read(reads.selectFrom("repackings").select(["id", "old_lines"]).where("shipment_id", "=", shipment_id)),
    ]),
  );
  const unvisited = new Map(repackings.map(({ id, old_lines }) => [id, linesIn(old_lines)]));
  // The loop also visits the lines that it adds, whose pieces may come from an earlier repacking.
  const lines: TracedLine[] = [...current];
  for (const { pieces } of lines) {
    for (const id of pieces.flatMap(({ repacking_id }) => repacking_id ?? [])) {
      lines.push(...(unvisited.get(id) ?? []));
      unvisited.delete(id);
    }
  }
  return {
    received: goodsIn(lines, ({ repacking_id }) => !repacking_id),
    made: goodsIn(current, ({ repacking_id }) => !!repacking_id),
  };
}
