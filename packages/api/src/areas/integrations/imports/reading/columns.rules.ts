import { m } from "@tallyship/i18n/messages";
import type { ImportKind } from "../schemas";
import type { ImportField } from "./fields.rules";

/** How the columns that hold no text are read. A count has no decimals, so 1,250 is not in doubt there. */
export const COLUMN_TYPES: Record<string, "number" | "count" | "date" | undefined> = {
  base_price: "number",
  credit_terms_days: "count",
  quantity: "count",
  units_per_piece: "count",
  volume_cbm: "number",
  unit_volume_cbm: "number",
  paid: "number",
  debit: "number",
  credit: "number",
  weight_kg: "number",
  unit_weight_kg: "number",
  length_cm: "number",
  width_cm: "number",
  height_cm: "number",
  dimensions: "number",
  value: "number",
  amount: "number",
  received_on: "date",
  issue_date: "date",
  due_date: "date",
};

export const OWNER_FIELDS = ["customer", "customer_code", "customer_name", "customer_phone"] as const;

export const holdsFigures = (field: string | null): boolean => /number|count/.test(COLUMN_TYPES[field ?? ""] ?? "");

export const SIDES = ["length_cm", "width_cm", "height_cm"];
export const PORT_FIELDS = ["origin_port", "destination_port"] as const;

/** How each of a row's amounts counts toward what is owed. */
export const AMOUNT_SIGNS: Record<string, 1 | -1> = { amount: 1, debit: 1, paid: -1, credit: -1 };

/** Fields whose values can be summed down a column. A merged cell in one of them counts once. */
export const ADDED_FIELDS = ["quantity", "weight_kg", "volume_cbm", "value", ...Object.keys(AMOUNT_SIGNS)];

/** One field of each list must have a column. */
export const NEEDED_FIELDS: Record<ImportKind, (readonly [string, ...string[]])[]> = {
  customers: [["name", "company", "first_name"]],
  shipments: [
    [...OWNER_FIELDS, "marks"],
    ["origin_port"],
    ["destination_port"],
    ["description"],
    ["quantity"],
    ["weight_kg", "unit_weight_kg"],
  ],
  opening_balances: [OWNER_FIELDS, ["amount", "debit", "credit"]],
};

/** The columns of each template. */
export const TEMPLATE_HEADINGS: { [Kind in ImportKind]: Partial<Record<ImportField[Kind], () => string>> } = {
  customers: {
    code: m.customer_code,
    name: m.label_name,
    phone: m.label_phone,
    email: m.label_email,
    type: m.label_type,
    company: m.customer_company,
    tax_number: m.company_tax_number,
    location: m.label_location,
    address: m.label_address,
    language: m.customer_language,
    credit_terms_days: m.customer_credit_days,
    notes: m.label_notes,
  },
  shipments: {
    customer: m.label_customer,
    origin_port: m.label_origin_port,
    destination_port: m.label_destination_port,
    description: m.label_description,
    quantity: m.label_quantity,
    weight_kg: m.import_file_weight,
    length_cm: m.import_file_length,
    width_cm: m.import_file_width,
    height_cm: m.import_file_height,
    volume_cbm: m.import_file_volume,
    tracking_number: m.label_tracking_number,
    received_on: m.import_file_received_on,
    value: m.import_file_value,
    hs_code: m.import_file_hs_code,
    vin: m.import_file_vin,
    marks: m.shipment_marks,
    consignee_name: m.import_file_consignee,
    consignee_phone: m.import_file_consignee_phone,
    category: m.item_category,
  },
  opening_balances: {
    customer: m.label_customer,
    amount: m.import_file_amount,
    currency: m.import_file_currency,
    issue_date: m.import_file_issue_date,
    due_date: m.import_file_due_date,
    reference: m.import_file_reference,
    notes: m.label_notes,
  },
};

/** For the fields that no template has. */
const OTHER_LABELS: Record<string, () => string> = {
  first_name: m.importer_field_first_name,
  other_phones: m.label_other_phones,
  base_price: m.importer_field_base_price,
  customer_code: m.importer_field_customer_code,
  customer_name: m.importer_field_customer_name,
  customer_phone: m.importer_field_customer_phone,
  type: m.label_type,
  units_per_piece: m.importer_field_units_per_piece,
  unit_weight_kg: m.importer_field_unit_weight,
  unit_volume_cbm: m.importer_field_unit_volume,
  dimensions: m.item_dimensions,
  currency: m.import_file_currency,
  paid: m.importer_field_paid,
  debit: m.importer_field_debit,
  credit: m.importer_field_credit,
  status: m.importer_field_status,
  entry_type: m.importer_field_entry_type,
  country: m.importer_field_country,
};

/** A field's heading in a file that is to be imported. */
export function fileHeading(kind: ImportKind, field: string): string {
  return ((TEMPLATE_HEADINGS[kind] as Record<string, () => string>)[field] ?? OTHER_LABELS[field])?.() ?? field;
}

const FIELD_LABELS: Record<string, (() => string) | undefined> = {
  ...TEMPLATE_HEADINGS.customers,
  ...TEMPLATE_HEADINGS.shipments,
  ...TEMPLATE_HEADINGS.opening_balances,
  ...OTHER_LABELS,
  customer: m.importer_field_customer,
  amount: m.pdf_amount,
  issue_date: m.pdf_issue_date,
  received_on: m.importer_field_received,
};

/** A field's name in a preview: in its columns, questions, notes and errors. */
export function fieldLabel(field: string): string {
  return FIELD_LABELS[field]?.() ?? field;
}
