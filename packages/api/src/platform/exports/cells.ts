import { m } from "@tallyship/i18n/messages";
import type { Value } from "@tallyship/pdf/props/workbook";
import { big } from "../../lib/money";
import { offsetAt } from "../../lib/zone-offsets";
import type { Tenant } from "../tenancy/schemas";

type Maybe<T> = T | null | undefined;

export function number(value: Maybe<number>, decimals = 0): Value {
  if (value === null || value === undefined) return null;
  return { number: (Number.isSafeInteger(value) ? value : big(value)).toFixed(decimals), decimals };
}

export const kg = (value: Maybe<number>): Value => number(value, 3);
export const cbm = (value: Maybe<number>): Value => number(value, 4);

/** Money or a rate, with the decimals that the API gives it. */
export function exact(value: Maybe<string>): Value {
  return value ? { number: value, decimals: value.split(".")[1]?.length ?? 0 } : null;
}

export const day = (date: Maybe<string>): Value => (date ? { date } : null);

/** An instant, as the company's clock showed it. */
export function moment(instant: Maybe<string | Date>, { timezone }: Tenant): Value {
  if (!instant) return null;
  const time = new Date(instant).getTime();
  const shown = new Date(time + offsetAt(timezone, time)).toISOString();
  return { date: shown.slice(0, 10), time: shown.slice(11, 19) };
}

export const yesNo = (value: boolean): string => (value ? m.label_yes() : m.label_no());
type Port = { code: string; name: string };

export const port = (place: Maybe<Port>): Value => (place ? `${place.name} (${place.code})` : null);
export const several = (values: Maybe<string>[]): string => [...new Set(values.filter(Boolean))].join(", ");

/** The columns that many lists have. */
type Of<Row> = [heading: () => string, cell: (row: Row, tenant: Tenant) => Value];

export const CREATED: Of<{ created_at: string | Date }> = [
  m.label_created,
  (row, tenant) => moment(row.created_at, tenant),
];
export const CURRENCY: Of<{ currency: string }> = [m.books_currency, (row) => row.currency];
export const NOTES: Of<{ notes: string | null }> = [m.label_notes, (row) => row.notes];

export const CUSTOMER: Of<{ customer: { code: string; name: string } }>[] = [
  [m.pdf_customer_code, (row) => row.customer.code],
  [m.label_customer, (row) => row.customer.name],
];

export const PORTS: Of<{ origin: Port; destination: Port | null }>[] = [
  [m.label_origin_port, (row) => port(row.origin)],
  [m.label_destination_port, (row) => port(row.destination)],
];

export const MEASURES: Of<{ piece_count: number; weight_kg: number; volume_cbm: number }>[] = [
  [m.label_pieces, (row) => number(row.piece_count)],
  [m.reports_weight_kg, (row) => kg(row.weight_kg)],
  [m.reports_volume_cbm, (row) => cbm(row.volume_cbm)],
];
