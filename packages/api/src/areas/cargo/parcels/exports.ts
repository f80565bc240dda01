import { m } from "@tallyship/i18n/messages";
import { CREATED, CUSTOMER, moment } from "../../../platform/exports/cells";
import { listOf } from "../../../platform/exports/list-export";
import { listParcels } from "./queries";
import { PARCEL_STATUS_LABELS } from "./rules";
import { listParcelsInput, parcelListOut } from "./schemas";

export const parcelsExport = listOf({
  permission: "own_records:read",
  input: listParcelsInput,
  query: listParcels,
  output: parcelListOut,
  rows: (page) => page.parcels,
}).columns([
  [m.parcel_number, (row) => row.courier_number],
  [m.label_status, (row) => PARCEL_STATUS_LABELS[row.status]()],
  ...CUSTOMER,
  [m.label_description, (row) => row.description],
  [m.label_tracking_number, (row) => row.shipment?.tracking_number ?? null],
  [m.receive_received, (row, tenant) => moment(row.arrived_at, tenant)],
  CREATED,
]);
