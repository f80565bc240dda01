import { anyOf, reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { unique } from "../../../lib/collections";
import type { TenantContext } from "../../../platform/context";
import type { Warning } from "../../../platform/schemas/outputs";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { queryRows } from "../../../platform/transactions/query";
import { liensOn } from "../differences/holding";
import { anyFrom } from "../ledger/expressions";

export interface Released {
  shipment_id: string;
  tracking_number: string;
  /** Null for cargo that was set as delivered by hand. */
  signed_at: Date | null;
  /** The requested invoices that would have kept this cargo on hold. */
  invoice_ids: string[];
}

const deliveredRow = z.object({
  shipment_id: z.string(),
  tracking_number: z.string(),
  invoice_id: z.string(),
  signed_at: z.date().nullable(),
});

/** Delivered cargo that these invoices would have kept on hold while unpaid. */
export async function releasedCargo(ctx: TenantContext, invoiceIds: string[]): Promise<Released[]> {
  if (invoiceIds.length === 0) return [];
  return seeingAllBranches(ctx, async () => {
    const originals = reads
      .selectFrom("invoices")
      .select((eb) => eb.fn.coalesce("adjusts_invoice_id", "id").as("id"))
      .where("id", "=", anyOf(invoiceIds));
    const repacked = reads
      .selectFrom("invoices")
      .select((eb) => eb.ref("shipment_id").$notNull().as("shipment_id"))
      .where("id", "=", anyOf(invoiceIds))
      .where("repacking_id", "is not", null);
    const billed = await ctx.read(
      reads
        .selectFrom("invoice_shipments")
        .select("shipment_id")
        .where("invoice_id", "=", anyFrom(originals))
        .unionAll(repacked),
    );
    if (billed.length === 0) return [];
    const liens = await liensOn(ctx, unique(billed.map(({ shipment_id }) => shipment_id)));
    const left = await queryRows(ctx, deliveredRow)`
      SELECT p.shipment_id, s.tracking_number, b.invoice_id,
        CASE WHEN bool_and(r.signed_at IS NOT NULL) THEN max(r.signed_at) END AS signed_at
      FROM pieces p JOIN shipments s ON s.id = p.shipment_id JOIN billed_pieces b ON b.piece_id = p.id
        LEFT JOIN handed_pieces h ON h.piece_id = p.id LEFT JOIN delivery_receipts r ON r.id = h.receipt_id
      WHERE p.status = 'delivered' AND p.shipment_id = ANY(${unique(liens.parts.map((part) => part.shipment_id))}::uuid[])
      GROUP BY 1, 2, 3 ORDER BY 2`;
    return left
      .map((cargo) => ({
        ...cargo,
        invoice_ids: liens.billsFor(cargo).flatMap(({ id }) => (invoiceIds.includes(id) ? id : [])),
      }))
      .filter(({ invoice_ids }) => invoice_ids.length > 0);
  });
}

/**
 * Call after taking money off invoices. Those whose cargo was already delivered are flagged as dashboard tasks until
 * paid.
 */
export async function noteReleasedCargo(ctx: TenantContext, invoiceIds: string[]): Promise<Warning[]> {
  const owing = await ctx.db.invoice.findMany({
    where: { id: { in: invoiceIds }, amount_due: { gt: 0 } },
    select: { id: true },
  });
  const released = await releasedCargo(
    ctx,
    owing.map(({ id }) => id),
  );
  if (released.length === 0) return [];
  const id = { in: unique(released.flatMap(({ invoice_ids }) => invoice_ids)) };
  await ctx.db.invoice.updateMany({ where: { id }, data: { released_unpaid: true } });
  const codes = unique(released.map(({ tracking_number }) => tracking_number)).join(", ");
  return [{ code: "cargo_released", message: m.warning_cargo_released({ codes }) }];
}
