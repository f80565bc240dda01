import { type DropOff, Prisma, type Shipment, type ShipmentItem } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { big, formatMinor, roundToMinor } from "../../../lib/money";
import { keyOf, type TenantContext } from "../../../platform/context";
import { seeingAllBranches } from "../../../platform/tenancy/whole-company";
import { findCustomer } from "../../billing";
import { type ItemInput, itemInput } from "../shipments/input.schemas";
import { labelPieces } from "../shipments/label-pieces";
import { addItems } from "../shipments/save-items";
import { inPlaceOfBooked } from "./booked-lines";
import type { Totals } from "./output.schemas";

// The first drop-off replaces a booking's lines. It keeps them, in case it turns out to be someone else's.

/** What the customer declared, which a received line inherits unless it states its own. */
const DECLARED = ["value", "hs_code", "vin", "make", "model", "year", "this_side_up", "do_not_stack"] as const;
type Declared = (typeof DECLARED)[number];

export type BookedLine = {
  fields: ItemInput;
  barcodes: string[];
  /** The received line that took its place, and its pieces, by which a line that was split from it is known. */
  heir_ids: string[];
  inherited: Declared[];
};

const bookedLinesOf = ({ booked_lines }: DropOff): BookedLine[] => (booked_lines ?? []) as unknown as BookedLine[];

/** A stored line as it would be sent, without its id. */
export function asInput(line: Partial<Record<keyof ItemInput, unknown>>): ItemInput {
  const fields = itemInput.keyof().options.filter((field) => field !== "id");
  return JSON.parse(JSON.stringify(line, fields));
}

/** Call it before `received`, as `inPlaceOfBooked` matched them, replace the shipment's lines. */
export async function recordBooked(
  ctx: TenantContext,
  shipment_id: string,
  received: ItemInput[],
): Promise<BookedLine[]> {
  const lines = await linesWithPieces(ctx, { shipment_id });
  return lines.map((line) => {
    const heir = received.find(({ id }) => id === line.id);
    return {
      fields: asInput(line),
      barcodes: line.pieces.map(({ barcode }) => barcode),
      heir_ids: [line.id, ...line.pieces.map(({ id }) => id)],
      inherited: DECLARED.filter((field) => heir && line[field] && heir[field] === undefined),
    };
  });
}

type LineWithPieces = ShipmentItem & { pieces: { id: string; barcode: string }[] };

function linesWithPieces(ctx: TenantContext, where: Prisma.ShipmentItemWhereInput): Promise<LineWithPieces[]> {
  const pieces = { select: { id: true, barcode: true }, orderBy: { position: "asc" } } as const;
  return ctx.db.shipmentItem.findMany({ where, include: { pieces }, orderBy: { position: "asc" } });
}

/** A drop-off's line without what it inherited from a booking. Blanks are left out, so that it can inherit from another. */
export function withoutInherited(dropOff: DropOff, line: ItemInput, ids: string[]): ItemInput {
  const booked = bookedLinesOf(dropOff).find(({ heir_ids }) => heir_ids.some((id) => ids.includes(id)));
  const dropped = DECLARED.filter((field) => !line[field] || booked?.inherited.includes(field));
  return { ...line, ...Object.fromEntries(dropped.map((field) => [field, undefined])) };
}

/** The booking is now replaced by the drop-off `heirId`, as if that had come first. */
export async function passBookingOn(ctx: TenantContext, dropOff: DropOff, heirId: string): Promise<void> {
  const booked = bookedLinesOf(dropOff).map((line): BookedLine => ({ ...line, heir_ids: [], inherited: [] }));
  const lines = await linesWithPieces(ctx, {
    shipment_id: dropOff.shipment_id,
    pieces: { some: { drop_off_id: heirId } },
  });
  const matched = inPlaceOfBooked(
    booked.map(({ fields }, index) => ({ ...fields, id: String(index), category_id: fields.category_id ?? null })),
    lines.map(asInput),
  );
  for (const [index, line] of lines.entries()) {
    const match = booked[Number(matched[index]?.id)];
    if (!match) continue;
    match.heir_ids = [line.id, ...line.pieces.map(({ id }) => id)];
    match.inherited = DECLARED.filter(
      (field) => match.fields[field] && !line[field] && (field !== "vin" || line.quantity === 1),
    );
    const data = Object.fromEntries(match.inherited.map((field) => [field, match.fields[field]]));
    await ctx.db.shipmentItem.update({ where: keyOf(ctx, line.id), data });
  }
  await ctx.db.dropOff.update({
    where: keyOf(ctx, heirId),
    data: { booked: dropOff.booked as Totals, booked_lines: booked.length > 0 ? booked : Prisma.DbNull },
  });
}

/** A drop-off that was recorded without the booked lines has only their totals. */
async function lineOfTotals(ctx: TenantContext, { customer_id }: Shipment, { booked }: DropOff): Promise<ItemInput> {
  const { language: locale } = await findCustomer(ctx, customer_id);
  const { piece_count, weight_kg, volume_cbm } = booked as Totals;
  return {
    description: m.move_booked_cargo({}, { locale }),
    quantity: piece_count,
    weight_kg: big(weight_kg).toFixed(),
    volume_cbm: big(volume_cbm).toFixed(4),
  };
}

/** For a shipment that has no lines left. A booked label that left with the cargo gets a new barcode. */
export async function restoreBooking(ctx: TenantContext, shipment: Shipment, dropOff: DropOff): Promise<void> {
  const booked = bookedLinesOf(dropOff);
  const items = booked.length > 0 ? booked.map(({ fields }) => fields) : [await lineOfTotals(ctx, shipment, dropOff)];
  await addItems(ctx, shipment.id, items, "booked");

  const barcodes = booked.flatMap((line) => line.barcodes);
  const where = { barcode: { in: barcodes } };
  const used = await seeingAllBranches(ctx, async () => [
    ...(await ctx.db.piece.findMany({ where })),
    ...(await ctx.db.retiredLabel.findMany({ where })),
  ]);
  const taken = new Set(used.map(({ barcode }) => barcode));
  const pieces = await ctx.db.piece.findMany({ where: { shipment_id: shipment.id }, orderBy: { position: "asc" } });
  const labels = pieces.map((piece, index) => ({ piece, barcode: barcodes[index] ?? piece.barcode }));
  await labelPieces(
    ctx,
    null,
    labels.filter(({ barcode }) => !taken.has(barcode)),
  );
}

/** For a change of the base currency. */
export async function convertBookedValues(ctx: TenantContext, currency: string, rate: string): Promise<void> {
  const convert = (value: string): string => formatMinor(roundToMinor(big(value).times(rate), currency), currency);
  for (const dropOff of await ctx.db.dropOff.findMany({ where: { booked_lines: { not: Prisma.DbNull } } })) {
    const booked_lines = bookedLinesOf(dropOff).map(({ fields, ...line }) => ({
      ...line,
      fields: { ...fields, value: fields.value && convert(fields.value) },
    }));
    await ctx.db.dropOff.update({ where: keyOf(ctx, dropOff.id), data: { booked_lines } });
  }
}
