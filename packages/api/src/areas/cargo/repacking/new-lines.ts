import { m } from "@tallyship/i18n/messages";
import { groupBy, unique } from "../../../lib/collections";
import { big, formatMinor, roundToMinor, spread, sumMinor } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import type { Warning } from "../../../platform/schemas/outputs";
import { idSequence } from "../../../platform/transactions/bulk";
import { refusal } from "../errors";
import { sizeColumns } from "../shipments/item-size.rules";
import { leastAdvanced } from "../shipments/status.rules";
import { newBarcode } from "../shipments/tracking-number.rules";
import { type Line, type LinePiece, piecesIn } from "./lines";
import { kindOf } from "./rules";
import type { NewLineInput } from "./schemas";

// What the new pieces take over from the old ones.

/** The old line whose HS code and category a new one takes. Where they differ, the caller must say. */
function modelFor(old: Line[], { like_item_id }: NewLineInput, index: number): Line {
  const field = `items.${index}.like_item_id`;
  if (!like_item_id && unique(old.map(kindOf)).length > 1)
    throw invalidFields({ [field]: m.invalid_contents_required() });
  const model = old.find(({ id }) => !like_item_id || id === like_item_id);
  if (!model) throw refusal("item_not_found").on(field);
  return model;
}

/** Each kind's value goes, by weight, to the new lines of that kind, or else to all of them. The total never changes. */
function shareValue(old: Line[], made: Line[], currency: string): void {
  const values = new Map<Line, bigint>();
  const valued = old.filter(({ value }) => value !== null);
  for (const [kind, lines] of groupBy(valued, kindOf)) {
    const alike = made.filter((line) => kindOf(line) === kind);
    const heirs = alike.length > 0 ? alike : made;
    const shares = spread(
      sumMinor(lines.map(({ value }) => roundToMinor(value ?? 0, currency))),
      heirs.map(({ weight_kg }) => BigInt(big(weight_kg).times(1000).toFixed(0))),
    );
    for (const [index, line] of heirs.entries()) values.set(line, (values.get(line) ?? 0n) + (shares[index] ?? 0n));
  }
  for (const [line, value] of values) line.value = formatMinor(value, currency);
}

type Damage = Pick<LinePiece, "condition" | "damage" | "damage_noted">;

const NO_DAMAGE: Damage = { condition: "good", damage: null, damage_noted: null };

export function damageIn(pieces: LinePiece[]): Damage | undefined {
  const damaged = pieces.filter(({ condition }) => condition === "damaged");
  if (damaged.length === 0) return undefined;
  return {
    condition: "damaged",
    damage: unique(damaged.flatMap(({ damage }) => damage ?? [])).join("; ") || null,
    // Only damage that all came with the cargo is the supplier's.
    damage_noted: damaged.every(({ damage_noted }) => damage_noted === "on_receipt") ? "on_receipt" : "in_warehouse",
  };
}

export interface Setting {
  currency: string;
  /** The last positions that the shipment's lines and pieces have. */
  last: Record<"line" | "piece", number>;
  /** The old pieces that have photos of their own. */
  photographed: Set<string | null>;
  /** What every new piece gets. */
  shared: Pick<LinePiece, "repacking_id" | "drop_off_id" | "shelf" | "invoice_id">;
}

export function newLines(
  old: Line[],
  inputs: NewLineInput[],
  { currency, last, photographed, shared }: Setting,
): Line[] {
  const oldPieces = piecesIn(old);
  const damage = damageIn(oldPieces);
  const status = leastAdvanced(oldPieces);
  const nextId = idSequence();
  let position = last.piece;

  const made = inputs.map((input, index): Line => {
    const { description, quantity, weight_kg } = input;
    const model = modelFor(old, input, index);
    const item_id = nextId();
    const pieces = Array.from({ length: quantity }, (_, unit) => ({
      ...{ container_id: null, loaded_at: null, scanned_in_at: null, stripped_at: null, last_stage: null },
      ...{ id: nextId(), shipment_id: model.shipment_id, item_id, position: ++position, barcode: newBarcode() },
      ...(damage && unit < (input.damaged_quantity ?? quantity) ? damage : NO_DAMAGE),
      ...shared,
      status,
      former_ids: [],
    }));
    return {
      ...model,
      ...sizeColumns(input),
      ...{ id: item_id, position: last.line + 1 + index, description, quantity, weight_kg, value: null, pieces },
      this_side_up: old.some((line) => line.this_side_up),
      do_not_stack: old.some((line) => line.do_not_stack),
    };
  });
  shareValue(old, made, currency);

  const heir = piecesIn(made).find(({ condition }) => !damage || condition === "damaged");
  if (!heir) throw invalidFields({ "items.0.damaged_quantity": m.invalid_damage_must_stay() });
  heir.former_ids = unique(
    oldPieces.flatMap(({ id, condition, damage_noted, drop_off_id, former_ids }) => [
      ...former_ids,
      ...(condition === "damaged" || photographed.has(id) ? [id] : []),
      ...(damage_noted === "on_receipt" && drop_off_id ? [drop_off_id] : []),
    ]),
  );
  return made;
}

/** A line has one HS code and one category, so goods that are mixed into it lose theirs. */
export function mixingWarnings(old: Line[], made: Line[]): Warning[] {
  const kept = new Set(made.map(kindOf));
  return old
    .filter((line) => !kept.has(kindOf(line)))
    .map(({ description }) => ({ code: "goods_mixed", message: m.warning_goods_mixed({ description }) }));
}
