import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { formatPrice } from "../../../lib/money";
import { joinPhones } from "../../../lib/phones/phone-list";
import { CREATED, exact, NOTES, number } from "../../../platform/exports/cells";
import { listOf } from "../../../platform/exports/list-export";
import { CUSTOMER_TYPE_LABELS } from "./labels";
import { listExportedCustomers } from "./queries";
import { listCustomersInput } from "./schemas";

/** A spreadsheet or an importer could read 1.255 as 1255, but not 1.2550. */
const unambiguous = (price: string | null): string | undefined => price?.replace(/\.\d{3}$/, "$&0");

/** Has every field of an import, under a heading that the importer knows. */
export const customersExport = listOf({
  permission: "records:read",
  input: listCustomersInput,
  query: listExportedCustomers,
  output: z.custom<Awaited<ReturnType<typeof listExportedCustomers>>>(),
  rows: (page) => page.customers,
}).columns([
  [m.customer_code, (row) => row.code],
  [m.label_name, (row) => row.name],
  [m.label_phone, (row) => joinPhones([row.phone, row.other_phones])],
  [m.label_email, (row) => row.email],
  [m.label_type, (row) => CUSTOMER_TYPE_LABELS[row.type]()],
  [m.customer_company, (row) => row.company],
  [m.company_tax_number, (row) => row.tax_number],
  [m.label_location, (row) => row.location],
  [m.label_address, (row) => row.address],
  NOTES,
  [
    ({ currency }) => m.customer_base_price({ currency }),
    (row, { currency }) => exact(unambiguous(row.base_price && formatPrice(row.base_price, currency))),
  ],
  [m.customer_credit_days, (row) => number(row.credit_terms_days)],
  [m.customer_language, (row) => row.language],
  [m.customer_active_shipments, (row) => number(row.active_shipment_count)],
  CREATED,
]);
