import { groupBy } from "../../../lib/collections";
import type { EventKind } from "./output.schemas";
import type { ShipmentStatus } from "./status.rules";

interface Foldable {
  kind: EventKind;
  status: ShipmentStatus;
  location: string;
  container_number: string | null;
  piece_count: number | null;
  occurred_at: Date;
}

const PIECE_BY_PIECE: EventKind[] = [
  "loaded",
  "unloaded",
  "stripped",
  "missing",
  "found",
  "written_off",
  "damaged",
  "damage_withdrawn",
];

/** Before one of these, the shipment had another number of pieces. */
const RESIZING: EventKind[] = ["repacked", "repacking_undone", "moved_out"];

/**
 * Scanning records an event for each piece. Consecutive ones are merged into one event, at the latest time, for each
 * container and each value of `detailsOf`. `shipmentSize` is the shipment's number of pieces.
 */
export function foldEvents<Event extends Foldable>(
  events: Event[],
  shipmentSize: number,
  detailsOf: (event: Event) => unknown = () => null,
): Event[] {
  const runs: Event[][] = [];
  for (const event of events) {
    const run = runs.at(-1);
    if (run?.[0] && areAlike(run[0], event)) run.push(event);
    else runs.push([event]);
  }
  const resized = runs.findLastIndex(([first]) => first && RESIZING.includes(first.kind));
  return runs.flatMap((run, index) =>
    [...groupBy(run, (event) => JSON.stringify([event.container_number, detailsOf(event)])).values()].map((alike) => {
      if (alike.length === 1) return alike[0];
      const latest = alike.reduce((a, b) => (b.occurred_at < a.occurred_at ? a : b));
      const count = alike.reduce((total, event) => total + (event.piece_count ?? 0), 0);
      return { ...latest, piece_count: index > resized && count === shipmentSize ? null : count };
    }),
  );
}

function areAlike(a: Foldable, b: Foldable): boolean {
  const arePartial = a.piece_count !== null && b.piece_count !== null && PIECE_BY_PIECE.includes(a.kind);
  return arePartial && a.kind === b.kind && a.status === b.status && a.location === b.location;
}
