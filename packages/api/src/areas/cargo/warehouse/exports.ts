import { m } from "@tallyship/i18n/messages";
import { MEASURES, moment, NOTES, PORTS, several } from "../../../platform/exports/cells";
import { listOf } from "../../../platform/exports/list-export";
import { listMissingInput, listUnclaimedInput } from "./input.schemas";
import { MISSING_STATUS_LABELS, UNCLAIMED_STATUS_LABELS } from "./labels";
import { listMissing } from "./missing-pieces";
import { missingListOut, unclaimedListOut } from "./output.schemas";
import { listUnclaimed } from "./unclaimed";

export const unclaimedCargoExport = listOf({
  permission: "records:read",
  input: listUnclaimedInput,
  query: listUnclaimed,
  output: unclaimedListOut,
  rows: (page) => page.unclaimed_cargo,
}).columns([
  [m.receive_reference, (row) => row.reference],
  [m.label_status, (row) => UNCLAIMED_STATUS_LABELS[row.status]()],
  [m.shipment_marks, (row) => row.marks],
  [m.label_description, (row) => several(row.items.map((item) => item.description))],
  ...PORTS,
  ...MEASURES,
  [m.receive_shelf, (row) => row.shelf],
  [m.receive_supplier_reference, (row) => row.supplier_reference],
  [m.receive_received, (row, tenant) => moment(row.occurred_at, tenant)],
  [m.receive_by, (row) => row.author_name],
  [m.label_tracking_number, (row) => row.shipment?.tracking_number ?? null],
  NOTES,
  [m.item_category, (row) => several(row.items.map((item) => item.category_name))],
]);

export const missingPiecesExport = listOf({
  permission: "records:read",
  input: listMissingInput,
  query: listMissing,
  output: missingListOut,
  rows: (page) => page.missing_pieces,
}).columns([
  [m.cargo_piece, (row) => row.barcode],
  [m.label_status, (row) => MISSING_STATUS_LABELS[row.status]()],
  [m.label_description, (row) => row.description],
  [m.label_tracking_number, (row) => row.tracking_number],
  [m.label_customer, (row) => row.customer_name],
  [m.label_container, (row) => row.container_number],
  [m.label_location, (row) => row.location],
  [m.receive_missing_since, (row, tenant) => moment(row.occurred_at, tenant)],
  NOTES,
]);
