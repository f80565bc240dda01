import type { CourierNumber } from "@tallyship/api/areas/cargo/parcels/schemas";
import type { Snapshot } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { bareKey } from "@tallyship/api/lib/bare-key";
import { type Entry, isIntake } from "./operations";

/** The snapshot's courier numbers, with those that this device has received since, whose parcels have then arrived. */
export function withQueuedNumbers({ courier_numbers, customers }: Snapshot, entries: Entry[]): CourierNumber[] {
  const queued = entries.flatMap(({ id, state, operation }): CourierNumber[] => {
    if (!isIntake(operation) || (state !== "waiting" && state !== "sent")) return [];
    const number = operation.input.supplier_reference;
    if (!number || courier_numbers.some((known) => known.id === id)) return [];
    const cargo = { id, number, customer_id: null, customer_name: null, shipping_mark: null, contested: false };
    if (operation.kind === "unclaimed")
      return [{ ...cargo, kind: "unclaimed", detail: operation.input.reference ?? null }];

    const { customer_id = null, tracking_number: detail = null } = operation.input;
    const { name = null, shipping_mark = null } = customers.find((each) => each.id === customer_id) ?? {};
    return [{ ...cargo, kind: "received", customer_id, customer_name: name, shipping_mark, detail }];
  });
  const hasArrived = ({ kind, customer_id, number }: CourierNumber): boolean =>
    kind === "announced" &&
    queued.some((each) => each.customer_id === customer_id && bareKey(each.number) === bareKey(number));
  return [...courier_numbers.filter((each) => !hasArrived(each)), ...queued];
}
