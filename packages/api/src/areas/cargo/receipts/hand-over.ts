import type { ReceiptItem, Shipment } from "@tallyship/db/client";
import { groupBy } from "../../../lib/collections";
import { assertCan, assertVersion } from "../../../platform/access/guards";
import type { UserContext } from "../../../platform/context";
import { nameEnds, portNamer } from "../../company";
import { refusal } from "../errors";
import { restoreShipments } from "../shipments/delete-shipment";
import { movePieces } from "../shipments/move-pieces";
import { setCondition } from "../shipments/piece-condition";
import { lockShipments } from "../shipments/queries";
import type { Stage } from "../shipments/status.rules";
import type { EventDetails } from "../shipments/timeline";
import { type Choice, choosePieces, lockStock } from "./choose-pieces";
import { isDamaged } from "./holds";
import type { CreateReceiptInput, ReceiptStatusInput, SignReceiptInput } from "./schemas";
import { readSignature } from "./signature";
import { RECEIPT_STATUS_LABELS } from "./status.rules";
import {
  claimPieces,
  createPendingReceipt,
  lockReceipt,
  markSigned,
  markVoid,
  type PendingReceipt,
  releaseColumns,
} from "./write-receipt";

export async function createReceipt(ctx: UserContext, { signature, ...input }: CreateReceiptInput): Promise<string> {
  const png = signature ? await readSignature(signature) : undefined;
  const { receipt, stock } = await createPendingReceipt(ctx, input);
  if (png)
    await handOver(ctx, receipt, await choosePieces(ctx, stock, receipt.items, Boolean(input.release_reason)), png);
  return receipt.id;
}

/** The hold is checked again here, since a payment may have been refunded, or the pieces collected, meanwhile. */
export async function signReceipt(
  ctx: UserContext,
  { id, signature, release_reason }: SignReceiptInput,
): Promise<void> {
  const png = await readSignature(signature);
  const receipt = await lockReceipt(ctx, id);
  const release = releaseColumns(ctx, release_reason);
  if (receipt.status !== "pending") throw refusal("receipt_closed", receipt);

  const stock = await lockStock(ctx, receipt.customer, receipt.items);
  const choices = await choosePieces(ctx, stock, receipt.items, Boolean(release_reason ?? receipt.release_reason));
  await handOver(ctx, receipt, choices, png, release);
}

async function handOver(
  ctx: UserContext,
  { id, receipt_number }: PendingReceipt,
  choices: Choice<ReceiptItem>[],
  png: Uint8Array<ArrayBuffer>,
  release: ReturnType<typeof releaseColumns> = {},
): Promise<void> {
  await followConditions(ctx, choices);
  await claimPieces(ctx, id, choices);
  const shipments = choices.map(({ shipment }) => shipment);
  await moveHandedPieces(ctx, id, shipments, "delivered", { kind: "handed_over", notes: receipt_number });
  await markSigned(ctx, id, choices, png, release);
}

/** At signing, the conditions on the receipt and those recorded on the pieces must agree. */
async function followConditions(ctx: UserContext, choices: Choice<ReceiptItem>[]): Promise<void> {
  for (const { item, pieces, shipment } of choices) {
    const damaged = pieces.find(isDamaged);
    if (item.condition === "good" && damaged) throw refusal("piece_damaged", damaged);
    const ids = pieces.flatMap((piece) => (isDamaged(piece) ? [] : piece.id));
    if (item.condition !== "damaged" || ids.length === 0) continue;
    const location = (await nameEnds(ctx, shipment)).destination.name;
    const found = await ctx.db.piece.findMany({ where: { id: { in: ids } } });
    await setCondition(ctx, shipment.id, found, { condition: "damaged", damage: item.notes }, { location });
  }
}

/** Only voiding is done by hand. It returns the pieces to `arrived`. */
export async function changeReceiptStatus(
  ctx: UserContext,
  { id, version, status, reason }: ReceiptStatusInput,
): Promise<void> {
  const receipt = await lockReceipt(ctx, id);
  if (status === "void") assertCan(ctx, "receipts:void");
  assertVersion(receipt, version);
  const current = receipt.status;
  if (status === current) return;
  if (status !== "void") {
    if (current === "pending") throw refusal("signature_required");
    throw refusal("invalid_transition", {
      from: RECEIPT_STATUS_LABELS[current](),
      to: RECEIPT_STATUS_LABELS[status](),
    });
  }
  if (receipt.signed_at) {
    const ids = receipt.items.map((item) => item.shipment_id);
    const shipments = await lockShipments(ctx, ids);
    await restoreShipments(ctx, ids);
    await moveHandedPieces(ctx, id, shipments, "arrived", {
      kind: "correction",
      notes: receipt.receipt_number,
      reason,
    });
  }
  await markVoid(ctx, id, reason);
}

/** An event's place is public, so it is the destination port and never the address on the receipt. */
async function moveHandedPieces(
  ctx: UserContext,
  receipt_id: string,
  shipments: Shipment[],
  status: Stage,
  event: Omit<EventDetails, "location">,
): Promise<void> {
  const named = await portNamer(ctx, shipments);
  for (const [location, own] of groupBy(shipments, (shipment) => named(shipment).destination.name)) {
    const pieces = { shipment_id: { in: own.map(({ id }) => id) }, handed: { receipt_id } };
    await movePieces(ctx, pieces, { status }, { ...event, location });
  }
}
