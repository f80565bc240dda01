import type { DeliveryReceipt, ReceiptItem } from "@tallyship/db/client";
import { anyOf, countOf, many, one, type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import { toDateColumn } from "../../../lib/calendar";
import { groupBy, unique } from "../../../lib/collections";
import { searchText } from "../../../lib/search-text";
import { assertCan, NEXT_VERSION } from "../../../platform/access/guards";
import { keyOf, type TenantContext, type UserContext } from "../../../platform/context";
import { idArray } from "../../../platform/transactions/bulk";
import { nextDocumentNumber } from "../../../platform/transactions/document-numbers";
import { lockThen } from "../../../platform/transactions/locks";
import { execute } from "../../../platform/transactions/query";
import { nameEnds } from "../../company";
import { refusal } from "../errors";
import { type Choice, choosePieces, lockStock, type Stock } from "./choose-pieces";
import { damageOf, isDamaged, type WaitingPiece } from "./holds";
import { readReceiptAs } from "./queries";
import type { CreateReceiptInput, ReceiptItemInput } from "./schemas";

/** What signing a receipt needs of it. */
export type PendingReceipt = Pick<DeliveryReceipt, "id" | "receipt_number"> & { items: ReceiptItem[] };

const customerTerms = reads.selectFrom("customers").select(["id", "credit_terms_days"]);

const receiptRows = rowsOf("delivery_receipts", "party", "search_text").select([
  one(customerTerms.where("id", "=", sql.ref<string>("delivery_receipts.customer_id")))
    .$notNull()
    .as("customer"),
  many(
    rowsOf("receipt_items").where("receipt_id", "=", sql.ref<string>("delivery_receipts.id")).orderBy("position"),
  ).as("items"),
]);

export async function lockReceipt(ctx: TenantContext, id: string): Promise<RowOf<typeof receiptRows>> {
  const { customer_id } = await readReceiptAs(ctx, id, reads.selectFrom("delivery_receipts").select("customer_id"));
  return lockThen(ctx, "customers", [customer_id], () => readReceiptAs(ctx, id, receiptRows));
}

export function releaseColumns(
  ctx: UserContext,
  release_reason: string | null | undefined,
): Partial<Pick<DeliveryReceipt, "release_reason" | "released_by_id">> {
  if (!release_reason) return {};
  assertCan(ctx, "cargo:release");
  return { release_reason, released_by_id: ctx.user.id };
}

const describe = (pieces: WaitingPiece[]): string => unique(pieces.map((piece) => piece.description)).join(", ");

/** A piece recorded as damaged goes on a line marked damaged, whatever condition was sent. */
function byCondition(choice: Choice<ReceiptItemInput>): Choice<ReceiptItemInput>[] {
  if (!choice.handed) return [choice];
  const { item } = choice;
  const parts = groupBy(choice.pieces, (piece) => item.condition === "damaged" || isDamaged(piece));
  return [...parts].map(([damaged, pieces]) => ({
    ...choice,
    pieces,
    item: {
      ...item,
      condition: damaged ? "damaged" : "good",
      notes: item.notes ?? damageOf(pieces),
      barcodes: item.barcodes && pieces.map(({ barcode }) => barcode),
    },
  }));
}

/** Prepares a receipt for signing. It is checked as if signed now, but reserves nothing. */
export async function createPendingReceipt(
  ctx: UserContext,
  input: Omit<CreateReceiptInput, "signature">,
): Promise<{ receipt: PendingReceipt; stock: Stock }> {
  const { items, release_reason, ...fields } = input;
  const [customer] = await lockThen(ctx, "customers", [input.customer_id], () =>
    ctx.read(customerTerms.where("id", "=", input.customer_id)),
  );
  if (!customer) throw refusal("customer_not_found").on("customer_id");
  const release = releaseColumns(ctx, release_reason);
  const stock = await lockStock(ctx, customer, items);
  const choices = await choosePieces(ctx, stock, items, Boolean(release_reason));

  const first = choices[0]?.shipment;
  const receipt_number = await nextDocumentNumber(ctx, "DR");
  const { id } = await ctx.db.deliveryReceipt.create({
    data: {
      ...fields,
      ...release,
      receipt_number,
      status: "pending",
      timezone: ctx.timezone,
      delivery_location: input.delivery_location ?? (first && (await nameEnds(ctx, first)).destination.name),
      clerk_id: ctx.user.id,
      search_text: searchText(
        receipt_number,
        input.recipient_name,
        ...unique(choices.map(({ shipment }) => shipment.tracking_number)),
      ),
      created_at: ctx.now,
    },
    select: { id: true },
  });
  const lines = await ctx.db.receiptItem.createManyAndReturn({
    data: choices.flatMap(byCondition).map(({ item, pieces, shipment }, position) => ({
      ...item,
      tracking_number: shipment.tracking_number,
      receipt_id: id,
      position,
      quantity: pieces.length,
      condition: item.condition ?? "good",
      description: describe(pieces),
      barcodes: item.barcodes ?? [],
    })),
  });
  return { receipt: { id, receipt_number, items: lines.sort((a, b) => a.position - b.position) }, stock };
}

export async function claimPieces(
  ctx: TenantContext,
  receipt_id: string,
  choices: Choice<ReceiptItem>[],
): Promise<void> {
  const pieces = choices.filter(({ handed }) => handed).flatMap((choice) => choice.pieces);
  await execute(ctx)`
    INSERT INTO handed_pieces (receipt_id, piece_id)
    SELECT ${receipt_id}::uuid, unnest(${idArray(pieces.map(({ id }) => id))})`;
}

/** Call after the pieces have moved. A signed receipt never changes. */
export async function markSigned(
  ctx: UserContext,
  id: string,
  choices: Choice<ReceiptItem>[],
  png: Uint8Array<ArrayBuffer>,
  release: ReturnType<typeof releaseColumns>,
): Promise<void> {
  const remaining = await ctx.read(
    reads
      .selectFrom("pieces")
      .select(["shipment_id", countOf().as("count")])
      .where("shipment_id", "=", anyOf(unique(choices.map(({ shipment }) => shipment.id))))
      .where("status", "not in", ["delivered", "written_off"])
      .groupBy("shipment_id"),
  );
  for (const { item, pieces } of choices) {
    await ctx.db.receiptItem.updateMany({
      where: { id: item.id },
      data: {
        description: describe(pieces),
        barcodes: pieces.map(({ barcode }) => barcode),
        remaining_quantity: remaining.find((group) => group.shipment_id === item.shipment_id)?.count ?? 0,
      },
    });
  }
  await ctx.db.receiptSignature.createMany({ data: { receipt_id: id, png } });
  await ctx.db.deliveryReceipt.updateMany({
    where: { id },
    data: {
      ...release,
      status: remaining.length === 0 ? "completed" : "partial",
      clerk_id: ctx.user.id,
      signed_at: ctx.now,
      timezone: ctx.timezone,
      delivery_date: toDateColumn(ctx.today),
      ...NEXT_VERSION,
    },
  });
  await ctx.publish({ type: "receipt.signed", receipt_id: id });
}

export async function markVoid(ctx: TenantContext, id: string, void_reason: string | null | undefined): Promise<void> {
  await ctx.db.handedPiece.deleteMany({ where: { receipt_id: id } });
  await ctx.db.deliveryReceipt.update({
    where: keyOf(ctx, id),
    data: { status: "void", voided_at: ctx.now, void_reason, ...NEXT_VERSION },
  });
  await ctx.publish({ type: "receipt.voided", receipt_id: id });
}
