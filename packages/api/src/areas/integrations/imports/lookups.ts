import { Prisma } from "@tallyship/db/client";
import { reads } from "@tallyship/db/reads";
import type { TenantContext } from "../../../platform/context";
import { jsonPages } from "../../../platform/transactions/bulk";
import { listCategoryChoices } from "../../billing";
import { LOADABLE_STATUSES, TRACKING_KEYS } from "../../cargo";
import { toPort } from "../../company";
import type { CompanySnapshot, JsonPages, LayoutMemory } from "./import-checker";
import { pageOf } from "./json-pages";
import type { ImportKind } from "./schemas";

// What the company already has, read once for a whole file.

async function unparsed(ctx: TenantContext, selects: Prisma.Sql[]): Promise<JsonPages> {
  const pages: JsonPages = [];
  for (const select of selects) for await (const page of jsonPages(ctx, select)) pages.push(pageOf(page));
  return pages;
}

const CUSTOMERS = Prisma.sql`SELECT id, code, name, phone, email, company, location, address, confirmed, merged_into_id,
  archived_at IS NOT NULL AS archived FROM customers`;

/**
 * Each record's label, and the fields that match a similar row to it. Cancelled records are left out, so can be
 * imported again.
 */
const LABELS: Record<ImportKind, Prisma.Sql[]> = {
  customers: [Prisma.sql`SELECT id, code || ' (' || name || ')' AS label FROM customers`],
  shipments: [
    Prisma.sql`SELECT id, tracking_number AS label, version, customer_id, origin_port, destination_port,
      marks, consignee_name, consignee_phone,
      CASE WHEN status IN (${Prisma.join(LOADABLE_STATUSES)}) AND archived_at IS NULL THEN (
        SELECT json_agg(jsonb_strip_nulls(to_jsonb(i) - '{tenant_id,id,shipment_id}'::text[]) ORDER BY i.position)
        FROM shipment_items i WHERE shipment_id = shipments.id) END AS items
      FROM shipments WHERE status <> 'cancelled'`,
  ],
  opening_balances: [
    Prisma.sql`SELECT id, invoice_number AS label, version, customer_id, currency, total::text AS amount,
      version = 1 AS untouched FROM invoices WHERE kind = 'opening_balance' AND cancelled_at IS NULL`,
    Prisma.sql`SELECT id, receipt_number AS label, version, customer_id, currency, (-amount)::text AS amount,
      version = 1 AS untouched FROM payments WHERE method = 'opening_balance'`,
  ],
};

export function recordsOf({ id }: { id: string }): Prisma.Sql {
  return Prisma.sql`SELECT record_id AS id, fingerprints FROM imported_records WHERE import_id = ${id}::uuid`;
}

const savedImports = reads
  .selectFrom("imports")
  .select(["id", "created", "corrected", "memory"])
  .where("status", "=", "committed")
  .orderBy("committed_at");

export async function snapshotOf(ctx: TenantContext, kind: ImportKind): Promise<CompanySnapshot> {
  const hasCargo = kind === "shipments";
  const [saved, routes, ports, categories] = await Promise.all([
    ctx.read(savedImports.where("kind", "=", kind)),
    ctx.read(reads.selectFrom("routes").select(["origin_port", "destination_port"])),
    hasCargo ? ctx.read(reads.selectFrom("ports").select(["code", "name"])) : [],
    hasCargo ? listCategoryChoices(ctx) : [],
  ]);
  const imports = saved.filter(({ created, corrected }) => created + corrected > 0);
  return {
    today: ctx.today,
    currency: ctx.tenant.currency,
    country: ctx.tenant.country,
    addedPorts: ports.map(toPort),
    routePorts: routes.flatMap((route) => Object.values(route)),
    categories,
    memories: saved.flatMap(({ memory }) => (memory as LayoutMemory | null) ?? []),
    pages: {
      customers: await unparsed(ctx, [CUSTOMERS]),
      trackingKeys: await unparsed(ctx, hasCargo ? [TRACKING_KEYS] : []),
      labels: await unparsed(ctx, imports.length > 0 ? LABELS[kind] : []),
      importedRecords: await unparsed(ctx, imports.map(recordsOf)),
    },
  };
}

/** Changes whenever one of the company's imports is saved or undone. */
export async function importHistoryMark(ctx: TenantContext): Promise<string> {
  const { _count, _sum } = await ctx.db.import.aggregate({
    where: { status: { not: "preview" } },
    _count: true,
    _sum: { version: true },
  });
  return `${_count} ${_sum.version}`;
}
