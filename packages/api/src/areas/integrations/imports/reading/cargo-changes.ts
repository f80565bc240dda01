import { m } from "@tallyship/i18n/messages";
import { groupBy } from "../../../../lib/collections";
import { fieldLabel, holdsFigures, SIDES } from "./columns.rules";
import { nameKey } from "./customer-finder";
import { spellList, spellNumber } from "./spell";

// What correcting a shipment with a file's rows would do to it.

export interface Cargo {
  description: string;
  quantity: number;
  weight_kg: number | string;
  category_id?: string | null;
}

/** The same goods in other numbers, or the same numbers under another name. */
export const CARGO_KEYS: ((cargo: Cargo) => string)[] = [
  ({ description }) => nameKey(description),
  ({ quantity, weight_kg }) => `${quantity} ${Number(weight_kg)}`,
];

/** The stored line that each item corrects: one with its description, or else with its count and weight. */
export function pairLines<Item extends Cargo, Stored extends Cargo>(
  items: Item[],
  stored: Stored[],
): Map<Item, Stored> {
  const pairs = new Map<Item, Stored>();
  for (const keyOf of CARGO_KEYS) {
    const taken = new Set(pairs.values());
    const free: Map<string, Stored[]> = groupBy(
      stored.filter((each) => !taken.has(each)),
      keyOf,
    );
    for (const item of items) {
      const match = pairs.has(item) ? undefined : free.get(keyOf(item))?.shift();
      if (match) pairs.set(item, match);
    }
  }
  return pairs;
}

const ITEM_FIELDS = ["description", "quantity", "weight_kg", ...SIDES, "volume_cbm", "value", "hs_code", "vin"];
const SHIPMENT_FIELDS = ["marks", "consignee_name", "consignee_phone"];
const MAX_CHANGES_SHOWN = 8;

/** A field that the file does not give stays as it is, and so is no change. */
function spellChanges(fields: string[], given: object, stored: object): string[] {
  return fields.flatMap((name) => {
    const [now, was] = [given, stored].map((values) => {
      const value = (values as Record<string, string | number | null | undefined>)[name];
      return value == null ? "" : holdsFigures(name) ? spellNumber(value, 4) : String(value);
    });
    if (!now || now === was) return [];
    const field = fieldLabel(name);
    return was ? m.import_change_field({ field, now, was }) : m.import_change_new_field({ field, now });
  });
}

export interface CargoChanges {
  removed: string[];
  changes(): string[];
}

export function changesTo(shipment: object, stored: Cargo[], columns: object, items: Cargo[]): CargoChanges {
  const pairs = pairLines(items, stored);
  const kept = new Set(pairs.values());
  const removed = stored.flatMap((line) => (kept.has(line) ? [] : line.description));

  function changes(): string[] {
    const added = items.flatMap((item) => (pairs.has(item) ? [] : item.description));
    const all = [
      ...(added.length > 0 ? [m.import_change_adds({ lines: spellList(added) })] : []),
      ...[...pairs].flatMap(([item, line]) =>
        [
          ...spellChanges(ITEM_FIELDS, item, line),
          ...(item.category_id && item.category_id !== line.category_id ? [m.import_change_category()] : []),
        ].map((change) => `${line.description} · ${change}`),
      ),
      ...spellChanges(SHIPMENT_FIELDS, columns, shipment),
    ];
    if (all.length + removed.length === 0) return [m.import_change_none()];
    const rest = all.length - MAX_CHANGES_SHOWN;
    return rest > 0 ? [...all.slice(0, MAX_CHANGES_SHOWN), m.import_change_more({ count: spellNumber(rest) })] : all;
  }
  return { removed, changes };
}
