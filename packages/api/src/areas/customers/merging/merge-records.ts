import { Prisma } from "@tallyship/db/client";
import { z } from "zod";
import type { TenantContext } from "../../../platform/context";
import { queryRow, queryRows } from "../../../platform/transactions/query";

/** The tables whose rows move in a merge. Credit notes, allocations, pickups and guest links follow these. */
const TABLES = [
  "customer_rates",
  "shipments",
  "invoices",
  "payments",
  "delivery_receipts",
  "quotes",
  "parcels",
  "tickets",
  "messages",
  "notifications",
] as const;

const recordIdsRow = z.record(z.enum(TABLES), z.array(z.string()));
export type RecordIds = z.output<typeof recordIdsRow>;

/** The record of a merge lists only the tables that there were when it was made. */
export function storedRecords(stored: Partial<RecordIds>): RecordIds {
  return recordIdsRow.parse(Object.fromEntries(TABLES.map((table) => [table, stored[table] ?? []])));
}

export function recordsOf(ctx: TenantContext, customerId: string): Promise<RecordIds> {
  const lists = TABLES.map(
    (table) =>
      Prisma.sql`ARRAY(SELECT id::text FROM ${Prisma.raw(table)} WHERE customer_id = ${customerId}::uuid) AS ${Prisma.raw(table)}`,
  );
  return queryRow(ctx, recordIdsRow)`SELECT ${Prisma.join(lists)}`;
}

const documentRow = z.object({ number: z.string().nullable() });

/** The number of a document that ties these customers' records together, or null for a draft that does. */
export async function documentJoining(
  ctx: TenantContext,
  customerIds: string[],
): Promise<z.output<typeof documentRow> | undefined> {
  const [found] = await queryRows(ctx, documentRow)`
    SELECT min(p.receipt_number) AS number
    FROM allocations a JOIN invoices i ON i.id = a.invoice_id JOIN payments p ON p.id = a.payment_id
    WHERE a.customer_id = ANY(${customerIds}::uuid[]) AND i.customer_id <> a.customer_id
    GROUP BY a.payment_id, a.invoice_id HAVING sum(a.amount) <> 0
    UNION ALL
    SELECT i.invoice_number FROM invoices i JOIN billed_pieces b ON b.invoice_id = i.id
      JOIN pieces p ON p.id = b.piece_id JOIN shipments s ON s.id = p.shipment_id
    WHERE i.customer_id = ANY(${customerIds}::uuid[]) AND s.customer_id <> i.customer_id
    UNION ALL
    SELECT r.receipt_number FROM delivery_receipts r JOIN receipt_items i ON i.receipt_id = r.id
      JOIN shipments s ON s.id = i.shipment_id
    WHERE r.customer_id = ANY(${customerIds}::uuid[]) AND r.status <> 'void' AND s.customer_id <> r.customer_id
    LIMIT 1`;
  return found;
}

/** Both customers are locked and marked as merged. Only records that still belong to `from` are moved. */
export interface RecordMove {
  ids: RecordIds;
  from: string;
  to: string;
  /** The party that moved payments and delivery receipts keep showing. Undefined when a merge is undone. */
  party?: object;
}

/** Prisma's arguments for moving some of a table's rows. */
export function moving<Where extends object>(
  { from, to }: RecordMove,
  where: Where,
): { where: Where & { customer_id: string }; data: { customer_id: string } } {
  return { where: { customer_id: from, ...where }, data: { customer_id: to } };
}
