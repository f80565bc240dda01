import type { Locale } from "./locales";

// Day before month in English, and Western digits in Arabic: they match the labels on cartons and containers.
export const INTL_LOCALES: Record<Locale, string> = { en: "en-GB", fr: "fr-FR", ar: "ar-u-nu-latn" };

/** Making a formatter takes far longer than using one. Currencies and time zones are few, so they are all kept. */
function cached<Options, Formatter>(
  Make: new (locale: string, options: Options) => Formatter,
): (locale: Locale, options: Options) => Formatter {
  const made = new Map<string, Formatter>();
  return (locale, options) => {
    const key = locale + JSON.stringify(options);
    const formatter = made.get(key) ?? new Make(INTL_LOCALES[locale], options);
    made.set(key, formatter);
    return formatter;
  };
}

const numberFormat = cached<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);
const dateFormat = cached<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);

export function formatNumber(locale: Locale, value: number | string, maxDecimals = 3): string {
  return numberFormat(locale, { maximumFractionDigits: maxDecimals }).format(exact(value));
}

/** With exactly so many decimals, so that a column of figures lines up. */
export function formatFixed(locale: Locale, value: number | string, decimals: number): string {
  const options = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return numberFormat(locale, options).format(exact(value));
}

/** `amount` is a decimal string as the API gives it, and keeps exactly its decimals. */
export function formatMoney(locale: Locale, amount: string, currency: string): string {
  const decimals = amount.split(".")[1]?.length ?? 0;
  const shown = numberFormat(locale, {
    style: "currency",
    currency,
    // Several currencies share "$" and "FCFA"; only the euro's sign is never in doubt.
    currencyDisplay: currency === "EUR" ? "symbol" : "code",
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  }).format(exact(amount));
  // In Arabic, Intl's left-to-right mark before a minus sign would pull the currency to the figure's other side.
  return shown.replace(/\u200e-[\d.,]+/, "$&\u200f");
}

export function formatPercent(locale: Locale, percentage: number | string, maxDecimals = 1): string {
  const options = { style: "unit", unit: "percent", maximumFractionDigits: maxDecimals } as const;
  return numberFormat(locale, options).format(exact(percentage));
}

/** A calendar date such as 2027-03-01, which reads the same in every time zone. */
export function formatDate(locale: Locale, date: string): string {
  return formatDay(locale, date, "UTC");
}

/** A month such as 2027-03. */
export function formatMonth(locale: Locale, month: string): string {
  return dateFormat(locale, { month: "long", year: "numeric", timeZone: "UTC" }).format(new Date(`${month}-01`));
}

/** The day on which an instant fell in a time zone. */
export function formatDay(locale: Locale, instant: string, timeZone: string): string {
  const options = { day: "numeric", month: "short", year: "numeric", timeZone } as const;
  return dateFormat(locale, options).format(new Date(instant));
}

export function formatInstant(locale: Locale, instant: string, timeZone: string): string {
  const options = {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZone,
  } as const;
  return dateFormat(locale, { ...options, hourCycle: "h23" }).format(new Date(instant));
}

/** For a document, which may be read anywhere: "31 Dec 2026, 23:13 (Africa/Dakar)". */
export function formatZonedInstant(locale: Locale, instant: string, timeZone: string): string {
  const [time, zone] = [formatInstant(locale, instant, timeZone), timeZone.replaceAll("_", " ")];
  // Brackets around Latin text come apart when a right-to-left line wraps.
  return locale === "ar" ? `${time} بتوقيت ${zone}` : `${time} (${zone})`;
}

export function countryName(locale: Locale, code: string): string {
  return new Intl.DisplayNames(locale, { type: "region" }).of(code) ?? code;
}

export function currencyName(locale: Locale, code: string): string {
  return new Intl.DisplayNames(locale, { type: "currency" }).of(code) ?? code;
}

/** Intl reads a decimal string digit for digit, where a float would round a large amount. */
function exact(value: number | string): number | Intl.StringNumericLiteral {
  return value as number | Intl.StringNumericLiteral;
}
