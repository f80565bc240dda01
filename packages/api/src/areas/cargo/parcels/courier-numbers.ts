import { type Condition, reads } from "@tallyship/db/reads";
import { type RawBuilder, sql } from "kysely";
import { SHIPPING_MARK } from "../../customers";
import type { CourierNumber } from "./schemas";

/** The ids of the expected parcels, drop-offs, shipments and unclaimed cargo that have this number. */
export const idsWithCourierNumber = (number: unknown): RawBuilder<string[]> => sql`ids_with_courier_number(${number})`;

/** For a view of any of those tables. */
export const hasCourierNumber = (number: unknown): Condition =>
  sql`id = ANY((SELECT ${idsWithCourierNumber(number)})::uuid[])`;

export const IS_CONTESTED = sql<boolean | null>`is_contested(parcels)`;

const ofShipment = (column: string): RawBuilder<string> =>
  sql`(SELECT ${sql.ref(column)} FROM shipments WHERE shipments.id = drop_offs.shipment_id)`;

const ofCustomer = (value: RawBuilder<string>): RawBuilder<string | null> =>
  sql`(SELECT ${value} FROM customers WHERE customers.id = numbers.customer_id)`;

const numbers = sql`(
  SELECT id, 'announced' AS kind, courier_number AS number, customer_id, description AS detail, ${IS_CONTESTED} AS contested
  FROM parcels WHERE status = 'expected'
    AND (SELECT archived_at IS NULL FROM customers WHERE customers.id = parcels.customer_id)
  UNION ALL
  SELECT id, 'received', supplier_reference, ${ofShipment("customer_id")}, ${ofShipment("tracking_number")}, false
  FROM drop_offs WHERE drop_off_stands(drop_offs)
  UNION ALL
  SELECT id, 'unclaimed', supplier_reference, NULL, reference, false FROM unclaimed_cargo WHERE status = 'open')`;

const column = <Name extends keyof CourierNumber>(name: Name) => sql<CourierNumber[Name]>`${sql.ref(name)}`.as(name);

/** What each number stands for at the warehouse's door. Narrow it by `id`. */
export const courierNumberView = reads
  .selectFrom(numbers.$castTo<{ id: string }>().as("numbers"))
  .select([
    column("id"),
    column("kind"),
    column("number"),
    column("customer_id"),
    column("detail"),
    column("contested"),
  ])
  .select([ofCustomer(sql`name`).as("customer_name"), ofCustomer(SHIPPING_MARK).as("shipping_mark")]);
