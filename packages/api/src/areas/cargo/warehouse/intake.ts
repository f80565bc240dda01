import { createHash } from "node:crypto";
import type { DropOff, UnclaimedCargo } from "@tallyship/db/client";
import { anyOf, reads } from "@tallyship/db/reads";
import { sql } from "kysely";
import { measureItems } from "../../../lib/freight/measures";
import { big } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { canonicalJson } from "../../../platform/transactions/idempotency";
import { mergedInto } from "../../customers";
import { refusal } from "../errors";
import type { CreateUnclaimedInput, ReceivedItemInput, ReceiveInput } from "./input.schemas";

// What drop-offs and unclaimed cargo share.

type Intake = ReceiveInput | CreateUnclaimedInput;

/** An intake's photos, once narrowed to one owner. */
export const intakePhotos = reads
  .selectFrom("attachments")
  .select(["id", sql<string>`(SELECT name FROM files WHERE files.id = attachments.file_id)`.as("name")])
  .orderBy("created_at");

/**
 * A hash of the request without its id and time. Empty fields are ignored, so that a request from before a release that
 * adds a field still matches.
 */
export function requestHash({ id: _, occurred_at: __, ...contents }: Intake): string {
  const given = JSON.parse(JSON.stringify(contents, (_key, value) => value ?? undefined));
  return createHash("sha256").update(canonicalJson(given)).digest("hex");
}

/** A request names the survivor of a merge, but may have been recorded first under any customer merged into them. */
async function hashesOf(ctx: TenantContext, sent: Intake): Promise<string[]> {
  const survivor = "customer_id" in sent && sent.customer_id;
  const earlier = survivor ? await seeingAllBranches(ctx, () => mergedInto(ctx, survivor)) : [];
  return [sent, ...earlier.map((customer_id) => ({ ...sent, customer_id }))].map(requestHash);
}

/** A repeated id is a replay only if the contents are the same. A row without a hash is compared by its totals. */
export async function assertReplay(ctx: TenantContext, stored: DropOff | UnclaimedCargo, sent: Intake): Promise<void> {
  const { piece_count, weight_kg, volume_cbm } = measureItems(sent.items);
  const isSame = stored.request_hash
    ? (await hashesOf(ctx, sent)).includes(stored.request_hash)
    : piece_count === stored.piece_count &&
      weight_kg.eq(big(stored.weight_kg)) &&
      volume_cbm.eq(big(stored.volume_cbm));
  if (!isSame) throw refusal("id_reused").on("id");
}

/** A phone's clock may be wrong, so a time in the future counts as now and is not refused. */
export function deviceTime({ now }: TenantContext, sent: Date | null | undefined): Date {
  return sent && sent < now ? sent : now;
}

/**
 * Serialises a company's intakes with an advisory lock: devices choose ids and barcodes, and an unused one has no row
 * to lock. Take it before any row lock.
 */
export async function lockIntake(ctx: TenantContext): Promise<void> {
  await ctx.read(
    reads.selectNoFrom(sql`pg_advisory_xact_lock(hashtextextended(${`intake:${ctx.tenant.id}`}, 0))`.as("lock")),
  );
}

/** The barcodes of the booking `bookingId` may be reused for its own cargo. */
export async function assertBarcodesFree(
  ctx: TenantContext,
  items: ReceivedItemInput[],
  bookingId?: string,
): Promise<void> {
  const sent = items.flatMap((item) => item.barcodes ?? []);
  if (sent.length === 0) return;
  const taken = await seeingAllBranches(ctx, async () => {
    const openLots = reads.selectFrom("unclaimed_cargo").select("barcodes").where("status", "=", "open");
    const [pieces, retired, lots] = await Promise.all([
      ctx.read(reads.selectFrom("pieces").select(["barcode", "shipment_id"]).where("barcode", "=", anyOf(sent))),
      ctx.read(reads.selectFrom("retired_labels").select("barcode").where("barcode", "=", anyOf(sent))),
      ctx.read(openLots.where(sql<boolean>`barcodes && ${sent}::text[]`)),
    ]);
    const others = [...pieces.filter((piece) => piece.shipment_id !== bookingId), ...retired];
    return new Set([...others.map(({ barcode }) => barcode), ...lots.flatMap(({ barcodes }) => barcodes)]);
  });
  for (const [line, { barcodes }] of items.entries()) {
    for (const [index, barcode] of (barcodes ?? []).entries()) {
      if (taken.has(barcode)) throw refusal("barcode_exists").on(`items.${line}.barcodes.${index}`);
      taken.add(barcode);
    }
  }
}
