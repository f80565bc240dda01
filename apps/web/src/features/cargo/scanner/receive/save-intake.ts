import { newBarcode, newTrackingNumber } from "@tallyship/api/areas/cargo/shipments/tracking-number.rules";
import { damagedQuantities } from "@tallyship/api/areas/cargo/warehouse/damaged-lines.rules";
import type { Snapshot } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { newUnclaimedReference } from "@tallyship/api/areas/cargo/warehouse/status.rules";
import { m } from "@tallyship/i18n/messages";
import { toast } from "sonner";
import type { Photo } from "@/components/files/photo-field";
import { photoFile } from "@/features/cargo/warehouse/upload-photos";
import { isolate } from "@/lib/locale";
import { newId } from "@/lib/new-id";
import { enqueue } from "../offline";
import { chosenCategory, offerCategories } from "./categories";
import type { Intake } from "./draft";
import { isOwnLabel } from "./match-code";
import { linesOf, type ReceiveValues } from "./values";

/** Fails as the server would, so that the form shows it. */
function refusal(error: string): Error {
  return Object.assign(new Error(error), { data: { httpStatus: 400, body: { error } } });
}

/** Queues the cargo, then its photos. Every number on its labels is made here, so that they print with no connection. */
export async function saveIntake(values: ReceiveValues, photos: Photo[], warehouse: Snapshot): Promise<Intake> {
  const { customer, shipment, undecided: _, route_id, key_count, damage, ...details } = values;
  const route = shipment ?? warehouse.routes.find(({ id }) => id === route_id);
  if (!route) throw refusal(m.invalid_route_unavailable());
  if (isOwnLabel(values.supplier_reference, warehouse))
    throw refusal(m.parcel_own_label({ code: isolate(values.supplier_reference) }));
  const offer = offerCategories(values, warehouse);
  const categories = values.items.map((line) => chosenCategory(line, offer) ?? offer.proposed);
  if (offer.mustChoose && categories.includes(undefined)) throw refusal(m.receive_choose_category());

  const id = newId();
  const items = linesOf(values).map((item, line) => ({
    ...item,
    category_id: categories[line],
    barcodes: Array.from({ length: item.quantity }, newBarcode),
  }));
  const { origin_port, destination_port, origin, destination } = route;
  const occurred_at = new Date().toISOString();
  const cargo = {
    ...details,
    id,
    items,
    origin_port,
    destination_port,
    occurred_at,
    damage: values.condition === "damaged" ? damage : undefined,
    key_count: values.type === "cars" ? key_count : null,
  };
  const kind = customer ? "drop-off" : "unclaimed";
  const reference = customer
    ? (shipment?.tracking_number ?? newTrackingNumber(warehouse.tracking_prefix, origin_port))
    : newUnclaimedReference();

  if (customer) {
    const owner = { customer_id: customer.id, shipment_id: shipment?.id ?? newId(), tracking_number: reference };
    await enqueue({
      kind: "drop-off",
      input: { ...cargo, ...owner, marks: cargo.marks || undefined },
    });
  } else await enqueue({ kind: "unclaimed", input: { ...cargo, reference } });
  for (const [index, photo] of photos.entries()) {
    const file = photoFile(photo, reference, index);
    // The cargo is queued by now. Saving it again would print barcodes that the server never gets.
    await enqueue({ kind: "photo", of: kind, input: { id }, file }).catch(() =>
      toast.error(m.receive_photo_not_kept()),
    );
  }

  const barcodes = items.flatMap((item) => item.barcodes);
  const quantities = damagedQuantities(cargo);
  const damaged = items.flatMap((item, line) => item.barcodes.slice(0, quantities[line]));
  return {
    id,
    kind,
    damaged: damaged.length < barcodes.length ? damaged : [],
    labels: {
      reference,
      journey: customer
        ? { origin: origin.name, destination, consignee: shipment?.consignee_name ?? customer.name }
        : undefined,
      marks: shipment?.marks || values.marks || customer?.shipping_mark,
      received_at: occurred_at,
      earlier: shipment?.received.piece_count ?? 0,
      barcodes,
    },
  };
}
