import { unique } from "../../../lib/collections";
import { big, formatMinor } from "../../../lib/money";
import { assertVersion } from "../../../platform/access/guards";
import type { TenantContext, UserContext } from "../../../platform/context";
import { idSequence } from "../../../platform/transactions/bulk";
import { billRepackingFee } from "../../billing";
import { refusal } from "../errors";
import { chooseFromFloor, type FloorPiece } from "../floor/choose-pieces";
import { lockCargoAndAccount } from "../shipments/lock-cargo";
import { measureWarnings, totalsOf } from "./compare-measures";
import { exchangePieces, invoiceFor } from "./exchange";
import { itemsOf, linesOf, toStore } from "./lines";
import { mixingWarnings, newLines } from "./new-lines";
import { historyOf } from "./piece-history";
import type { Effects, RepackInput } from "./schemas";

/** The new pieces are as old as the oldest that went into them. One from no drop-off is as old as its shipment. */
async function oldestDropOff(ctx: TenantContext, pieces: FloorPiece[]): Promise<string | null> {
  const ids = unique(pieces.map(({ drop_off_id }) => drop_off_id));
  const known = ids.filter((id) => id !== null);
  if (known.length < ids.length) return null;
  return (await ctx.db.dropOff.findFirstOrThrow({ where: { id: { in: known } }, orderBy: { occurred_at: "asc" } })).id;
}

function shelfFor(pieces: FloorPiece[], sent: RepackInput["shelf"]): string {
  const shelves = sent === undefined ? unique(pieces.map(({ current_shelf }) => current_shelf)) : [sent];
  return (shelves.length === 1 && shelves[0]) || "";
}

export async function repack(ctx: UserContext, input: RepackInput): Promise<Effects & { id: string }> {
  const { id: shipment_id, notes, fee } = input;
  const { shipment } = await lockCargoAndAccount(ctx, shipment_id);
  assertVersion(shipment, input.version);
  if (shipment.type === "cars") throw refusal("cars_not_repacked");
  const pieces = await chooseFromFloor(ctx, shipment, input);
  const items = await itemsOf(ctx, shipment_id);
  const outgoing = linesOf(ctx, items, pieces);

  const id = idSequence()();
  const { _max } = await ctx.db.piece.aggregate({ where: { shipment_id }, _max: { position: true } });
  const photos = await ctx.db.attachment.findMany({ where: { shipment_id }, select: { piece_id: true } });
  const incoming = newLines(outgoing, input.items, {
    currency: ctx.tenant.currency,
    last: { line: items.at(-1)?.position ?? 0, piece: _max.position ?? 0 },
    photographed: new Set(photos.map(({ piece_id }) => piece_id)),
    shared: {
      repacking_id: id,
      drop_off_id: await oldestDropOff(ctx, pieces),
      shelf: shelfFor(pieces, input.shelf),
      invoice_id: await invoiceFor(ctx, shipment_id, pieces),
    },
  });
  const lines = { old_lines: toStore(outgoing), new_lines: toStore(incoming) };
  const history = await historyOf(
    ctx,
    pieces.map((piece) => piece.id),
  );
  await ctx.db.repacking.createMany({
    data: { ...lines, history, id, shipment_id, notes, author_id: ctx.user.id, created_at: ctx.now },
  });

  const event = { kind: "repacked", notes } as const;
  const billing_changes = await exchangePieces(ctx, shipment, { repacking_id: id, items, outgoing, incoming, event });
  const currency = input.fee_currency ?? ctx.tenant.currency;
  const invoice =
    fee && big(fee).gt(0) && (await billRepackingFee(ctx, shipment, { repacking_id: id, amount: fee, currency }));
  const [before, after] = [totalsOf(outgoing), totalsOf(incoming)];
  return {
    id,
    before,
    after,
    version: shipment.version,
    billing_changes,
    fee_change: invoice ? { currency, amount: formatMinor(invoice.total, currency) } : null,
    warnings: [...measureWarnings(before, after), ...mixingWarnings(outgoing, incoming)],
  };
}
