import { m } from "@tallyship/i18n/messages";
import { SHIPMENT_TYPE_LABELS } from "../../../lib/freight/shipment-types";
import { CREATED, CUSTOMER, day, exact, MEASURES, PORTS, several, yesNo } from "../../../platform/exports/cells";
import { listOf } from "../../../platform/exports/list-export";
import { listShipmentsInput } from "./input.schemas";
import { shipmentListOut } from "./output.schemas";
import { listShipments } from "./queries";
import { SHIPMENT_STATUS_LABELS } from "./status.rules";

export const shipmentsExport = listOf({
  permission: "own_records:read",
  input: listShipmentsInput,
  query: listShipments,
  output: shipmentListOut,
  rows: (page) => page.shipments,
}).columns([
  [m.label_tracking_number, (row) => row.tracking_number],
  [m.label_status, (row) => SHIPMENT_STATUS_LABELS[row.status]()],
  [m.label_type, (row) => SHIPMENT_TYPE_LABELS[row.type]()],
  ...CUSTOMER,
  ...PORTS,
  [m.label_description, (row) => several(row.items.map((item) => item.description))],
  ...MEASURES,
  [(tenant) => `${m.item_declared_value()} (${tenant.currency})`, (row) => exact(row.total_value)],
  [m.label_container, (row) => several(row.containers.map((container) => container.container_number))],
  [m.shipment_estimated_delivery, (row) => day(row.estimated_delivery)],
  [m.shipment_consignee, (row) => row.consignee?.name ?? null],
  [m.cargo_consignee_phone, (row) => row.consignee?.phone ?? null],
  [m.shipment_marks, (row) => row.marks],
  [m.shipment_insured, (row) => yesNo(row.insured)],
  CREATED,
  [m.item_category, (row) => several(row.items.map((item) => item.category_name))],
]);
