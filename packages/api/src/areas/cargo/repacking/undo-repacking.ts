import type { Repacking } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { formatMinor } from "../../../lib/money";
import { assertVersion } from "../../../platform/access/guards";
import { keyOf, type TenantContext, type UserContext } from "../../../platform/context";
import { assertMeasured, type BillingChange, cancelInvoice, findCustomer, repackingFees } from "../../billing";
import { refusal } from "../errors";
import { chooseFromFloor, type FloorPiece } from "../floor/choose-pieces";
import { lockCargoAndAccount } from "../shipments/lock-cargo";
import { leastAdvanced } from "../shipments/status.rules";
import { totalsOf } from "./compare-measures";
import { exchangePieces, invoiceFor } from "./exchange";
import { mayTakeBackFee } from "./fee-access";
import { itemsOf, type LinePiece, linesIn, linesOf, piecesIn } from "./lines";
import { damageIn } from "./new-lines";
import { restoreHistory } from "./piece-history";
import type { Effects, UndoInput } from "./schemas";

async function findRepacking(ctx: TenantContext, id: string): Promise<Repacking> {
  const repacking = await ctx.db.repacking.findUnique({ where: keyOf(ctx, id) });
  if (!repacking) throw refusal("repacking_not_found");
  return repacking;
}

/** Nothing says which of the old pieces would have damage that was noted since, or whether all of theirs is withdrawn. */
function assertSameCondition(made: LinePiece[], now: FloorPiece[]): void {
  const wasDamaged = new Set(made.flatMap(({ id, condition }) => (condition === "damaged" ? id : [])));
  const damaged = now.filter(({ condition }) => condition === "damaged");
  const changed =
    damaged.length > 0 ? damaged.find(({ id }) => !wasDamaged.has(id)) : now.find(({ id }) => wasDamaged.has(id));
  if (changed) throw refusal.saying("repacking_changed", m.error_condition_changed({ barcode: changed.barcode }));
}

async function takeBackFee(ctx: UserContext, { id, shipment_id, author_id }: Repacking): Promise<BillingChange | null> {
  const fee = (await repackingFees(ctx, [shipment_id])).find(({ repacking_id }) => repacking_id === id);
  if (!fee) return null;
  if (!mayTakeBackFee(ctx, author_id, fee))
    throw refusal("fee_needs_manager", { invoice_number: fee.invoice_number ?? "" }).passableBy("manager");
  const { language: locale } = await findCustomer(ctx, fee.customer_id);
  await cancelInvoice(ctx, fee, { reason: m.repack_undone({}, { locale }), keep_as_credit: true });
  return { currency: fee.currency, amount: formatMinor(fee.amount_credited - fee.total, fee.currency) };
}

/** Brings back the old pieces with their barcodes, and takes back the fee and the change in price. */
export async function undoRepacking(ctx: UserContext, { id, version }: UndoInput): Promise<Effects> {
  const { shipment } = await lockCargoAndAccount(ctx, (await findRepacking(ctx, id)).shipment_id);
  const repacking = await findRepacking(ctx, id);
  if (repacking.undone_at) throw refusal("repacking_undone");
  assertVersion(shipment, version);

  const made = piecesIn(linesIn(repacking.new_lines));
  const standing = await ctx.db.piece.count({ where: { shipment_id: shipment.id, repacking_id: id } });
  if (standing < made.length) throw refusal("repacking_changed");
  const pieces = await chooseFromFloor(ctx, shipment, { barcodes: made.map(({ barcode }) => barcode) });
  assertSameCondition(made, pieces);

  // The new pieces may have been invoiced since, or their invoice cancelled.
  const invoice_id = await invoiceFor(ctx, shipment.id, pieces);
  const isRebilled = invoice_id !== made[0]?.invoice_id;
  const changes = { status: leastAdvanced(pieces), ...(isRebilled && { invoice_id }) };
  const damage = damageIn(pieces)?.damage;
  const reworded = damage !== damageIn(made)?.damage && { damage };
  const incoming = linesIn(repacking.old_lines).map((line) => ({
    ...line,
    pieces: line.pieces.map((piece) => ({ ...piece, ...changes, ...(piece.condition === "damaged" && reworded) })),
  }));
  const items = await itemsOf(ctx, shipment.id);
  const outgoing = linesOf(ctx, items, pieces);
  const billing_changes = await exchangePieces(ctx, shipment, {
    ...{ repacking_id: id, items, incoming, outgoing },
    event: { kind: "repacking_undone" },
  });
  await restoreHistory(ctx, id);
  if (isRebilled && invoice_id) await assertMeasured(ctx, shipment.id, piecesIn(incoming));
  await ctx.db.repacking.update({ where: keyOf(ctx, id), data: { undone_at: ctx.now } });
  return {
    version: shipment.version,
    before: totalsOf(outgoing),
    after: totalsOf(incoming),
    billing_changes,
    fee_change: await takeBackFee(ctx, repacking),
    warnings: [],
  };
}
