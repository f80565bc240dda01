import { m } from "@tallyship/i18n/messages";

export const FLOOR_GROUPINGS = ["destination", "customer", "shelf", "age"] as const;
export type FloorGrouping = (typeof FLOOR_GROUPINGS)[number];

export const AGE_BANDS = ["under_7", "7_to_13", "14_to_29", "30_or_more"] as const;
export type AgeBand = (typeof AGE_BANDS)[number];

/** The whole days at which each band starts. */
export const AGE_BAND_STARTS: Record<AgeBand, number> = { under_7: 0, "7_to_13": 7, "14_to_29": 14, "30_or_more": 30 };

export const AGE_BAND_LABELS: Record<AgeBand, () => string> = {
  under_7: m.floor_age_under_7,
  "7_to_13": m.floor_age_7_to_13,
  "14_to_29": m.floor_age_14_to_29,
  "30_or_more": m.floor_age_30_or_more,
};
