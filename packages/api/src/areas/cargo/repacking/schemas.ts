import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { currency, id, optional, text, version, wholeNumber } from "../../../platform/schemas/fields";
import { amountOrZero } from "../../../platform/schemas/money-fields";
import { idOut, instantOut, moneyOut, volumeOut, warningsOut, weightOut } from "../../../platform/schemas/outputs";
import { say } from "../../../platform/schemas/validation";
import { withBillingChanges } from "../../billing/browser";
import { pieceChoice, shelfName } from "../floor/schemas";
import { MAX_LABELS } from "../shipments/document.schemas";
import { checkSize, itemInput, MAX_ITEMS } from "../shipments/input.schemas";
import { itemOut } from "../shipments/output.schemas";

const { description, weight_kg, length_cm, width_cm, height_cm, volume_cbm } = itemInput.shape;

const newLineInput = z
  .object({
    ...{ description, quantity: wholeNumber(1, MAX_LABELS), weight_kg, length_cm, width_cm, height_cm, volume_cbm },
    like_item_id: optional(id()).meta({
      description: "The old line whose HS code and category it takes. Needed when the old lines differ in either",
    }),
    damaged_quantity: optional(wholeNumber(0, MAX_LABELS)).meta({
      description: "If damaged pieces are repacked: how many of its first pieces hold them. By default all",
    }),
  })
  .superRefine((line, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    checkSize(line, context);
    if (!line.length_cm && !line.width_cm && !line.height_cm && !Number(line.volume_cbm))
      refuse("volume_cbm", m.invalid_size_required());
    if ((line.damaged_quantity ?? 0) > line.quantity)
      refuse("damaged_quantity", m.invalid_too_many({ max: line.quantity }));
  });
export type NewLineInput = z.output<typeof newLineInput>;

export const repackInput = pieceChoice
  .extend({
    id: id(),
    version,
    items: z
      .array(newLineInput)
      .min(1, say(m.invalid_items_required))
      .max(MAX_ITEMS)
      .refine((lines) => lines.reduce((pieces, line) => pieces + line.quantity, 0) <= MAX_LABELS, {
        error: () => m.invalid_too_many_pieces({ max: MAX_LABELS }),
      })
      .meta({ description: "The new pieces. They share the old ones' declared value" }),
    shelf: optional(shelfName).meta({ description: "By default the old pieces', if they were on one shelf" }),
    fee: optional(amountOrZero).meta({ description: "Before tax. It is invoiced at once" }),
    fee_currency: optional(currency).meta({ description: "By default the company's" }),
    notes: optional(text(2000)).meta({ description: "Seen by the team only" }),
  })
  .refine(({ barcodes, item_ids }) => barcodes || item_ids, { path: ["barcodes"], ...say(m.invalid_pieces_required) });
export type RepackInput = z.output<typeof repackInput>;

export const undoInput = z.object({ id: id(), version: version.meta({ description: "The shipment's" }) });
export type UndoInput = z.output<typeof undoInput>;

const lineOut = itemOut
  .omit({ id: true, shipment_id: true, unassigned_quantity: true, vin: true, make: true, model: true, year: true })
  .extend({ barcodes: z.array(z.string()), damaged_barcodes: z.array(z.string()) });
export type RepackedLine = z.output<typeof lineOut>;

export const repackingOut = z
  .object({
    id: idOut,
    shipment_id: idOut,
    old_items: z.array(lineOut).meta({ description: "What was repacked, as it was" }),
    new_items: z.array(lineOut).meta({ description: "What it became, as it was made" }),
    fee_invoice: z
      .object({ id: idOut, invoice_number: z.string().nullable(), currency: z.string(), total: moneyOut })
      .nullable()
      .meta({ description: "Null once it is cancelled" }),
    notes: z.string().nullable(),
    author_name: z.string(),
    created_at: instantOut,
    undone_at: instantOut.nullable(),
    undo_needs_manager: z.boolean().meta({ description: "The caller may not take back its fee" }),
  })
  .meta({ id: "Repacking" });
export type Repacking = z.output<typeof repackingOut>;
export type RepackingView = z.input<typeof repackingOut>;

export const repackingListOut = z.object({ repackings: z.array(repackingOut) });

const totalsOut = z.object({
  piece_count: z.int(),
  weight_kg: weightOut,
  volume_cbm: volumeOut.nullable().meta({ description: "Null if any piece is not measured" }),
});
export type RepackedTotals = z.output<typeof totalsOut>;

const effectsOut = withBillingChanges.extend({
  before: totalsOut.meta({ description: "The pieces that this takes away" }),
  after: totalsOut.meta({ description: "The pieces that replace them" }),
  fee_change: withBillingChanges.shape.billing_changes.element
    .nullable()
    .meta({ description: "The fee that is invoiced, or if negative credited" }),
  warnings: warningsOut,
});

export const repackedOut = repackingOut.extend(effectsOut.shape);

export const previewOut = effectsOut.extend({
  version: z.int().meta({ description: "Of the shipment. Send it to confirm just what was previewed" }),
});
export type Effects = z.output<typeof previewOut>;
