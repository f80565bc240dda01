import { allOf, type Condition, given, reads, type Tables } from "@tallyship/db/reads";
import { type SelectQueryBuilder, sql } from "kysely";
import type { TenantContext, UserContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { foundBySearch } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { refusal } from "../errors";
import type { ListReceiptsInput, ReceiptView } from "./schemas";
import { presentReceipt, presentSignedReceipt, receiptView, signedReceiptView } from "./view";

/** One row of a view of receipts, or a 404. */
export async function readReceiptAs<Row>(
  ctx: TenantContext,
  id: string,
  view: SelectQueryBuilder<Tables, "delivery_receipts", Row>,
): Promise<Row> {
  const [receipt] = await ctx.read<Row>(view.where("id", "=", id));
  if (!receipt) throw refusal("receipt_not_found");
  return receipt;
}

export async function getReceipt(ctx: UserContext, id: string): Promise<ReceiptView> {
  return presentReceipt(ctx, await readReceiptAs(ctx, id, receiptView));
}

export async function getSignedReceipt(
  ctx: UserContext,
  id: string,
): Promise<ReceiptView & { signature: string | null }> {
  return presentSignedReceipt(ctx, await readReceiptAs(ctx, id, signedReceiptView));
}

function hasItem(such: Condition): Condition {
  return sql`delivery_receipts.id = ANY(ARRAY${reads.selectFrom("receipt_items").select("receipt_id").where(such)})`;
}

export async function listReceipts(
  ctx: UserContext,
  input: ListReceiptsInput,
): Promise<Page & { delivery_receipts: ReceiptView[] }> {
  const { customer_id, status, shipment_id, container_id } = input;
  const found = await foundBySearch(ctx, "delivery_receipts", input.search);
  const loaded = reads.selectFrom("pieces").select("shipment_id").distinct();
  const receipts = receiptView.where((eb) =>
    allOf([
      eb.and(given({ customer_id, status })),
      shipment_id && hasItem(sql`shipment_id = ${shipment_id}`),
      container_id && hasItem(sql`shipment_id = ANY(ARRAY${loaded.where("container_id", "=", container_id)})`),
      found,
    ]),
  );
  const { rows, page } = await readPage(ctx, input, receipts, { tally: "delivery_receipts" });
  return { ...page, delivery_receipts: rows.map((receipt) => presentReceipt(ctx, receipt)) };
}
