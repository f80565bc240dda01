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

/** After NFKC, which makes the full-width forms plain. */
const LIST_SEPARATORS = /[,;/\\|،؛、。\n\r\u2028\u2029]/u;

/** Longer than any group in which one number is written. */
const isLongNumber = (word: string): boolean => /^(?=.*\d).{8,}$/.test(bareKey(word));

/** Two numbers with a courier's letters before each, however they are spaced. */
const TWO_PREFIXED = /[A-Z]{2}\d{8,}[A-Z]{2,}\d{8}/;

export function isSeveralNumbers(text: string): boolean {
  return (
    text.normalize("NFKC").split(LIST_SEPARATORS).filter(bareKey).length > 1 ||
    text.split(/\s+/).filter(isLongNumber).length > 1 ||
    TWO_PREFIXED.test(bareKey(text))
  );
}
