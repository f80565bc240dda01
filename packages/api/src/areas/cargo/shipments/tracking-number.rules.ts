import { randomCode } from "../../../lib/random-code";
import { TYPOGRAPHIC_DASHES, westernDigits, withoutInvisibles } from "../../../lib/typed-values";

/** Such as TS-JEA-7K3M9Q for cargo from AEJEA. */
export function newTrackingNumber(prefix: string, originPort: string): string {
  return `${prefix}-${originPort.slice(-3)}-${randomCode(6)}`;
}

/** The form in which tracking numbers are compared. */
export function trackingKey(trackingNumber: string): string {
  const plain = westernDigits(withoutInvisibles(trackingNumber).normalize("NFKC"));
  return plain.replace(TYPOGRAPHIC_DASHES, "-").trim().toUpperCase();
}

/** Independent of the tracking number, which can be edited after the labels are printed. */
export function newBarcode(): string {
  return `P${randomCode(11)}`;
}

export const looksLikeOwnBarcode = (code: string): boolean => /^P[A-Z\d]{11}$/.test(code);
