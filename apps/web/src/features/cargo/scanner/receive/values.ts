import type { CargoCondition } from "@tallyship/api/areas/cargo/shipments/condition.rules";
import { itemInput, MAX_PIECES } from "@tallyship/api/areas/cargo/shipments/input.schemas";
import { receiveInput } from "@tallyship/api/areas/cargo/warehouse/input.schemas";
import type { Totals, WarehouseShipment } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { type PieceLine, parsePieceLine } from "@tallyship/api/areas/cargo/warehouse/piece-line.rules";
import { type MeasuredItem, measureItems } from "@tallyship/api/lib/freight/measures";
import type { ShipmentType } from "@tallyship/api/lib/freight/shipment-types";
import { wholeNumber } from "@tallyship/api/platform/schemas/fields";
import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import {
  BLANK_ITEM,
  BLANK_VEHICLE,
  type ItemValues,
  NO_HANDLING,
  NO_VEHICLE,
} from "@/features/cargo/shipments/item-values";

const { quantity: _, ...blankFields } = BLANK_ITEM;
export const BLANK_LINE = { size: "", ...blankFields, ...BLANK_VEHICLE };

/** A shipment's item, with its quantity and dimensions typed together as `size`. */
export type Line = Omit<ItemValues, "id" | "volume_cbm" | keyof PieceLine | keyof typeof BLANK_LINE> &
  typeof BLANK_LINE & { volume_cbm?: string };

export interface Owner {
  id: string;
  name: string;
  shipping_mark?: string | null;
}

/** The form, as it was typed. */
export interface ReceiveValues {
  /** The draft's id. The saved intake gets a new id, since two tabs can hold one draft. */
  id: string;
  /** Null while the owner is unknown. */
  customer: Owner | null;
  /** The booking or open shipment that gains the cargo. */
  shipment: WarehouseShipment | null;
  /** The owner's open shipments, while there are several and the user has not said which gains the cargo. */
  undecided?: WarehouseShipment[];
  route_id: string;
  type: ShipmentType;
  items: (Line & { damaged_quantity?: string })[];
  marks: string;
  condition: CargoCondition;
  damage?: string;
  supplier_reference: string;
  shelf: string;
  key_count: string;
  notes: string;
}

export const BLANK_CARGO = {
  items: [BLANK_LINE],
  marks: "",
  condition: "good",
  supplier_reference: "",
  shelf: "",
  key_count: "",
  notes: "",
} satisfies Partial<ReceiveValues>;

/** Proposes `contents` as the first line's description, unless the user has typed something other than the last proposal. */
export function withProposal(items: ReceiveValues["items"], contents: string, last: string): ReceiveValues["items"] {
  return items.map((line, index) =>
    index === 0 && ["", last].includes(line.description) ? { ...line, description: contents } : line,
  );
}

type Size = Partial<PieceLine> & { quantity: number };

const count = wholeNumber(1, MAX_PIECES);

/** A count alone is for cargo with no dimensions to measure. A car needs no count or dimensions. */
export function readSize(type: ShipmentType, typed: string): Size | { error: string } {
  if (type === "cars" && !typed.trim()) return { quantity: 1 };
  const quantity = /^\p{Nd}+$/u.test(typed.trim()) && count.safeParse(typed).data;
  return quantity ? { quantity } : parsePieceLine(typed);
}

/** A line as the API takes it. A line whose size cannot be parsed counts as a single piece. */
export function itemOf(type: ShipmentType, line: Line): ItemValues & Size {
  const { size: typed, volume_cbm, description, ...fields } = line;
  const read = readSize(type, typed);
  const counted: Size = "error" in read ? { quantity: 1 } : read;
  // Once there are dimensions, the volume field is hidden.
  const size = counted.length_cm || !volume_cbm?.trim() ? counted : { ...counted, volume_cbm };
  if (type === "goods")
    return { ...fields, ...NO_VEHICLE, ...size, description: description.trim() || m.receive_cartons() };
  return {
    ...fields,
    ...NO_HANDLING,
    ...size,
    description: `${line.make} ${line.model}`.trim() || m.receive_vehicle(),
  };
}

/** Damaged quantities count only while the condition is "damaged". */
export function linesOf({
  type,
  items,
  condition,
}: ReceiveValues): (ReturnType<typeof itemOf> & { damaged_quantity?: number })[] {
  return items.map(({ damaged_quantity: typed, ...line }) => {
    const isCounted = condition === "damaged" && !!typed?.trim();
    return { ...itemOf(type, line), damaged_quantity: isCounted ? Number(typed) : undefined };
  });
}

/** The totals of the valid lines of a form that is still being filled in. */
export function totalsOf(type: ShipmentType, lines: Line[]): Totals {
  const { piece_count, weight_kg, volume_cbm } = measureItems(
    lines.flatMap((line): MeasuredItem[] => {
      const size = readSize(type, line.size);
      const weight_kg = itemInput.shape.weight_kg.safeParse(line.weight_kg).data ?? 0;
      const volume_cbm = itemInput.shape.volume_cbm.safeParse(line.volume_cbm).data;
      return "error" in size ? [] : [{ ...size, weight_kg, volume_cbm }];
    }),
  );
  return { piece_count, weight_kg: weight_kg.toNumber(), volume_cbm: volume_cbm.round(4).toNumber() };
}

/** Runs the server's validation on the device, since the server may respond hours after the truck has left. */
export const receiveForm = z.custom<ReceiveValues>().superRefine((values, context) => {
  const complain = (path: PropertyKey[], message: string): void => context.addIssue({ code: "custom", path, message });
  if (values.undecided) complain(["undecided"], m.receive_choose_shipment());
  else if (!values.shipment && !values.route_id) complain(["route_id"], m.invalid_route_required());
  for (const [index, line] of values.items.entries()) {
    const size = readSize(values.type, line.size);
    if ("error" in size) complain(["items", index, "size"], size.error);
  }
  const items = linesOf(values);
  const key_count = values.type === "cars" ? values.key_count : undefined;
  for (const { path, message } of receiveInput.safeParse({ ...values, items, key_count }).error?.issues ?? [])
    complain(
      path.map((step) => (step === "quantity" ? "size" : step)),
      message,
    );
});
