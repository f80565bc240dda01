import type { z } from "zod";
import type { TenantContext, UserContext } from "../../../platform/context";
import type { Deleted } from "../../../platform/schemas/outputs";
import { lockRows } from "../../../platform/transactions/locks";
import { refusal } from "../errors";
import { assertOwnerExists, findAttachment, type Owner, whyNotDeletable } from "./queries";
import { MAX_ATTACHMENTS, type updateAttachmentInput } from "./schemas";

async function lockOwner(ctx: TenantContext, owner: Owner): Promise<void> {
  if ("shipment_id" in owner) return lockRows(ctx, "shipments", [owner.shipment_id]);
  if ("container_id" in owner) return lockRows(ctx, "containers", [owner.container_id]);
  // Unclaimed cargo is guarded by the lock on intake, which its caller holds.
  if ("unclaimed_id" in owner) return;
  const receipt = await ctx.db.deliveryReceipt.findFirst({
    where: { id: owner.receipt_id },
    select: { customer_id: true },
  });
  if (receipt) await lockRows(ctx, "customers", [receipt.customer_id]);
}

/** `shared` applies only to a shipment. A receipt's photos are always shared, and a container's files never. */
export async function attachFile(
  ctx: UserContext,
  owner: Owner,
  file_id: string,
  shared = false,
  device: { id?: string; created_at?: Date } = {},
): Promise<string> {
  await lockOwner(ctx, owner);
  await assertOwnerExists(ctx, owner);
  if ((await ctx.db.attachment.count({ where: owner })) >= MAX_ATTACHMENTS)
    throw refusal("too_many_attachments", { max: MAX_ATTACHMENTS });
  const { id } = await ctx.db.attachment.create({
    data: {
      ...owner,
      file_id,
      shared: "shipment_id" in owner ? shared : "receipt_id" in owner,
      author_id: ctx.user.id,
      id: device.id,
      created_at: device.created_at ?? ctx.now,
    },
  });
  return id;
}

/** Attaches the same files to another record too, keeping their authors. */
export async function copyPhotos(
  ctx: TenantContext,
  where: Owner | { id: string },
  owner: Owner,
  shared: boolean,
): Promise<void> {
  const photos = await ctx.db.attachment.findMany({
    where,
    select: { file_id: true, author_id: true, created_at: true },
  });
  await ctx.db.attachment.createMany({ data: photos.map((photo) => ({ ...photo, ...owner, shared })) });
}

/** The photos of a drop-off and of its pieces follow it to the shipment `to`. */
export async function movePhotos(
  ctx: TenantContext,
  { shipment_id, drop_off_id, piece_ids }: { shipment_id: string; drop_off_id: string; piece_ids: string[] },
  to: string,
): Promise<void> {
  await ctx.db.attachment.updateMany({
    where: { shipment_id, OR: [{ drop_off_id }, { piece_id: { in: piece_ids } }] },
    data: { shipment_id: to },
  });
}

/** A customer sees a piece's photos for as long as it is recorded as damaged. */
export async function sharePhotosOf(
  ctx: TenantContext,
  piece: { id: string; shipment_id: string },
  shared: boolean,
): Promise<void> {
  await ctx.db.attachment.updateMany({
    where: { shipment_id: piece.shipment_id, piece_id: piece.id },
    data: { shared },
  });
}

export async function updateAttachment(
  ctx: TenantContext,
  { id, shared }: z.output<typeof updateAttachmentInput>,
): Promise<void> {
  const attachment = await findAttachment(ctx, id);
  if (shared === undefined || shared === attachment.shared) return;
  if (!attachment.shipment_id) throw refusal("sharing_fixed").on("shared");
  await ctx.db.attachment.updateMany({ where: { id }, data: { shared } });
}

/** The next sweep removes the file. */
export async function deleteAttachment(ctx: UserContext, id: string): Promise<Deleted> {
  const { receipt_id } = await findAttachment(ctx, id);
  // The receipt may be being signed at this moment.
  if (receipt_id) await lockOwner(ctx, { receipt_id });
  const reason = whyNotDeletable(ctx, await findAttachment(ctx, id));
  if (reason) throw refusal(reason);
  await ctx.db.attachment.deleteMany({ where: { id } });
  return { id, archived: false };
}
