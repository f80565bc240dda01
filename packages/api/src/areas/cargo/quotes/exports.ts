import { m } from "@tallyship/i18n/messages";
import { SHIPMENT_TYPE_LABELS } from "../../../lib/freight/shipment-types";
import { CREATED, CURRENCY, day, exact, PORTS, several } from "../../../platform/exports/cells";
import { listOf } from "../../../platform/exports/list-export";
import { listQuotesInput } from "./input.schemas";
import { quoteListOut } from "./output.schemas";
import { listQuotes } from "./queries";
import { QUOTE_STATUS_LABELS } from "./rules";

export const quotesExport = listOf({
  permission: "records:read",
  input: listQuotesInput,
  query: listQuotes,
  output: quoteListOut,
  rows: (page) => page.quotes,
}).columns([
  [m.quote_result, (row) => row.quote_number],
  [m.label_status, (row) => QUOTE_STATUS_LABELS[row.status]()],
  [m.pdf_customer_code, (row) => (row.customer ?? row.booking?.customer)?.code ?? null],
  [m.label_name, (row) => (row.customer ?? row.booking?.customer ?? row.contact)?.name ?? null],
  [m.label_phone, (row) => (row.customer ?? row.booking?.customer ?? row.contact)?.phone ?? null],
  ...PORTS,
  [m.label_type, (row) => SHIPMENT_TYPE_LABELS[row.type]()],
  [m.label_description, (row) => several(row.items.map((item) => item.description ?? item.category_name))],
  CURRENCY,
  [m.quote_total, (row) => exact(row.total)],
  [m.quotes_valid_until, (row) => day(row.valid_until)],
  [m.label_tracking_number, (row) => row.booking?.tracking_number ?? null],
  CREATED,
]);
