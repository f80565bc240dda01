import { servesType } from "@tallyship/api/areas/billing/categories/schemas";
import type { Snapshot } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { m } from "@tallyship/i18n/messages";
import type { Option } from "@/components/ui/input";
import type { Line, ReceiveValues } from "./values";

const GENERAL = "";

export interface CategoryOffer {
  /** Empty where the company has no category for this type of cargo. */
  options: Option[];
  /** For a line whose category was not chosen. Undefined leaves it to the server, which keeps the shipment's. */
  proposed?: string;
  /** Says where the proposal comes from, or why there is none. */
  hint?: string;
  mustChoose?: boolean;
}

/** The categories that a booking or the last delivery names. Null is general cargo. */
function namedFor(
  { customer, shipment }: ReceiveValues,
  { customers, shipments }: Snapshot,
): (string | null)[] | undefined {
  if (shipment) return shipments.find(({ id }) => id === shipment.id)?.category_ids;
  return customer ? [customers.find(({ id }) => id === customer.id)?.last_category_id ?? null] : undefined;
}

export function offerCategories(values: ReceiveValues, warehouse: Snapshot): CategoryOffer {
  const own = warehouse.categories
    .filter((category) => servesType(category, values.type))
    .map(({ id, name }) => ({ value: id, label: name }))
    .sort((a, b) => a.label.localeCompare(b.label));
  if (own.length === 0) return { options: [] };

  const options = [{ value: GENERAL, label: m.category_general() }, ...own];
  const [named, ...others] = namedFor(values, warehouse) ?? [];
  if (others.length > 0) return { options, mustChoose: true, hint: m.receive_choose_category() };
  if (own.some(({ value }) => value === named)) {
    const hint = values.shipment?.status === "booked" ? m.receive_category_booked() : m.receive_category_last();
    return { options, proposed: named ?? undefined, hint };
  }
  // The shipment's category may be archived, or too new for this copy. Unclaimed cargo takes its shipment's later.
  const isUnknown = named === undefined || (named !== null && !!values.shipment);
  return { options, proposed: isUnknown ? undefined : GENERAL };
}

/** A choice that was made for the other type of cargo no longer counts. */
export function chosenCategory({ category_id }: Line, { options }: CategoryOffer): string | undefined {
  return options.find(({ value }) => value === category_id)?.value;
}
