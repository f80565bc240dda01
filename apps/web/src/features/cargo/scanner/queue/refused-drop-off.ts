import { newTrackingNumber } from "@tallyship/api/areas/cargo/shipments/tracking-number.rules";
import type { Snapshot } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { newId } from "@/lib/new-id";
import type { Entry, Operation } from "../offline";

// Other ways to record a refused drop-off. Each keeps its cargo, barcodes and time.

const MAX_MARKS = 200;

/** The refusals that say that the shipment can no longer take this customer's cargo. */
const SHIPMENT_GONE = ["shipment_of_other_customer", "shipment_closed", "pieces_after_sailing"];

/** For the office to give an owner. Its marks name the chosen customer, since the shipment may now be someone else's. */
export function asUnclaimed({ operation, refusal }: Entry, warehouse: Snapshot | undefined): Operation | undefined {
  if (operation.kind !== "drop-off") return undefined;
  const { shipment_id, customer_id, tracking_number, ...cargo } = operation.input;
  const origin_port = cargo.origin_port ?? warehouse?.shipments.find(({ id }) => id === shipment_id)?.origin_port;
  if (!origin_port) return undefined;
  const customer = warehouse?.customers.find(({ id }) => id === customer_id);
  const ownNumber = refusal?.code !== "shipment_of_other_customer" && tracking_number;
  const clues = [cargo.marks || ownNumber, customer && `${customer.name} (${customer.shipping_mark})`];
  const marks = clues.filter(Boolean).join(" · ").slice(0, MAX_MARKS);
  return { kind: "unclaimed", input: { ...cargo, origin_port, marks } };
}

export function needsNewShipment({ operation, refusal }: Entry): boolean {
  if (operation.kind !== "drop-off") return false;
  const { customer_id, origin_port, destination_port } = operation.input;
  return !!(customer_id && origin_port && destination_port) && SHIPMENT_GONE.includes(refusal?.code ?? "");
}

/** `entry`, and those of `refused` that were for the same customer and shipment, on one new shipment. */
export function onNewShipment(entry: Entry, refused: Entry[], { tracking_prefix }: Snapshot): [Entry, Operation][] {
  if (entry.operation.kind !== "drop-off") return [];
  const { shipment_id, customer_id, origin_port } = entry.operation.input;
  const shipment = { shipment_id: newId(), tracking_number: newTrackingNumber(tracking_prefix, origin_port ?? "") };
  const others = refused.filter((each) => each.id !== entry.id && needsNewShipment(each));
  return [entry, ...others].flatMap((each): [Entry, Operation][] => {
    const { operation } = each;
    if (operation.kind !== "drop-off") return [];
    const isAlike = operation.input.shipment_id === shipment_id && operation.input.customer_id === customer_id;
    return isAlike ? [[each, { ...operation, input: { ...operation.input, ...shipment } }]] : [];
  });
}
