import type { Piece } from "@tallyship/db/client";
import { groupBy, unique } from "../../../../lib/collections";
import type { TenantContext } from "../../../../platform/context";
import type { Details } from "../kinds.rules";
import { aboutCargo } from "./cargo-facts";
import { type Check, excerpt, idsIn, trueIf, type Verdict } from "./check";

export async function damagedPieces(ctx: TenantContext, shipmentIds: string[]): Promise<(id: string) => Piece[]> {
  const where = { shipment_id: { in: shipmentIds }, condition: "damaged" } as const;
  const of = groupBy(
    await ctx.db.piece.findMany({ where, orderBy: { position: "asc" } }),
    (piece) => piece.shipment_id,
  );
  return (id) => of.get(id) ?? [];
}

export function damageDetails(pieces: Piece[]): Pick<Details, "pieces" | "piece_ids" | "note"> {
  return {
    pieces: pieces.length,
    piece_ids: pieces.map(({ id }) => id),
    note: excerpt(unique(pieces.flatMap(({ damage }) => damage ?? [])).join("; ")),
  };
}

/** A damage notification lists all of a shipment's damage, so a later one replaces an unsent one. */
export const damaged: Check = aboutCargo(async (ctx, claims) => {
  const piecesOf = await damagedPieces(ctx, idsIn(claims));
  return {
    verdict({ id }, { details: { piece_ids = [] } }): Verdict {
      const now = piecesOf(id);
      if (now.length === 0) return { kind: "not_damaged" };
      // Repacking gives the same damage to other pieces, which is no news.
      const stillDamaged = new Set(now.flatMap((piece) => [piece.id, ...piece.former_ids]));
      if (piece_ids.some((told) => !stillDamaged.has(told)))
        return { kind: "damaged", details: damageDetails(now), replaces: true };
      return trueIf(now.every((piece) => piece.repacking_id || piece_ids.includes(piece.id)));
    },
    refresh: ([{ id }]) => damageDetails(piecesOf(id)),
  };
});

export const notDamaged: Check = aboutCargo(async (ctx, claims) => {
  const piecesOf = await damagedPieces(ctx, idsIn(claims));
  return { verdict: ({ id }) => trueIf(piecesOf(id).length === 0) };
});
