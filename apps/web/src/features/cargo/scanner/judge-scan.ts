import { CONTAINER_STATUS_LABELS } from "@tallyship/api/areas/cargo/containers/status.rules";
import { pieceBarcode } from "@tallyship/api/areas/cargo/shipments/input.schemas";
import { STATUS_LABELS } from "@tallyship/api/areas/cargo/shipments/status.rules";
import type { Snapshot, WarehouseContainer, WarehousePiece } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { planLoad, planStrip } from "@tallyship/api/areas/cargo/warehouse/scan.rules";
import { m } from "@tallyship/i18n/messages";
import { format } from "@/lib/format";
import { isolate } from "@/lib/locale";
import type { Verdict } from "./input";
import { withPiece } from "./offline/apply-work";
import type { Entry, ScanRequest } from "./offline/operations";

export interface Judgement {
  verdict: Verdict;
  /** Why it is wrong, or what is unusual about a good scan. */
  note?: string;
  /** The piece is not in the device's snapshot. */
  isGuess?: boolean;
  /** Shown as wrong, since the worker must set the piece aside, but still recorded. */
  isAstray?: boolean;
}

const wrong = (note: string): Judgement => ({ verdict: "wrong", note });

/** Predicts the server's verdict on a scan from the device's snapshot. */
export function judgeScan(
  scan: ScanRequest,
  container: WarehouseContainer,
  warehouse: Snapshot,
  waiting: Entry[],
): Judgement {
  const piece = warehouse.pieces.find(({ barcode }) => barcode === scan.barcode);
  if (!piece) return judgeStranger(scan, warehouse, waiting);
  const isAboard = piece.container_id === container.id;
  const barcode = isolate(piece.barcode);
  const container_number = isolate(container.container_number);

  const isReport = scan.damaged != null;
  const good: Judgement = { verdict: "good", note: piece.status === "missing" ? m.scanner_found() : undefined };
  if (piece.status === "written_off") return wrong(m.error_piece_written_off({ barcode }));
  if (scan.stripping) {
    if (!isAboard) return judgeOver(piece, container, warehouse);
    return piece.stripped_at && !isReport && piece.status !== "missing" ? { verdict: "repeated" } : good;
  }
  if (scan.action === "load" && isAboard)
    return planLoad(piece, container.id) === "already" && !isReport ? { verdict: "repeated" } : good;
  if (container.status !== "loading")
    return wrong(
      m.error_container_not_loading({ container_number, status: CONTAINER_STATUS_LABELS[container.status]() }),
    );
  if (scan.action === "load") return judgeLoad(piece, container, warehouse);
  if (isAboard) return { verdict: "good" };
  return piece.container_id
    ? wrong(m.error_piece_not_in_container({ barcode, container_number }))
    : { verdict: "repeated" };
}

/** An unknown piece may have been received since the snapshot, so a well-formed barcode is queued for the server. */
function judgeStranger(scan: ScanRequest, { shipments }: Snapshot, waiting: Entry[]): Judgement {
  const { barcode } = scan;
  if (shipments.some(({ tracking_number }) => tracking_number === barcode))
    return wrong(m.error_not_a_piece({ tracking_number: isolate(barcode) }));
  const repacked = shipments.find(({ retired_barcodes }) => retired_barcodes?.includes(barcode));
  if (repacked)
    return wrong(m.scanner_repacked({ barcode: isolate(barcode), tracking_number: isolate(repacked.tracking_number) }));
  // A supplier's own barcode is all digits.
  if (!pieceBarcode.safeParse(barcode).success || /^\d+$/.test(barcode))
    return wrong(m.error_unknown_barcode({ barcode: isolate(barcode.slice(0, 40)) }));
  const last = waiting
    .flatMap(({ operation }) => (operation.kind === "scan" ? [operation.input] : []))
    .findLast((earlier) => earlier.barcode === barcode);
  const isRepeat = last?.id === scan.id && last.action === scan.action && scan.damaged == null;
  return { verdict: isRepeat ? "repeated" : "good", note: m.scanner_unknown_note(), isGuess: true };
}

function judgeLoad(piece: WarehousePiece, container: WarehouseContainer, warehouse: Snapshot): Judgement {
  const barcode = isolate(piece.barcode);
  const other = warehouse.containers.find(({ id }) => id === piece.container_id);
  if (other) return wrong(m.error_in_another_container({ barcode, container_number: isolate(other.container_number) }));
  if (planLoad(piece, container.id) !== "load")
    return wrong(m.scanner_not_loadable({ barcode, status: STATUS_LABELS[piece.status]() }));

  const shipment = warehouse.shipments.find(({ id }) => id === piece.shipment_id);
  if (shipment && shipment.destination_port !== container.destination_port)
    return wrong(
      m.error_wrong_destination({
        tracking_number: isolate(shipment.tracking_number),
        destination: isolate(shipment.destination.name),
        container_destination: isolate(container.destination.name),
      }),
    );

  const after = withPiece(container, piece);
  const excess = (total: number, limit: number): { total: string; limit: string } => ({
    total: format.number(total, 3),
    limit: format.number(limit, 3),
  });
  if (after.weight_kg > container.max_weight_kg)
    return wrong(m.error_over_weight_limit(excess(after.weight_kg, container.max_weight_kg)));
  if (after.volume_cbm > container.max_volume_cbm)
    return wrong(m.error_over_volume_limit(excess(after.volume_cbm, container.max_volume_cbm)));
  return { verdict: "good", note: piece.status === "missing" ? m.scanner_found() : undefined };
}

function judgeOver(piece: WarehousePiece, container: WarehouseContainer, { shipments }: Snapshot): Judgement {
  const shipment = shipments.find(({ id }) => id === piece.shipment_id);
  if (!shipment || planStrip(piece, container.id, shipment.destination_port === container.destination_port) === "adopt")
    return { verdict: "good", note: m.scanner_over_note() };
  const [barcode, status] = [isolate(piece.barcode), STATUS_LABELS[piece.status]()];
  const note = m.warning_piece_astray({ barcode, status, destination: isolate(shipment.destination.name) });
  return { verdict: "wrong", note, isAstray: true };
}
