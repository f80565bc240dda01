import { formatNumber } from "@tallyship/i18n/format";
import { m } from "@tallyship/i18n/messages";
import { getLocale } from "@tallyship/i18n/runtime";
import { hasVolume, type MeasuredItem, measureItems } from "../../../lib/freight/measures";
import type { Warning } from "../../../platform/schemas/outputs";
import type { RepackedTotals } from "./schemas";

type Range = [least: number, most: number];

// As multiples of the old figure. Packaging weighs little, a crate adds some volume, and a press takes much of it away.
const PLAUSIBLE_WEIGHT: Range = [0.8, 1.2];
const PLAUSIBLE_VOLUME: Range = [0.2, 1.5];

export function totalsOf(lines: MeasuredItem[]): RepackedTotals {
  const { piece_count, weight_kg, volume_cbm } = measureItems(lines);
  return {
    piece_count,
    weight_kg: weight_kg.toNumber(),
    volume_cbm: lines.every(hasVolume) ? volume_cbm.toNumber() : null,
  };
}

/** Both figures in words, if the change is implausible. */
function outside(
  [least, most]: Range,
  before: number | null,
  after: number | null,
): Record<"before" | "after", string> | undefined {
  if (!before || after === null || (after / before >= least && after / before <= most)) return undefined;
  return { before: formatNumber(getLocale(), before, 4), after: formatNumber(getLocale(), after, 4) };
}

/** Warns of figures that look mistyped. */
export function measureWarnings(before: RepackedTotals, after: RepackedTotals): Warning[] {
  const weights = outside(PLAUSIBLE_WEIGHT, before.weight_kg, after.weight_kg);
  const volumes = outside(PLAUSIBLE_VOLUME, before.volume_cbm, after.volume_cbm);
  return [
    ...(weights ? [{ code: "weight_changed", message: m.warning_repacked_weight(weights) }] : []),
    ...(volumes ? [{ code: "volume_changed", message: m.warning_repacked_volume(volumes) }] : []),
  ];
}
