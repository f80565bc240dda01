import { Prisma } from "@tallyship/db/client";
import { anyOf, reads } from "@tallyship/db/reads";
import { sql } from "kysely";
import { z } from "zod";
import { SHIPMENT_TYPES } from "../../../lib/freight/shipment-types";
import type { TenantContext } from "../../../platform/context";
import { queryRows } from "../../../platform/transactions/query";
import type { BilledCargo } from "../invoices/billing-order";
import type { Carriage } from "./find-tariff";
import type { Cargo } from "./pricing";
import { appliedTerms } from "./terms.schemas";

/** The pieces of one item that are in the same container and on the same invoice. */
export interface CargoPart extends Cargo, Carriage {
  item_id: string;
  shipment_id: string;
  container_id: string | null;
  customer_id: string;
  tracking_number: string;
  received_at: Date;
  invoice_id: string | null;
}

export type BilledPart = CargoPart & BilledCargo;

const decimal = z.instanceof(Prisma.Decimal);

const partRow = z.object({
  item_id: z.string(),
  container_id: z.string().nullable(),
  invoice_id: z.string().nullable(),
  pieces: z.int(),
  shipment_id: z.string(),
  description: z.string(),
  quantity: z.int(),
  weight_kg: decimal,
  value: decimal.nullable(),
  length_cm: decimal.nullable(),
  width_cm: decimal.nullable(),
  height_cm: decimal.nullable(),
  volume_cbm: decimal.nullable(),
  category_id: z.string().nullable(),
  category_name: z.string().nullable(),
  customer_id: z.string(),
  tracking_number: z.string(),
  type: z.enum(SHIPMENT_TYPES),
  insured: z.boolean(),
  origin_port: z.string(),
  destination_port: z.string(),
  received_at: z.date(),
  route_id: z.string().nullable(),
});

const billedPartRow = partRow.extend({
  invoice_id: z.string(),
  turn: z.int(),
  terms: appliedTerms.nullable().transform((terms) => terms ?? undefined),
  priced: z.boolean(),
  invoiced_at: z.date(),
});

/** `pieces` is a condition on `p` (pieces) and `b` (billed_pieces). */
function selectParts(pieces: Prisma.Sql, customerIds?: string[]): Prisma.Sql {
  return Prisma.sql`
    SELECT part.*, i.shipment_id, i.description, i.quantity, i.weight_kg, i.value, i.length_cm, i.width_cm, i.height_cm,
      i.volume_cbm, s.customer_id, s.tracking_number, s.type, s.insured, s.origin_port, s.destination_port,
      s.created_at AS received_at, i.category_id,
      (SELECT name FROM cargo_categories WHERE id = i.category_id) AS category_name,
      (SELECT route_id FROM containers WHERE id = part.container_id), billing.*
    FROM (
      SELECT p.item_id, p.container_id, b.invoice_id, count(*)::int AS pieces
      FROM pieces p LEFT JOIN billed_pieces b ON b.piece_id = p.id
      WHERE ${pieces}
      GROUP BY 1, 2, 3
    ) part
    JOIN shipment_items i ON i.id = part.item_id
    JOIN shipments s ON s.id = i.shipment_id
    LEFT JOIN LATERAL (
      SELECT link.turn, link.terms, invoice.priced, invoice.created_at AS invoiced_at
      FROM invoice_shipments link JOIN invoices invoice ON invoice.id = link.invoice_id
      WHERE link.invoice_id = part.invoice_id AND link.shipment_id = s.id LIMIT 1) billing ON true
    WHERE ${customerIds ? Prisma.sql`s.customer_id = ANY(${customerIds}::uuid[])` : Prisma.sql`true`}
    ORDER BY s.type DESC, s.created_at, s.id, i.position, part.container_id, part.invoice_id`;
}

function readParts(ctx: TenantContext, pieces: Prisma.Sql, customerIds?: string[]): Promise<CargoPart[]> {
  return queryRows(ctx, partRow)`${selectParts(pieces, customerIds)}`;
}

export function partsOfShipments(ctx: TenantContext, shipmentIds: string[]): Promise<CargoPart[]> {
  return readParts(ctx, Prisma.sql`p.shipment_id = ANY(${shipmentIds}::uuid[])`);
}

const UNBILLED = Prisma.sql`b.invoice_id IS NULL AND p.status NOT IN ('cancelled', 'written_off')`;

export function unbilledInContainer(
  ctx: TenantContext,
  containerId: string,
  customerIds?: string[],
): Promise<CargoPart[]> {
  return readParts(ctx, Prisma.sql`p.container_id = ${containerId}::uuid AND ${UNBILLED}`, customerIds);
}

export function unbilledOfShipment(ctx: TenantContext, shipmentId: string): Promise<CargoPart[]> {
  return readParts(ctx, Prisma.sql`p.shipment_id = ${shipmentId}::uuid AND ${UNBILLED}`);
}

/** All the cargo on the invoices that bill any of these shipments. */
export function billedAlongWith(ctx: TenantContext, shipmentIds: string[]): Promise<Omit<BilledPart, "lot">[]> {
  const invoices = Prisma.sql`SELECT invoice_id FROM invoice_shipments WHERE shipment_id = ANY(${shipmentIds}::uuid[])`;
  const pieces = Prisma.sql`b.invoice_id = ANY(ARRAY(${invoices}))`;
  return queryRows(ctx, billedPartRow)`${selectParts(pieces)}`;
}

export async function shipmentIdsIn(
  ctx: TenantContext,
  container_id: string,
  customerIds?: string[],
): Promise<string[]> {
  const aboard = reads.selectFrom("pieces").select("shipment_id").distinct().where("container_id", "=", container_id);
  const owner = sql<string>`(SELECT customer_id FROM shipments WHERE shipments.id = pieces.shipment_id)`;
  const rows = await ctx.read(customerIds ? aboard.where(owner, "=", anyOf(customerIds)) : aboard);
  return rows.map(({ shipment_id }) => shipment_id);
}
