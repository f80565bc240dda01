import { fillOf } from "@tallyship/api/areas/cargo/containers/capacity.rules";
import { stageOf } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { damagedQuantities } from "@tallyship/api/areas/cargo/warehouse/damaged-lines.rules";
import { type ReceiveInput, receiveInput } from "@tallyship/api/areas/cargo/warehouse/input.schemas";
import type {
  IntakeShipment,
  Received,
  Scan,
  Snapshot,
  Totals,
  WarehouseContainer,
  WarehousePiece,
} from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { planStrip } from "@tallyship/api/areas/cargo/warehouse/scan.rules";
import { measureItem } from "@tallyship/api/lib/freight/measures";
import { withQueuedNumbers } from "./courier-numbers";
import type { Entry, ScanRequest } from "./operations";

const NOTHING: Totals = { piece_count: 0, weight_kg: 0, volume_cbm: 0 };

const rounded = (value: number): number => Math.max(0, Number(value.toFixed(6)));

export function withPiece(totals: Totals, piece: WarehousePiece, sign: 1 | -1 = 1): Totals {
  return {
    piece_count: totals.piece_count + sign,
    weight_kg: rounded(totals.weight_kg + sign * piece.weight_kg),
    volume_cbm: rounded(totals.volume_cbm + sign * piece.volume_cbm),
  };
}

/** The snapshot with this device's queued operations applied. */
export function applyWork(snapshot: Snapshot, entries: Entry[]): Snapshot {
  const pieces = new Map(snapshot.pieces.map((piece) => [piece.barcode, piece]));
  const shipments = new Map(snapshot.shipments.map((shipment) => [shipment.id, shipment]));
  const containers = new Map(snapshot.containers.map((container) => [container.id, container]));

  function newShipment(input: ReceiveInput, id: string): IntakeShipment | undefined {
    const origin = snapshot.routes.find(({ origin_port }) => origin_port === input.origin_port)?.origin;
    const destination = snapshot.routes.find((route) => route.destination_port === input.destination_port)?.destination;
    const { customer_id, origin_port, destination_port } = input;
    if (!origin || !destination || !customer_id || !origin_port || !destination_port) return undefined;
    return {
      id,
      tracking_number: input.tracking_number ?? "",
      status: "received",
      type: input.type ?? "goods",
      customer_id,
      customer_name: snapshot.customers.find((customer) => customer.id === customer_id)?.name ?? "",
      consignee_name: null,
      marks: input.marks ?? null,
      origin_port,
      destination_port,
      origin,
      destination,
      booked: null,
      received: NOTHING,
      category_ids: [],
    };
  }

  function receive(input: ReceiveInput, id: string, recorded?: WarehousePiece[]): void {
    const shipment = shipments.get(id) ?? newShipment(input, id);
    if (!shipment) return;
    const damaged = damagedQuantities(input);
    const arriving =
      recorded ??
      input.items.flatMap((item, line) => {
        const { weight_kg, volume_cbm } = measureItem(item, 1);
        return (item.barcodes ?? []).map<WarehousePiece>((barcode, unit) => ({
          id: barcode,
          barcode,
          shipment_id: id,
          item_id: "",
          description: item.description,
          status: "received",
          container_id: null,
          weight_kg: weight_kg.toNumber(),
          volume_cbm: volume_cbm.toNumber(),
          shelf: input.shelf?.toUpperCase() ?? null,
          stripped_at: null,
          scanned_in_at: null,
          last_stage: null,
          ...(unit < (damaged[line] ?? 0)
            ? { condition: "damaged", damage: input.damage ?? null, damage_noted: "on_receipt" }
            : { condition: "good", damage: null, damage_noted: null }),
        }));
      });
    let { received } = shipment;
    for (const piece of arriving.filter(({ barcode }) => !pieces.has(barcode))) {
      pieces.set(piece.barcode, piece);
      received = withPiece(received, piece);
    }
    const status = shipment.status === "booked" ? "received" : shipment.status;
    const category_id = input.items.at(-1)?.category_id;
    const keepsCategories = category_id === undefined || shipment.category_ids.length > 1;
    const category_ids = keepsCategories ? shipment.category_ids : [category_id];
    shipments.set(id, { ...shipment, received, status, category_ids });
  }

  function refill(container: WarehouseContainer, piece: WarehousePiece, sign: 1 | -1): void {
    const filled = { ...container, ...withPiece(container, piece, sign) };
    containers.set(container.id, { ...filled, fill_percentage: fillOf(filled).overall });
  }

  function scan({ id, barcode, action, stripping, damaged }: ScanRequest, at: string): void {
    const known = pieces.get(barcode);
    const container = containers.get(id);
    if (!known || !container) return;
    const condition = damaged == null ? known.condition : damaged ? "damaged" : "good";
    const piece: WarehousePiece = { ...known, condition, status: stageOf(known), last_stage: null };
    if (stripping) {
      const isBoundHere = shipments.get(piece.shipment_id)?.destination_port === container.destination_port;
      if (planStrip(known, id, isBoundHere) === "note") return;
      pieces.set(barcode, { ...piece, container_id: id, stripped_at: piece.stripped_at ?? at });
    } else if (action === "load" && piece.container_id === null) {
      pieces.set(barcode, { ...piece, container_id: id, status: "loaded", scanned_in_at: at });
      refill(container, piece, 1);
    } else if (action === "load" && piece.container_id === id) {
      pieces.set(barcode, { ...piece, scanned_in_at: piece.scanned_in_at ?? at });
    } else if (action === "unload" && piece.container_id === id) {
      pieces.set(barcode, { ...piece, container_id: null, status: "received", scanned_in_at: null });
      refill(container, piece, -1);
    }
  }

  for (const { id, at, state, operation, reply } of entries) {
    if (state !== "waiting" && state !== "sent") continue;
    if (operation.kind === "drop-off") {
      const input = receiveInput.safeParse(operation.input).data;
      const recorded = reply as Received | undefined;
      if (input) receive(input, recorded?.shipment_id ?? input.shipment_id ?? id, recorded?.pieces);
    } else if (operation.kind === "scan" && reply) {
      const { piece, shipment, container } = reply as Scan;
      pieces.set(piece.barcode, piece);
      shipments.set(shipment.id, { category_ids: [], ...shipments.get(shipment.id), ...shipment });
      containers.set(container.id, container);
    } else if (operation.kind === "scan") {
      scan(operation.input, at);
    } else if (operation.kind === "finish-stripping") {
      const container = containers.get(operation.input.id);
      if (container) containers.set(container.id, { ...container, stripped_at: at });
    }
  }
  return {
    ...snapshot,
    pieces: [...pieces.values()],
    shipments: [...shipments.values()],
    containers: [...containers.values()],
    courier_numbers: withQueuedNumbers(snapshot, entries),
  };
}
