import { m } from "@tallyship/i18n/messages";
import { bareKey } from "../../../lib/bare-key";

export const PARCEL_STATUSES = ["expected", "arrived"] as const;
export type ParcelStatus = (typeof PARCEL_STATUSES)[number];

export const PARCEL_STATUS_LABELS: Record<ParcelStatus, () => string> = {
  expected: m.parcel_expected,
  arrived: m.parcel_arrived,
};

/** For each customer. */
export const MAX_EXPECTED_PARCELS = 200;

/** Couriers have no common format, but none uses fewer than five characters or goes without a digit. */
export function couldBeCourierNumber(text: string): boolean {
  return /^(?=.*\d)[A-Z\d]{5,60}$/.test(bareKey(text));
}
