import type { Locale } from "@tallyship/i18n/locales";
import type { Mark, Party } from "./common";

export interface CargoDocument {
  locale: Locale;
  number: string;
  mark?: Mark;
  issuer: Party;
}

/** A labelled box of a form. Without a value it stays blank. */
export type Box = [label: string, value: string | null | undefined];

export interface Measured {
  packages: string;
  weight: string;
  volume: string;
}

export interface GoodsLine extends Measured {
  description: string;
  /** The vehicle and its VIN, and any damage. */
  details: string[];
  hsCode: string;
}

/** A name, and the lines of small print under it. */
export type Named = [name: string, ...details: string[]];

export interface ManifestLine extends GoodsLine {
  position: string;
  trackingNumber: string;
  /** On the first line of each shipment. */
  shipment?: { shipper: Named; consignee: Named; marks: string; part?: string };
  value?: string;
}

export interface Listing {
  title: string;
  note?: string;
  columns: { heading: string; figures?: boolean }[];
  rows: string[][];
}

export interface ManifestProps extends CargoDocument {
  facts: Box[];
  lines: ManifestLine[];
  total: Measured & { value?: string };
}

export interface ContainerReportProps extends ManifestProps {
  /** The currency of the declared values. */
  currency: string;
  listings: Listing[];
}

export interface StrippingReportProps extends CargoDocument {
  facts: Box[];
  headings: string[];
  rows: string[][];
}

export interface LoadingSheetProps extends CargoDocument {
  facts: Box[];
  warnings: string[];
  placeHeadings: string[];
  steps: {
    number: number;
    pieces: number;
    trackingNumber: string;
    customer: string;
    goods: string;
    places: string[];
  }[];
}

export interface ShipmentDocument extends CargoDocument {
  shipper: Party;
  consignee: Party;
  origin: string;
  destination: string;
  marks: string | null;
  lines: (GoodsLine & { dimensions: string })[];
  total: Measured;
  issueDate: string;
  terms?: string | null;
}

export interface BillOfLadingProps extends ShipmentDocument {
  /** No damage was known when it sailed. */
  isClean: boolean;
  /** Left out when it is the consignee. */
  notify?: Party;
  /** One for each container. Cargo outside any has one without a number. */
  carriage: Record<"container" | "seal" | "vessel" | "packages" | "onBoard", string>[];
  part?: string;
  placeOfIssue: string;
}

export interface WarehouseReceiptProps extends ShipmentDocument {
  customer: Party;
  /** Left out until the cargo has come in. */
  received?: { on: string; at: string };
  /** The pieces that repacking has since made. `lines` are the cargo as it came. */
  repacked?: string;
  instructions: string | null;
  trackingUrl?: string;
}

export interface DeliveryLine {
  trackingNumber: string;
  description: string;
  notes: string | null;
  condition: string;
  pieces: string;
  remaining: string;
}

export interface DeliveryReceiptProps extends CargoDocument {
  customer: Party;
  recipient: string;
  /** The kind of identity document, and its number. */
  identity: string[];
  facts: Box[];
  lines: DeliveryLine[];
  delivered: string;
  missing?: string;
  remaining?: string;
  notes: string | null;
  /** `image` is a PNG data URL. */
  signature?: { image: string; caption: string };
}

export interface LabelsProps {
  locale: Locale;
  issuerName: string;
  mark?: Mark;
  trackingNumber: string;
  /** The number is then the reference of cargo that has no owner. */
  unclaimed?: boolean;
  origin: string;
  destination: { name: string; code: string; country: string };
  consignee: string;
  marks: string | null;
  date: string;
  pieceCount: number;
  pieces: { number: number; barcode: string; url: string }[];
}

/** Its captions come already worded, since a supplier's language need not be one of the app's. */
export interface MarkCardProps {
  /** Gives the direction. */
  locale: Locale;
  issuerName: string;
  shippingMark: string;
  caption: string;
  instruction: string;
  warehouse?: { name: string; facts: [caption: string, text: string][]; notes: string | null };
  /** Where the warehouse is, for the customer, who may have several cards. */
  place?: { locale: Locale; text: string };
  /** The instruction again, for the customer. */
  translation?: { locale: Locale; text: string };
}

export interface CargoProps {
  markCard: MarkCardProps;
  manifest: ManifestProps;
  containerReport: ContainerReportProps;
  billOfLading: BillOfLadingProps;
  warehouseReceipt: WarehouseReceiptProps;
  deliveryReceipt: DeliveryReceiptProps;
  labels: LabelsProps;
  strippingReport: StrippingReportProps;
  loadingSheet: LoadingSheetProps;
}
