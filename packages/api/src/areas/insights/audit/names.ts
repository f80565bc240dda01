import { z } from "zod";
import type { TenantContext } from "../../../platform/context";
import { queryRows } from "../../../platform/transactions/query";
import { withoutCredentials } from "./given-values.rules";
import { RECORD_KINDS, type RecordKind } from "./schemas";

const namedRow = z.object({ id: z.string(), kind: z.enum(RECORD_KINDS), name: z.string().nullable() });
export type Named = z.output<typeof namedRow>;

export function shownName(kind: RecordKind, name: string | null): string | null {
  return name && kind === "webhook" ? withoutCredentials(name) : name;
}

/** The kind and current name of each id. Deleted records are left out. */
export async function findNames(ctx: TenantContext, ids: string[]): Promise<Map<string, Named>> {
  const rows = await queryRows(ctx, namedRow)`
    SELECT * FROM (
      SELECT id, CASE WHEN is_api_key THEN 'api_key' ELSE 'user' END AS kind, name FROM users
      UNION ALL SELECT id, 'shipment', tracking_number FROM shipments
      UNION ALL SELECT id, 'container', container_number FROM containers
      UNION ALL SELECT id, 'customer', name FROM customers
      UNION ALL SELECT id, 'invoice', invoice_number FROM invoices
      UNION ALL SELECT id, 'payment', receipt_number FROM payments
      UNION ALL SELECT id, 'receipt', receipt_number FROM delivery_receipts
      UNION ALL SELECT id, 'ticket', ticket_number FROM tickets
      UNION ALL SELECT id, 'vessel', name FROM vessels
      UNION ALL SELECT id, 'route', origin_port || '–' || destination_port FROM routes
      UNION ALL SELECT t.id, 'tariff', origin_port || '–' || destination_port
        FROM tariffs t JOIN routes r ON r.id = t.route_id
      UNION ALL SELECT id, 'cargo_category', name FROM cargo_categories
      UNION ALL SELECT id, 'exchange_rate', base_currency || '/' || currency FROM exchange_rates
      UNION ALL SELECT id, 'branch', name FROM branches
      UNION ALL SELECT id, 'webhook', url FROM webhooks
      UNION ALL SELECT id, 'import', file_name FROM imports
      UNION ALL SELECT id, 'unclaimed', reference FROM unclaimed_cargo
      UNION ALL SELECT id, 'company', name FROM tenants
    ) named WHERE id = ANY(${[...new Set(ids)]}::uuid[])`;
  return new Map(rows.map((row) => [row.id, { ...row, name: shownName(row.kind, row.name) }]));
}
