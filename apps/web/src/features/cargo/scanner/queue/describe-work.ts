import type { Snapshot } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { isolate } from "@/lib/locale";
import type { Operation } from "../offline";

/** One line that lets a warehouse worker find the cargo again. */
export function describeWork(operation: Operation, warehouse: Snapshot | undefined): string {
  if (operation.kind === "photo") return m.scanner_work_photo();
  if (operation.kind === "finish-stripping") return `${m.scanner_finish()} · ${isolate(operation.containerNumber)}`;
  if (operation.kind === "scan") {
    const sentence = operation.input.action === "load" ? m.scanner_work_load : m.scanner_work_unload;
    return sentence({ barcode: isolate(operation.input.barcode), container: isolate(operation.containerNumber) });
  }
  const count = operation.input.items.reduce((sum, { quantity }) => sum + Number(quantity), 0);
  let names: (string | null | undefined)[];
  if (operation.kind === "unclaimed") names = [operation.input.reference, operation.input.marks];
  else {
    const { shipment_id, customer_id, tracking_number } = operation.input;
    const shipment = warehouse?.shipments.find(({ id }) => id === shipment_id);
    const customer = warehouse?.customers.find(({ id }) => id === customer_id);
    // The shipment may have been given to someone else since the customer was chosen.
    const isTheirs = !customer_id || shipment?.customer_id === customer_id;
    names = [
      customer?.name ?? (isTheirs ? shipment?.customer_name : undefined),
      shipment?.tracking_number ?? tracking_number,
    ];
  }
  return [
    m.scanner_receive(),
    m.count_pieces({ count }),
    ...names.flatMap((name) => (name ? [isolate(name)] : [])),
  ].join(" · ");
}
