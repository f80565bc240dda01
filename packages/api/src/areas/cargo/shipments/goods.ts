import type { ShipmentItem } from "@tallyship/db/client";
import { countOf, many, reads } from "@tallyship/db/reads";
import { formatNumber } from "@tallyship/i18n/format";
import type { Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { isolate, leftToRight } from "@tallyship/pdf/bidi";
import type { GoodsLine, Measured } from "@tallyship/pdf/props/cargo";
import type { Value } from "@tallyship/pdf/props/workbook";
import type { NotNull } from "kysely";
import { groupBy } from "../../../lib/collections";
import { addMeasures, type MeasuredItem, type Measures, measureItem } from "../../../lib/freight/measures";
import { figure, textOf } from "../../company";
import { DAMAGE_LABELS, type DamageStage } from "./condition.rules";
import type { PieceCondition } from "./conditions";
import { countedItems } from "./counted-items";

/** For a view: the items that have such pieces, as documents print them, and the damage to those pieces. */
export function goodsColumns(such: PieceCondition) {
  const items = countedItems(such)
    .select(["item.description", "item.value", "item.hs_code"])
    .select(["item.vin", "item.make", "item.model", "item.year"]);
  const damage = reads
    .selectFrom("pieces")
    .select(["item_id", "damage_noted as noted", "damage", countOf().as("count")])
    .where(such)
    .where("damage_noted", "is not", null)
    .groupBy(["item_id", "damage_noted", "damage"])
    .orderBy("damage_noted", "desc")
    .orderBy("damage")
    .$narrowType<{ noted: NotNull }>();
  return [many(items).as("items"), many(damage).as("damage")] as const;
}

interface PrintedItem
  extends MeasuredItem,
    Pick<ShipmentItem, "shipment_id" | "description" | "hs_code" | "vin" | "make" | "model" | "year"> {
  value: ShipmentItem["value"] | string;
  item_id: string;
  pieces: number;
}

/** An item, measured for those of its pieces that a document covers. */
export interface Goods extends Measures {
  item: PrintedItem;
  damage: Damage[];
}

/** Pieces of one item that have the same damage. */
interface Damage {
  count: number;
  noted: DamageStage;
  damage: string | null;
}

/** In the order in which the shipments were recorded. */
export function goodsOf(row: { items: PrintedItem[]; damage: (Damage & { item_id: string })[] }): Goods[] {
  const damageTo = groupBy(row.damage, ({ item_id }) => item_id);
  return row.items.map((item) => ({
    item,
    damage: damageTo.get(item.item_id) ?? [],
    ...measureItem(item, item.pieces),
  }));
}

/** Such as "Damaged on receipt (2 pieces): crushed corner". */
export function damageRemarks(locale: Locale, { damage }: Pick<Goods, "damage">): string[] {
  return damage.map(({ count, noted, damage: words }) => {
    const what = `${DAMAGE_LABELS[noted]({}, { locale })} (${m.count_pieces({ count }, { locale })})`;
    return words ? m.damage_remark({ what, damage: isolate(words) }, { locale }) : what;
  });
}

export function vehicleOf({ make, model, year }: PrintedItem): string {
  return [make, model, year].filter(Boolean).join(" ");
}

export type MeasureValues = [packages: Value, weight: Value, volume: Value];

/**
 * Weights get as many decimals as the most precise one needs. Cargo without dimensions has no volume, rather than 0.
 */
export function measurer(goods: Goods[]): (measures: Measures) => MeasureValues {
  const fits = (decimals: number): boolean => goods.every(({ weight_kg }) => weight_kg.round(decimals).eq(weight_kg));
  const decimals = [0, 1, 2].find(fits) ?? 3;
  return ({ piece_count, weight_kg, volume_cbm }) => [
    figure(piece_count),
    figure(weight_kg, decimals),
    volume_cbm.eq(0) ? null : figure(volume_cbm, 4),
  ];
}

export function goodsPrinter(locale: Locale, goods: Goods[]): { line(goods: Goods): GoodsLine; total: Measured } {
  const measure = measurer(goods);
  const measured = (measures: Measures): Measured => {
    const [packages = "", weight = "", volume = ""] = measure(measures).map((value) => textOf(locale, value));
    return { packages, weight, volume };
  };
  return {
    total: measured(addMeasures(goods)),
    line({ item, damage, ...measures }) {
      const vin = item.vin ? m.cargo_vin({ vin: leftToRight(item.vin) }, { locale }) : "";
      return {
        ...measured(measures),
        description: item.description,
        details: [vehicleOf(item), vin, ...damageRemarks(locale, { damage })].filter(
          (detail) => detail && detail !== item.description,
        ),
        hsCode: item.hs_code ?? "",
      };
    },
  };
}

/** Says how many of a split shipment's pieces the goods are. */
export function partOf(locale: Locale, { piece_count }: { piece_count: number }, goods: Goods[]): string | undefined {
  const covered = goods.reduce((count, each) => count + each.piece_count, 0);
  if (covered === piece_count) return undefined;
  return m.cargo_part({ aboard: formatNumber(locale, covered), total: formatNumber(locale, piece_count) }, { locale });
}
