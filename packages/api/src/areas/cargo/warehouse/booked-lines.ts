import type { ItemInput } from "../shipments/input.schemas";
import { sizeColumns } from "../shipments/item-size.rules";

interface BookedLine {
  id: string;
  description: string;
  category_id: string | null;
}

/**
 * Matches each received line to a booked line: by id, description or category, and then in order. The booking's labels,
 * declared values and invoices carry over, as does a category that the line leaves out. Its measures are replaced.
 */
export function inPlaceOfBooked(booked: BookedLine[], received: ItemInput[]): ItemInput[] {
  const free = new Set(booked);
  const ids = new Map<ItemInput, string>();
  const tests: ((line: ItemInput, candidate: BookedLine) => boolean)[] = [
    (line, { id }) => line.id === id,
    (line, { description }) => line.description.toLowerCase() === description.toLowerCase(),
    (line, { category_id }) => line.category_id === category_id,
    () => true,
  ];
  for (const fits of tests) {
    for (const line of received.filter((each) => !ids.has(each))) {
      const match = [...free].find((candidate) => fits(line, candidate));
      if (!match) continue;
      free.delete(match);
      ids.set(line, match.id);
    }
  }
  return received.map((line) => ({
    ...line,
    id: ids.get(line),
    ...sizeColumns(line),
    vin: line.quantity > 1 ? null : line.vin,
  }));
}

/** A line that says nothing of its category takes the one that all the shipment's lines have. */
export function inSharedCategory(stored: BookedLine[], received: ItemInput[]): ItemInput[] {
  const [shared, ...others] = new Set(stored.map(({ category_id }) => category_id));
  if (!shared || others.length > 0) return received;
  return received.map((line) => (line.category_id === undefined ? { ...line, category_id: shared } : line));
}
