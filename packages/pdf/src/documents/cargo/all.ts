import { BillOfLading } from "./bill-of-lading";
import { ContainerReport } from "./container-report";
import { DeliveryReceipt } from "./delivery-receipt";
import { Labels } from "./labels";
import { LoadingSheet } from "./loading-sheet";
import { Manifest } from "./manifest";
import { MarkCard } from "./mark-card";
import { StrippingReport } from "./stripping-report";
import { WarehouseReceipt } from "./warehouse-receipt";

export const CARGO_DOCUMENTS = {
  manifest: Manifest,
  containerReport: ContainerReport,
  billOfLading: BillOfLading,
  warehouseReceipt: WarehouseReceipt,
  deliveryReceipt: DeliveryReceipt,
  labels: Labels,
  markCard: MarkCard,
  loadingSheet: LoadingSheet,
  strippingReport: StrippingReport,
};
