import { allOf, type Condition, given, many, one, type RowOf, rowsOf } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { sql } from "kysely";
import { measureColumns, measureItem, measureItems } from "../../../lib/freight/measures";
import { typedAmount } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import { searchText } from "../../../lib/search-text";
import { keyOf, type TenantContext, type UserContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { hasEachWord } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { requireCategories } from "../../billing";
import { assertBranchServes, findPorts, portNamer, requireJourney } from "../../company";
import { refusal } from "../errors";
import { hasCourierNumber } from "../parcels/courier-numbers";
import { referenceToKeep } from "../parcels/own-labels";
import { itemSearchTerms } from "../shipments/columns";
import { newBarcode } from "../shipments/tracking-number.rules";
import { vinWarnings } from "../shipments/vin.rules";
import { conditionOf, damagedQuantities } from "./damaged-lines.rules";
import type { CreateUnclaimedInput, DisposeInput, ListUnclaimedInput, ReceivedItemInput } from "./input.schemas";
import { assertBarcodesFree, assertReplay, deviceTime, intakePhotos, lockIntake, requestHash } from "./intake";
import type { UnclaimedView } from "./output.schemas";
import { newUnclaimedReference } from "./status.rules";
import { userName } from "./view";

type LabelledItem = ReceivedItemInput & { barcodes: string[] };

export const unclaimedView = rowsOf("unclaimed_cargo", "tenant_id", "search_text", "request_hash", "barcodes").select(
  (eb) => [
    userName("unclaimed_cargo.author_id").as("author_name"),
    many(intakePhotos.where("unclaimed_id", "=", sql.ref<string>("unclaimed_cargo.id"))).as("photos"),
    many(
      eb
        .selectFrom("cargo_categories")
        .select(["id", "name"])
        .where(
          "id",
          "in",
          sql<string>`(SELECT (item ->> 'category_id')::uuid FROM jsonb_array_elements(unclaimed_cargo.items) item)`,
        ),
    ).as("categories"),
    one(
      eb
        .selectFrom("shipments")
        .select(["id", "tracking_number"])
        .where(
          "id",
          "=",
          sql<string>`(SELECT shipment_id FROM drop_offs WHERE drop_offs.id = unclaimed_cargo.drop_off_id)`,
        ),
    ).as("shipment"),
  ],
);
type Row = RowOf<typeof unclaimedView>;

export const itemsOf = (lot: Row): LabelledItem[] => lot.items as LabelledItem[];

export async function findUnclaimed(ctx: TenantContext, id: string): Promise<Row> {
  const [lot] = await ctx.read(unclaimedView.where("id", "=", id));
  if (!lot) throw refusal("unclaimed_not_found");
  return lot;
}

/** A barcode matches only open lots: once a lot is claimed, its barcodes belong to pieces. */
export function hasCode(code: string): Condition {
  return sql`(reference = ${code} OR (status = 'open' AND ${code} = ANY(barcodes)))`;
}

export async function presentUnclaimed(ctx: TenantContext, lots: Row[]): Promise<UnclaimedView[]> {
  const journeyOf = ({ origin_port, destination_port }: Row) => ({
    origin_port,
    destination_port: destination_port ?? origin_port,
  });
  const named = await portNamer(ctx, lots.map(journeyOf));
  return lots.map((lot) => {
    const { origin, destination } = named(journeyOf(lot));
    return {
      ...lot,
      origin,
      destination: lot.destination_port ? destination : null,
      items: itemsOf(lot).map((item) => ({
        ...item,
        volume_cbm: measureItem(item).volume_cbm,
        category_name: lot.categories.find(({ id }) => id === item.category_id)?.name,
      })),
      warnings: vinWarnings(itemsOf(lot)),
    };
  });
}

export async function getUnclaimed(ctx: TenantContext, id: string): Promise<UnclaimedView> {
  const [lot] = await presentUnclaimed(ctx, [await findUnclaimed(ctx, id)]);
  return lot as UnclaimedView;
}

export async function listUnclaimed(
  ctx: TenantContext,
  input: ListUnclaimedInput,
): Promise<Page & { unclaimed_cargo: UnclaimedView[] }> {
  const { status, search } = input;
  const lots = unclaimedView.where((eb) =>
    allOf([
      eb.and(given({ status })),
      search && eb.or([hasEachWord("unclaimed_cargo", search), hasCourierNumber(search)]),
    ]),
  );
  const { rows, page } = await readPage(ctx, input, lots);
  return { ...page, unclaimed_cargo: await presentUnclaimed(ctx, rows) };
}

export async function createUnclaimed(ctx: UserContext, input: CreateUnclaimedInput): Promise<string> {
  await lockIntake(ctx);
  const earlier = input.id && (await ctx.db.unclaimedCargo.findFirst({ where: { id: input.id } }));
  if (earlier) {
    await assertReplay(ctx, earlier, input);
    return earlier.id;
  }
  await assertPorts(ctx, input);
  await requireCategories(ctx, input.items, input.type ?? "goods");
  await assertBarcodesFree(ctx, input.items);

  const damaged = damagedQuantities(input);
  const items = input.items.map((item, line): LabelledItem => {
    // Checked now, since it could not be corrected when the cargo is claimed.
    if (item.value) typedAmount(item.value, ctx.tenant.currency, `items.${line}.value`);
    const barcodes = item.barcodes ?? Array.from({ length: item.quantity }, newBarcode);
    return { ...item, id: undefined, barcodes, damaged_quantity: damaged[line] };
  });
  const reference = input.reference ?? newUnclaimedReference();
  const supplier_reference = await referenceToKeep(ctx, input);
  const contents = itemSearchTerms(items);
  const { id } = await ctx.db.unclaimedCargo.create({
    data: {
      ...input,
      ...measureColumns(measureItems(items)),
      id: input.id ?? undefined,
      reference,
      supplier_reference,
      condition: conditionOf(input),
      request_hash: input.id && requestHash(input),
      type: input.type ?? "goods",
      items,
      barcodes: items.flatMap((item) => item.barcodes),
      search_text: searchText(reference, input.marks, supplier_reference, input.shelf, input.notes, ...contents),
      author_id: ctx.user.id,
      occurred_at: deviceTime(ctx, input.occurred_at),
      recorded_at: ctx.now,
    },
  });
  if (supplier_reference) await ctx.publish({ type: "unclaimed.received", unclaimed_id: id });
  return id;
}

async function assertPorts(ctx: UserContext, { origin_port, destination_port }: CreateUnclaimedInput): Promise<void> {
  if (destination_port) await requireJourney(ctx, { origin_port, destination_port });
  else if ((await findPorts(ctx, [origin_port])).size === 0)
    throw invalidFields({ origin_port: m.invalid_port_unknown({ code: origin_port }) });
  await assertBranchServes(ctx, { origin_port, destination_port: destination_port ?? origin_port }, "origin_port");
}

/** Closes an open lot, which frees its barcodes. */
export async function settleUnclaimed(
  ctx: TenantContext,
  id: string,
  outcome: { status: "claimed" } | { status: "disposed"; disposal_reason: string },
): Promise<Row> {
  await lockIntake(ctx);
  const lot = await findUnclaimed(ctx, id);
  if (lot.status !== "open") throw refusal("unclaimed_settled", lot);
  await ctx.db.unclaimedCargo.update({ where: keyOf(ctx, id), data: { ...outcome, settled_at: ctx.now } });
  return lot;
}

export async function linkClaim(ctx: TenantContext, id: string, drop_off_id: string): Promise<void> {
  await ctx.db.unclaimedCargo.update({ where: keyOf(ctx, id), data: { drop_off_id } });
}

export async function disposeOfUnclaimed(ctx: TenantContext, { id, reason }: DisposeInput): Promise<void> {
  await settleUnclaimed(ctx, id, { status: "disposed", disposal_reason: reason });
}

/** For a lot that was disposed of by mistake. */
export async function reopenUnclaimed(ctx: TenantContext, id: string): Promise<void> {
  await lockIntake(ctx);
  const lot = await findUnclaimed(ctx, id);
  if (lot.status !== "disposed") throw refusal("unclaimed_not_disposed", lot);
  await assertBarcodesFree(ctx, itemsOf(lot));
  await ctx.db.unclaimedCargo.update({
    where: keyOf(ctx, id),
    data: { status: "open", settled_at: null, disposal_reason: null },
  });
}
