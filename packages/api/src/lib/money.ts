import { formatMoney } from "@tallyship/i18n/format";
import { m } from "@tallyship/i18n/messages";
import { getLocale } from "@tallyship/i18n/runtime";
import Big from "big.js";
import { invalidFields } from "./refusals";

/** An exact decimal: a string from the wire, a Big, or a database Decimal. */
export type Exact = string | number | { toFixed(): string };

// ISO 4217 decimals other than 2. Intl cannot supply them: it reports what is customary, not the standard.
const UNUSUAL_DECIMALS: [number, string][] = [
  [0, "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"],
  [3, "BHD IQD JOD KWD LYD OMR TND"],
  [4, "CLF UYW"],
];
const DECIMALS = new Map(
  UNUSUAL_DECIMALS.flatMap(([decimals, codes]) => codes.split(" ").map((code) => [code, decimals])),
);

/** ISO 4217 has withdrawn these, though Intl may list them. Amounts that were stored in one must still be paid and refunded. */
const WITHDRAWN = ["ANG", "BGN", "CUC", "HRK", "SLL", "ZWL"];

/** Every accepted currency. */
export const CURRENCIES: readonly string[] = [
  ...new Set([...Intl.supportedValuesOf("currency"), ...DECIMALS.keys(), "VED", "XCG", "ZWG", ...WITHDRAWN]),
].sort();

/** The currencies offered in forms. */
export const CURRENT_CURRENCIES: readonly string[] = CURRENCIES.filter((code) => !WITHDRAWN.includes(code));

export function decimalsOf(currency: string): number {
  return DECIMALS.get(currency) ?? 2;
}

export function big(value: Exact): Big {
  return new Big(typeof value === "object" ? value.toFixed() : value);
}

export function sum(values: Exact[]): Big {
  return values.reduce<Big>((total, value) => total.plus(big(value)), new Big(0));
}

/** To the currency's minor units, half away from zero. */
export function roundToMinor(amount: Exact, currency: string): bigint {
  return BigInt(
    big(amount)
      .times(10 ** decimalsOf(currency))
      .toFixed(0, Big.roundHalfUp),
  );
}

/** An amount that someone typed, in minor units. Extra decimals are refused on `field`, never rounded away. */
export function typedAmount(amount: Exact, currency: string, field: string): bigint {
  const decimals = decimalsOf(currency);
  if (!big(amount).round(decimals).eq(big(amount))) {
    throw invalidFields({ [field]: m.invalid_amount_decimals({ currency, decimals }) });
  }
  return roundToMinor(amount, currency);
}

/** Minor units as the wire's decimal string: "724.80", "14567". */
export function formatMinor(minor: bigint, currency: string): string {
  const decimals = decimalsOf(currency);
  if (decimals === 0) return String(minor);
  const digits = String(minor < 0n ? -minor : minor).padStart(decimals + 1, "0");
  return `${minor < 0n ? "-" : ""}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

/** A price with the currency's decimals, or more where it has more: "320.00", "0.1212". */
export function formatPrice(price: Exact, currency: string): string {
  const ownDecimals = big(price).toFixed().split(".")[1]?.length ?? 0;
  return big(price).toFixed(Math.max(ownDecimals, decimalsOf(currency)));
}

export function fromMinor(minor: bigint, currency: string): Big {
  return new Big(formatMinor(minor, currency));
}

export function sumMinor(amounts: bigint[]): bigint {
  return amounts.reduce((total, amount) => total + amount, 0n);
}

export function least(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

/** How far `amount` goes past `limit`, or 0. */
export function excess(amount: bigint, limit: bigint): bigint {
  return amount > limit ? amount - limit : 0n;
}

/** `amount` × `part` ÷ `whole`, rounded half up. None of them is negative. */
export function shareOf(amount: bigint, part: bigint, whole: bigint): bigint {
  return whole === 0n ? 0n : (2n * amount * part + whole) / (2n * whole);
}

/** Splits an amount in proportion to `weights`, to the last minor unit, by the largest remainder method. */
export function spread(amount: bigint, weights: bigint[]): bigint[] {
  const whole = sumMinor(weights);
  if (whole === 0n) return weights.map((_, index) => (index === 0 ? amount : 0n));
  const parts = weights.map((weight) => ({ share: (amount * weight) / whole, rest: (amount * weight) % whole }));
  const odd = Number(amount - sumMinor(parts.map(({ share }) => share)));
  for (const part of [...parts].sort((a, b) => Number(b.rest - a.rest)).slice(0, odd)) part.share += 1n;
  return parts.map(({ share }) => share);
}

/** Fills each place in turn, up to its room, until the amount runs out. Places that get nothing are left out. */
export function fillInOrder<Place>(
  amount: bigint,
  places: Place[],
  roomIn: (place: Place) => bigint,
): [Place, bigint][] {
  let left = amount;
  return places.flatMap((place): [Place, bigint][] => {
    const part = least(left, roomIn(place));
    if (part <= 0n) return [];
    left -= part;
    return [[place, part]];
  });
}

/** Leaves room to add thousands of such amounts in a 64-bit column. */
const MAX_MINOR = 10n ** 15n;

/** For computed amounts, which can exceed the limits of the fields that they came from. */
export function assertStorable(minor: bigint, field: string): void {
  if (minor > MAX_MINOR) throw invalidFields({ [field]: m.invalid_amount_too_large() });
}

type Formatted<Row> = { [Field in keyof Row]: Row[Field] extends bigint ? string : Row[Field] };

/** A row with each of its amounts as the wire's decimal string. */
export function formatAmounts<Row extends object>(row: Row, currency: string): Formatted<Row> {
  const formatted = { ...row } as Record<string, unknown>;
  for (const field in formatted) {
    const value = formatted[field];
    if (typeof value === "bigint") formatted[field] = formatMinor(value, currency);
  }
  return formatted as Formatted<Row>;
}

/** For a sentence in the caller's language: "USD 724.80", "724,80 USD". */
export function spellAmount(minor: bigint, currency: string): string {
  return formatMoney(getLocale(), formatMinor(minor, currency), currency).replaceAll("\u00a0", " ");
}
