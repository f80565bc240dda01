import { allOf, type Condition, given, one, type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import { bareKey } from "../../../lib/bare-key";
import type { TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { parentHasText, wordPatterns } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { customerSummary } from "../../customers";
import { refusal } from "../errors";
import { hasCourierNumber, IS_CONTESTED } from "./courier-numbers";
import type { ListParcelsInput } from "./schemas";

export const parcelView = rowsOf("parcels", "tenant_id").select([
  customerSummary("parcels.customer_id").as("customer"),
  one(
    reads
      .selectFrom("shipments")
      .select(["id", "tracking_number"])
      .where("id", "=", sql.ref<string>("parcels.shipment_id")),
  ).as("shipment"),
  IS_CONTESTED.as("contested"),
  // Row-level security hides these from customers.
  one(
    reads
      .selectFrom("unclaimed_cargo")
      .select(["id", "reference"])
      .where(sql<boolean>`parcels.status = 'expected' AND unclaimed_cargo.status = 'open'`)
      .where(hasCourierNumber(sql.ref("parcels.courier_number")))
      .limit(1),
  ).as("unclaimed"),
]);
type ParcelRow = RowOf<typeof parcelView>;

export async function getParcel(ctx: TenantContext, id: string): Promise<ParcelRow> {
  const [parcel] = await ctx.read(parcelView.where("id", "=", id));
  if (!parcel) throw refusal("parcel_not_found");
  return parcel;
}

/** Any part of the number, or words of the description or the customer. */
function isSought(search: string): Condition {
  const words = wordPatterns(search).map(
    (word) => sql<boolean>`description ILIKE ${word} OR ${parentHasText("customers", "parcels.customer_id", word)}`,
  );
  return sql`strpos(bare_key, ${bareKey(search)}) > 0 OR ${allOf(words)}`;
}

export async function listParcels(
  ctx: TenantContext,
  input: ListParcelsInput,
): Promise<Page & { parcels: ParcelRow[] }> {
  const { status, customer_id, search } = input;
  const parcels = parcelView.where((eb) => allOf([eb.and(given({ status, customer_id })), search && isSought(search)]));
  const { rows, page } = await readPage(ctx, input, parcels);
  return { ...page, parcels: rows };
}
