import type { Message } from "@tallyship/db/client";
import {
  allOf,
  anyOf,
  type Condition,
  countEach,
  countOf,
  given,
  one,
  only,
  type RowOf,
  reads,
  rowsOf,
  type Tables,
} from "@tallyship/db/reads";
import { expressionBuilder } from "kysely";
import type { z } from "zod";
import type { TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { foundBySearch } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { withdrawn } from "../channels/opt-outs";
import { refusal } from "../errors";
import { visibleLink, withEndedLinks } from "./message-links";
import { sendableChannels } from "./queue-messages";
import { refusedSenderIn, SENDER_REFUSED } from "./refused-sender.rules";
import type { ListMessagesInput, MessageView, outboxSummaryOut, RetryFailedInput } from "./schemas";
import { type MessageStatus, UNSENT } from "./status.rules";

const eb = expressionBuilder<Tables, "messages">();

export const messageRows = rowsOf("messages");
const messageView = messageRows.select((message) =>
  one(message.selectFrom("customers").select(["id", "name"]).whereRef("customers.id", "=", "messages.customer_id")).as(
    "customer",
  ),
);

const IS_UNSENT = eb("status", "in", UNSENT);
const AWAITS_RETRY = allOf([eb("status", "=", "queued"), eb("next_attempt_at", "is not", null)]);

export const isRetryable = (ended: string[]): Condition =>
  allOf([eb.or([eb("status", "=", "failed"), AWAITS_RETRY]), isNotAmong(ended)]);

const isNotAmong = (ids: string[]): Condition => eb.not(eb("id", "=", anyOf(ids)));

const unsentLinks = messageRows.where(IS_UNSENT).where("purpose", "=", "direct").where("sealed_link", "is not", null);

/**
 * Computed on reading and not stored, since a link also ends when it expires or its shipment or customer is removed.
 */
export async function endedLinks(ctx: TenantContext): Promise<string[]> {
  return withEndedLinks(ctx, await ctx.read(unsentLinks));
}

function inStatus(status: MessageStatus, ended: string[]): Condition {
  const has = eb("status", "=", status);
  return status === "cancelled" && ended.length > 0
    ? eb.or([has, eb("id", "=", anyOf(ended))])
    : allOf([has, isNotAmong(ended)]);
}

/** A sent message shows the link that it was sent with. */
function present<Row extends Message>(ctx: TenantContext, message: Row, ended: string[]): Row {
  if (ended.includes(message.id)) return { ...message, ...withdrawn("link_ended") };
  const hasLeft = message.status === "sent" || message.status === "opened";
  return hasLeft ? message : { ...message, ...visibleLink(ctx, message) };
}

export async function matching(ctx: TenantContext, filters: Omit<RetryFailedInput, "ids">): Promise<Condition> {
  const { status, channel, customer_id, invoice_id, search } = filters;
  return allOf([
    eb.and(given({ status, channel, customer_id, invoice_id })),
    await foundBySearch(ctx, "messages", search),
  ]);
}

export async function getMessage(ctx: TenantContext, id: string): Promise<RowOf<typeof messageView>> {
  const [message] = await ctx.read(messageView.where("id", "=", id));
  if (!message) throw refusal("not_found");
  return present(ctx, message, await withEndedLinks(ctx, [message]));
}

export async function listMessages(
  ctx: TenantContext,
  input: ListMessagesInput,
): Promise<Page & { messages: MessageView[] }> {
  const { status, retryable } = input;
  const [ended, filters] = await Promise.all([endedLinks(ctx), matching(ctx, { ...input, status: undefined })]);
  const messages = messageView.where(
    allOf([filters, status && inStatus(status, ended), retryable && isRetryable(ended)]),
  );
  const { rows, page } = await readPage(ctx, input, messages, { tally: "messages" });
  return { ...page, messages: rows.map((row) => present(ctx, row, ended)) };
}

const latestRefusal = reads
  .selectFrom("messages")
  .select("failure")
  .where(AWAITS_RETRY)
  .where("failure", "^@", SENDER_REFUSED)
  .orderBy("created_at", "desc")
  .limit(1);

const unsentCounts = reads
  .selectFrom("messages")
  .select(countEach("status", UNSENT))
  .select(countOf(eb.and({ status: "waiting", channel: "whatsapp" })).as("whatsapp_waiting"))
  .where(IS_UNSENT);

export async function summarise(ctx: TenantContext): Promise<z.input<typeof outboxSummaryOut>> {
  const [ended, [refused], can_send] = await Promise.all([
    endedLinks(ctx),
    ctx.read(latestRefusal),
    sendableChannels(ctx),
  ]);
  const { whatsapp_waiting, ...by_status } = only(await ctx.read(unsentCounts.where(isNotAmong(ended))));
  return {
    has_mail_server: ctx.hasMailServer,
    has_public_url: ctx.publicUrl !== undefined,
    refused_sender: refusedSenderIn(refused?.failure) ?? null,
    can_send,
    whatsapp_waiting,
    by_status,
  };
}
