import { countOf, many, one, type RowOf, reads, rowsOf, type Tables } from "@tallyship/db/reads";
import { type ExpressionBuilder, sql } from "kysely";
import { formatPrice } from "../../../lib/money";
import type { TenantContext } from "../../../platform/context";
import { markOf } from "../marks/rules";
import type { CustomerView } from "./schemas";

const shipmentsOf = (eb: ExpressionBuilder<Tables, "customers">) =>
  eb
    .selectFrom("shipments")
    .whereRef("shipments.customer_id", "=", "customers.id")
    .where("status", "<>", "cancelled")
    .where("shipments.archived_at", "is", null);

const activeCount = countOf(sql`shipments.status <> 'delivered'`).as("active_shipment_count");

export const customerView = rowsOf("customers", "tenant_id", "search_text", "merged_records").select((eb) => [
  one(eb.selectFrom("users").select(["id", "username", "name"]).whereRef("users.id", "=", "customers.user_id")).as(
    "user",
  ),
  many(
    eb
      .selectFrom("customers as merged")
      .select(["id", "code", "name", "phone", "email"])
      .whereRef("merged.merged_into_id", "=", "customers.id")
      .orderBy("merged.archived_at"),
  ).as("merged"),
  one(
    shipmentsOf(eb).select([
      countOf().as("shipment_count"),
      activeCount,
      sql<string>`coalesce(sum(weight_kg), 0)::text`.as("weight_kg"),
      sql<string>`coalesce(sum(volume_cbm), 0)::text`.as("volume_cbm"),
    ]),
  )
    .$notNull()
    .as("cargo"),
]);

/** Only what a spreadsheet shows. The logins, merges and weights of the whole view would slow a long export. */
export const exportedCustomerView = reads
  .selectFrom("customers")
  .select(["id", "code", "name", "phone", "other_phones", "email", "type", "company", "tax_number", "location"])
  .select(["address", "notes", "base_price", "credit_terms_days", "language", "created_at"])
  .select((eb) => shipmentsOf(eb).select(activeCount).$asScalar().$notNull().as("active_shipment_count"));

export function presentCustomer({ tenant }: TenantContext, row: RowOf<typeof customerView>): CustomerView {
  return Object.assign(row, row.cargo, {
    shipping_mark: markOf(row),
    base_price: row.base_price && formatPrice(row.base_price, tenant.currency),
  });
}
