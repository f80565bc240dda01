import { z } from "zod";
import { indexById, unique } from "../../../lib/collections";
import { findTenantById } from "../../../platform/as-owner/tenants";
import type { Services, TenantContext } from "../../../platform/context";
import type { Subscriber } from "../../../platform/jobs/jobs";
import { queryRows } from "../../../platform/transactions/query";
import { inTenant } from "../../../platform/transactions/transaction";
import { deliveryRow } from "./deliveries";
import { kindOf, type WebhookEvent } from "./events.rules";
import { readRecords } from "./records";
import { isWebhookEvent, type Subject, subjectsOf } from "./subjects";

/** Keeps each transaction short, however many records an event is about. */
const RECORDS_AT_ONCE = 100;

const typeRow = z.object({ type: z.string() });

/** Turns an event into a delivery for each record and webhook. `sender.ts` sends them. */
export const webhookEvents: Subscriber<Services> = {
  name: "webhook-events",
  wants: isWebhookEvent,
  async neededAmong(transaction, wanted) {
    const types = unique(wanted.map(({ event }) => event.type));
    const subscribed = await queryRows(transaction, typeRow)`
      SELECT type FROM unnest((SELECT ${types}::text[])) type WHERE has_webhook_for(type)`;
    return wanted.filter(({ event }) => subscribed.some(({ type }) => type === event.type));
  },
  async handle(services, { id, tenant_id, at, event }) {
    if (!isWebhookEvent(event)) return;
    const tenant = await findTenantById(services.database, tenant_id);
    const subjects = subjectsOf(event);
    for (let start = 0; start < subjects.length; start += RECORDS_AT_ONCE) {
      const some = subjects.slice(start, start + RECORDS_AT_ONCE);
      await inTenant(services, tenant, {}, (ctx) => queueDeliveries(ctx, { id, type: event.type, at }, some));
    }
  },
};

/** Idempotent: a second call for the same event adds no deliveries. */
export async function queueDeliveries(
  ctx: TenantContext,
  { id, type, at }: { id: string; type: WebhookEvent; at: string },
  subjects: Subject[],
): Promise<void> {
  const webhooks = await ctx.db.webhook.findMany({
    where: { active: true, events: { has: type }, created_at: { lte: at } },
  });
  if (webhooks.length === 0) return;
  const subjectWith = indexById(subjects);
  const records = await readRecords(
    ctx,
    kindOf(type),
    subjects.map((subject) => subject.id),
  );
  const data = records.flatMap((record) => {
    const { status, previous_status } = subjectWith(record.data.id);
    const notice = { type, timestamp: at, status, previous_status, ...record };
    return webhooks.map((webhook) => deliveryRow(webhook.id, id, notice));
  });
  await ctx.db.webhookDelivery.createMany({ data, skipDuplicates: true });
}
