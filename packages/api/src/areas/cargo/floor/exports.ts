import { m } from "@tallyship/i18n/messages";
import { CUSTOMER, cbm, kg, moment, number, PORTS, several } from "../../../platform/exports/cells";
import { listOf } from "../../../platform/exports/list-export";
import { listFloor } from "./queries";
import { floorListOut, listFloorInput } from "./schemas";

export const floorExport = listOf({
  permission: "records:read",
  input: listFloorInput,
  query: listFloor,
  output: floorListOut,
  rows: (page) => page.lots,
}).columns([
  [m.label_tracking_number, (row) => row.tracking_number],
  ...CUSTOMER,
  [m.shipment_marks, (row) => row.marks],
  ...PORTS,
  [m.receive_shelf, (row) => row.shelf],
  [m.label_description, (row) => several(row.descriptions)],
  [m.label_pieces, (row) => number(row.piece_count)],
  [m.reports_weight_kg, (row) => kg(row.weight_kg)],
  [m.reports_volume_cbm, (row) => cbm(row.volume_cbm)],
  [m.floor_unmeasured_pieces, (row) => number(row.unmeasured_piece_count)],
  [m.floor_unmeasured, (row) => several(row.unmeasured_descriptions)],
  [m.floor_damaged_pieces, (row) => number(row.damaged_piece_count)],
  [m.receive_received, (row, tenant) => moment(row.received_at, tenant)],
  [m.floor_days, (row) => number(row.age_days)],
]);
