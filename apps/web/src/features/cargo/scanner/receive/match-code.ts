import type { CourierNumber } from "@tallyship/api/areas/cargo/parcels/schemas";
import type { LookUp, Snapshot, WarehouseShipment } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { parseScannedCode } from "@tallyship/api/areas/cargo/warehouse/scanned-code.rules";
import { bareKey } from "@tallyship/api/lib/bare-key";
import type { Owner, ReceiveValues } from "./values";

/** What a code stands for, as a shipping mark and as a courier number. */
export type Found = Pick<LookUp, "customer" | "courier_numbers">;

export function numbersLike(typed: string, { courier_numbers }: Snapshot): CourierNumber[] {
  const key = bareKey(typed);
  return key ? courier_numbers.filter(({ number }) => bareKey(number) === key) : [];
}

/** What the customer said the parcel with this number holds. */
export function announcedContents(
  { customer, supplier_reference }: Pick<ReceiveValues, "customer" | "supplier_reference">,
  warehouse: Snapshot,
): string {
  const isTheirs = ({ kind, customer_id }: CourierNumber): boolean =>
    kind === "announced" && customer_id === customer?.id;
  return numbersLike(supplier_reference, warehouse).find(isTheirs)?.detail ?? "";
}

export function repackedShipment(barcode: string, { shipments }: Snapshot): WarehouseShipment | undefined {
  return shipments.find(({ retired_barcodes }) => retired_barcodes?.includes(barcode));
}

/** As far as the device can tell. */
export function isOwnLabel(scanned: string, warehouse: Snapshot): boolean {
  const { code, tracking_number } = parseScannedCode(scanned);
  return (
    !!tracking_number || warehouse.pieces.some(({ barcode }) => barcode === code) || !!repackedShipment(code, warehouse)
  );
}

export function findInCopy(code: string, warehouse: Snapshot): Found {
  const key = bareKey(code);
  const { customers } = warehouse;
  const customer =
    customers.find((each) => [each.shipping_mark, ...each.former_marks].some((mark) => bareKey(mark) === key)) ??
    customers.find((each) => each.code.toUpperCase() === code);
  return { customer: (key && customer) || null, courier_numbers: numbersLike(code, warehouse) };
}

export interface Candidate {
  owner: Owner;
  /** Undefined for the customer whose mark it is. */
  by?: CourierNumber;
}

export interface Match {
  candidates: Candidate[];
  /** Cargo with this number that is in the warehouse already. */
  earlier: CourierNumber[];
  /** It leads to one customer, and nothing speaks against them. */
  isCertain: boolean;
}

export function matchOf({ customer, courier_numbers: numbers }: Found): Match {
  // A mark wins: anyone can announce it as a number, and it may once have been typed as a reference.
  if (customer) return { candidates: [{ owner: customer }], earlier: [], isCertain: true };
  const named = numbers.flatMap((by): Candidate[] => {
    const { customer_id: id, customer_name: name, shipping_mark } = by;
    return id ? [{ owner: { id, name: name ?? "", shipping_mark }, by }] : [];
  });
  const candidates = named.filter(
    ({ owner }, index, all) => all.findIndex((each) => each.owner.id === owner.id) === index,
  );
  const earlier = numbers.filter(({ kind }) => kind !== "announced");
  const isCertain = candidates.length === 1 && earlier.length === 0 && !numbers.some(({ contested }) => contested);
  return { candidates, earlier, isCertain };
}
