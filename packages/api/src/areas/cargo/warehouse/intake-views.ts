import { one, reads } from "@tallyship/db/reads";
import { type RawBuilder, sql } from "kysely";
import { SHIPPING_MARK } from "../../customers";
import { warehouseShipmentView } from "./view";

// Customers and shipments with what the scanner proposes when it receives their cargo.

/** A company without categories pays nothing for looking them up. */
function ifCategorised<Value>(value: RawBuilder<Value>, otherwise: RawBuilder<unknown>): RawBuilder<Value> {
  return sql`CASE WHEN (SELECT EXISTS (SELECT FROM cargo_categories)) THEN ${value} ELSE ${otherwise} END`;
}

const lastShipment = reads
  .selectFrom("shipments")
  .where("customer_id", "=", sql.ref<string>("customers.id"))
  .orderBy("created_at", "desc")
  .orderBy("id", "desc")
  .limit(1);

export const intakeCustomerView = reads
  .selectFrom("customers")
  .select(["id", "name", "code", "phone", "other_phones", "former_marks"])
  .select([
    SHIPPING_MARK.as("shipping_mark"),
    one(lastShipment.select(["origin_port", "destination_port"])).as("last_route"),
    ifCategorised<string | null>(
      sql`(SELECT category_id FROM shipment_items WHERE shipment_id = ${lastShipment.select("id")}
        ORDER BY position DESC LIMIT 1)`,
      sql`NULL`,
    ).as("last_category_id"),
  ]);

/** A booking's other categories may come with later suppliers, so they outlast its first drop-off. */
export const intakeShipmentView = warehouseShipmentView.select(
  ifCategorised<(string | null)[]>(
    sql`ARRAY(
      (SELECT category_id::text FROM shipment_items WHERE shipment_id = shipments.id
        ORDER BY position DESC LIMIT CASE WHEN shipments.status <> 'booked' THEN 1 END)
      UNION SELECT jsonb_array_elements_text(booked->'category_ids') FROM drop_offs
        WHERE shipment_id = shipments.id AND shipments.status <> 'booked' AND booked->'category_ids'->1 IS NOT NULL
      ORDER BY 1)`,
    sql`'{}'`,
  ).as("category_ids"),
);
