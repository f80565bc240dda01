import type { Message } from "@tallyship/db/client";
import { anyOf } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { clickToChatUrl } from "../../../lib/links";
import { keyOf, type TenantContext } from "../../../platform/context";
import { lockRows } from "../../../platform/transactions/locks";
import { assertMayGiveLogins } from "../../company";
import { CALLED_OFF, hasOptedOut, readOptOuts } from "../channels/opt-outs";
import { plainText } from "../channels/text";
import { refusal } from "../errors";
import { hasLostLink, needsAddress, visibleLink } from "./message-links";
import { endedLinks, getMessage, isRetryable, matching, messageRows } from "./queries";
import { requestDeliveries, requestDelivery, sendableChannels, textContentOf } from "./queue-messages";
import type { RetryFailedInput } from "./schemas";
import { UNSENT, WITHDRAWALS } from "./status.rules";

const REQUEUED = { status: "queued", next_attempt_at: null } as const;
const RETRIED_AT_ONCE = 1000;

async function lockMessage(ctx: TenantContext, id: string, statuses = UNSENT): Promise<Message> {
  await lockRows(ctx, "messages", [id]);
  const message = await getMessage(ctx, id);
  if (WITHDRAWALS.some((reason) => reason === message.failure)) throw refusal("message_withdrawn");
  if (!statuses.includes(message.status)) throw refusal("message_closed");
  if (message.claimed_until !== null && message.claimed_until > new Date())
    throw refusal.saying("message_closed", m.outbox_being_sent());
  return message;
}

async function assertMayLeave(ctx: TenantContext, message: Message): Promise<void> {
  if (message.purpose === "notification" && (await hasOptedOut(ctx, message))) throw refusal("recipient_opted_out");
  if (hasLostLink(ctx, message)) throw refusal("link_unreadable");
  if (needsAddress(ctx, message)) throw refusal("no_public_url");
}

export async function retryMessage(ctx: TenantContext, id: string): Promise<void> {
  const message = await lockMessage(ctx, id);
  const channel = message.channel;
  if (!(await sendableChannels(ctx))[channel]) throw refusal(channel === "email" ? "no_mail_server" : "no_provider");
  await assertMayLeave(ctx, message);
  await requestDelivery(ctx, await ctx.db.message.update({ where: keyOf(ctx, id), data: REQUEUED }));
}

/** Queues the matching messages that failed or wait for another attempt, except those that `retryMessage` would refuse. */
export async function retryFailed(
  ctx: TenantContext,
  { ids, ...filters }: RetryFailedInput,
): Promise<{ retried: number; skipped: number }> {
  const canSend = await sendableChannels(ctx);
  const retryable = messageRows.where(await matching(ctx, filters)).where(isRetryable(await endedLinks(ctx)));
  // The rows are locked, so that none is sent or cancelled between this read and its update.
  const chosen = (ids ? retryable.where("id", "=", anyOf(ids)) : retryable)
    .orderBy("id")
    .limit(RETRIED_AT_ONCE)
    .forNoKeyUpdate();
  const counts = { retried: 0, skipped: 0 };
  for (let after: string | undefined; ; ) {
    const failed: Message[] = await ctx.read(after ? chosen.where("id", ">", after) : chosen);
    if (failed.length === 0) return counts;
    const isOptedOut = await readOptOuts(ctx, failed);
    const mayLeave = (message: Message): boolean =>
      canSend[message.channel] &&
      !(message.purpose === "notification" && isOptedOut(message)) &&
      !hasLostLink(ctx, message) &&
      !needsAddress(ctx, message);
    const queued = await ctx.db.message.updateManyAndReturn({
      where: { id: { in: failed.filter(mayLeave).map(({ id }) => id) } },
      data: REQUEUED,
    });
    await requestDeliveries(ctx, queued);
    counts.retried += queued.length;
    counts.skipped += failed.length - queued.length;
    after = failed.at(-1)?.id;
  }
}

export async function cancelMessage(ctx: TenantContext, id: string): Promise<void> {
  await lockMessage(ctx, id);
  await ctx.db.message.update({ where: keyOf(ctx, id), data: CALLED_OFF });
}

/**
 * The click-to-chat URL of a WhatsApp message. With a secret link it is returned only once, since the link is then
 * erased.
 */
export async function openChat(ctx: TenantContext, secretKey: string, id: string): Promise<string> {
  const message = await lockMessage(ctx, id, [...UNSENT, "opened"]);
  if (message.channel !== "whatsapp") throw refusal("not_whatsapp");
  await assertMayLeave(ctx, message);
  // Another request may have added a sign-in link to the message meanwhile.
  if (message.purpose === "notification" && message.sealed_link) assertMayGiveLogins(ctx);
  await ctx.db.message.update({
    where: keyOf(ctx, id),
    data: { ...visibleLink(ctx, message), status: "opened", next_attempt_at: null, failure: null, sealed_link: null },
  });
  return clickToChatUrl(message.recipient, plainText(textContentOf(ctx, secretKey, message)));
}
