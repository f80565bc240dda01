import { many, one, type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import { sql } from "kysely";
import { measureItem } from "../../../lib/freight/measures";
import { formatAmounts, formatPrice } from "../../../lib/money";
import type { UserContext } from "../../../platform/context";
import { refusal } from "../errors";
import { SHIPMENT_ID } from "../shipments/view";
import { userName } from "../warehouse/view";
import { mayTakeBackFee } from "./fee-access";
import { linesIn } from "./lines";
import type { RepackingView } from "./schemas";

const feeInvoice = reads
  .selectFrom("invoices")
  .select(["id", "invoice_number", "currency", "total", "amount_paid"])
  .where("shipment_id", "=", sql.ref<string>("repackings.shipment_id"))
  .where("repacking_id", "=", sql.ref<string>("repackings.id"))
  .where("cancelled_at", "is", null);

const repackingView = rowsOf("repackings", "tenant_id").select([
  userName("repackings.author_id").as("author_name"),
  one(feeInvoice).as("fee"),
  many(reads.selectFrom("cargo_categories").select(["id", "name"])).as("categories"),
]);

const withRepackings = reads
  .selectFrom("shipments")
  .select(
    many(repackingView.where("shipment_id", "=", SHIPMENT_ID).orderBy("created_at").orderBy("id")).as("repackings"),
  );

function present(ctx: UserContext, repacking: RowOf<typeof repackingView>): RepackingView {
  const { old_lines, new_lines, fee, categories } = repacking;
  const itemsIn = (stored: unknown): RepackingView["old_items"] =>
    linesIn(stored).map(({ pieces, ...line }) => ({
      ...line,
      category_name: categories.find(({ id }) => id === line.category_id)?.name ?? null,
      value: line.value && formatPrice(line.value, ctx.tenant.currency),
      volume_cbm: measureItem(line).volume_cbm,
      barcodes: pieces.map(({ barcode }) => barcode),
      damaged_barcodes: pieces.flatMap(({ barcode, condition }) => (condition === "damaged" ? barcode : [])),
    }));
  const fee_invoice = fee && formatAmounts(fee, fee.currency);
  const undo_needs_manager = !!fee && !mayTakeBackFee(ctx, repacking.author_id, fee);
  return {
    ...repacking,
    old_items: itemsIn(old_lines),
    new_items: itemsIn(new_lines),
    fee_invoice,
    undo_needs_manager,
  };
}

export async function getRepacking(ctx: UserContext, id: string): Promise<RepackingView> {
  const [repacking] = await ctx.read(repackingView.where("id", "=", id));
  if (!repacking) throw refusal("repacking_not_found");
  return present(ctx, repacking);
}

export async function listRepackings(ctx: UserContext, shipmentId: string): Promise<RepackingView[]> {
  const [shipment] = await ctx.read(withRepackings.where("id", "=", shipmentId));
  if (!shipment) throw refusal("shipment_not_found");
  return shipment.repackings.map((repacking) => present(ctx, repacking));
}
