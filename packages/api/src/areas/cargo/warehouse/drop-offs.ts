import type { DropOff } from "@tallyship/db/client";
import { many, one, type RowOf, rowsOf } from "@tallyship/db/reads";
import type Big from "big.js";
import { sql } from "kysely";
import type { z } from "zod";
import { measureColumns, measureItems } from "../../../lib/freight/measures";
import { big, sum } from "../../../lib/money";
import type { TenantContext, UserContext } from "../../../platform/context";
import { refusal } from "../errors";
import { referenceToKeep } from "../parcels/own-labels";
import { conditionOf } from "./damaged-lines.rules";
import type { ReceiveInput } from "./input.schemas";
import { intakePhotos, requestHash } from "./intake";
import type { dropOffListOut } from "./output.schemas";
import type { BookedLine } from "./replaced-booking";
import { piecesInOrder, totalsOf, userName, type WarehouseShipmentRow, warehouseShipmentView } from "./view";

type DropOffList = z.input<typeof dropOffListOut>;

/** What a booking announced. Its first drop-off keeps this, since it replaces the booking's lines. */
export type Booked = ReturnType<typeof measureColumns> & { category_ids: (string | null)[] };

const ID = sql.ref<string>("drop_offs.id");
const SHIPMENT_ID = sql.ref<string>("drop_offs.shipment_id");

export const dropOffRows = rowsOf("drop_offs");

const dropOffView = rowsOf(
  "drop_offs",
  "tenant_id",
  "booked",
  "booked_lines",
  "marks",
  "gave_marks",
  "request_hash",
).select([
  userName("drop_offs.author_id").as("author_name"),
  // Only the shipment's id is indexed.
  many(intakePhotos.where("shipment_id", "=", SHIPMENT_ID).where("drop_off_id", "=", ID)).as("photos"),
]);

const withCargo = dropOffView.select([
  one(warehouseShipmentView.where("id", "=", SHIPMENT_ID))
    .$notNull()
    .as("shipment"),
  many(piecesInOrder.where("shipment_id", "=", SHIPMENT_ID).where("drop_off_id", "=", ID)).as("pieces"),
]);

const withDropOffs = warehouseShipmentView.select(
  many(
    dropOffView
      .where("shipment_id", "=", sql.ref<string>("shipments.id"))
      .orderBy("occurred_at")
      .orderBy("recorded_at"),
  ).as("drop_offs"),
);

export async function findDropOff(ctx: TenantContext, id: string): Promise<DropOff> {
  const [dropOff] = await ctx.read(dropOffRows.where("id", "=", id));
  if (!dropOff) throw refusal("drop_off_not_found");
  return dropOff;
}

export async function findDropOffWithCargo(ctx: TenantContext, id: string): Promise<RowOf<typeof withCargo>> {
  const [dropOff] = await ctx.read(withCargo.where("id", "=", id));
  if (!dropOff) throw refusal("drop_off_not_found");
  return dropOff;
}

/** The cargo is compared as it came, before any repacking. */
export function comparedWithBooking(shipment: WarehouseShipmentRow): Omit<DropOffList, "drop_offs"> {
  const { booked, received, repacked_away } = totalsOf(shipment);
  const gap = (name: keyof typeof received): Big =>
    sum([received[name], repacked_away?.[name] ?? 0]).minus(big(booked?.[name] ?? 0));
  const difference = booked && {
    piece_count: gap("piece_count").toNumber(),
    weight_kg: gap("weight_kg"),
    volume_cbm: gap("volume_cbm"),
  };
  return { booked, difference };
}

export async function listDropOffs(ctx: TenantContext, shipment_id: string): Promise<DropOffList> {
  const [shipment] = await ctx.read(withDropOffs.where("id", "=", shipment_id));
  if (!shipment) throw refusal("shipment_not_found");
  const { drop_offs } = shipment;
  const { booked, difference } = comparedWithBooking(shipment);
  return { drop_offs, booked, difference: drop_offs.length > 0 ? difference : null };
}

/** The shipment that a drop-off joined, and what it changed there. */
export interface Target {
  shipment_id: string;
  gave_marks: boolean;
  booked?: Booked;
  booked_lines?: BookedLine[];
}

export async function recordDropOff(
  ctx: UserContext,
  input: ReceiveInput,
  facts: Target & { occurred_at: Date },
): Promise<string> {
  const { id, items, marks, shelf, key_count, notes } = input;
  const supplier_reference = await referenceToKeep(ctx, input);
  const row = await ctx.db.dropOff.create({
    data: {
      ...facts,
      ...measureColumns(measureItems(items)),
      ...{ marks, supplier_reference, shelf, key_count, notes },
      condition: conditionOf(input),
      request_hash: id && requestHash(input),
      id: id ?? undefined,
      author_id: ctx.user.id,
      recorded_at: ctx.now,
    },
    select: { id: true },
  });
  return row.id;
}
