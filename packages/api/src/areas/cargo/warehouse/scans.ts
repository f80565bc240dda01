import type { Prisma, Scan } from "@tallyship/db/client";
import { reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import type { TenantContext, UserContext } from "../../../platform/context";
import type { Warning } from "../../../platform/schemas/outputs";
import { portNamer } from "../../company";
import { refusal } from "../errors";
import { assertNotRetired } from "../repacking/retired-labels";
import { STATUS_LABELS } from "../shipments/status.rules";
import { type SeenPiece, seenPieces } from "./lock-piece";
import type { ScanView } from "./output.schemas";
import { parseScannedCode } from "./scanned-code.rules";
import { hasCode, unclaimedView } from "./unclaimed";
import { pieceWithShipment, presentContainer, presentPiece, presentShipment, warehouseContainerView } from "./view";

const containerIds = reads.selectFrom("containers").select("id");

/** The piece with this barcode, or an error that says what was scanned instead. */
export async function scannedPiece(ctx: TenantContext, containerId: string, scanned: string): Promise<SeenPiece> {
  const { code } = parseScannedCode(scanned);
  const [[container], [piece]] = await Promise.all([
    ctx.read(containerIds.where("id", "=", containerId)),
    ctx.read(seenPieces.where("barcode", "=", code)),
  ]);
  if (!container) throw refusal("container_not_found");
  if (piece) return piece;
  await assertNotRetired(ctx, code);
  const shipment = await ctx.db.shipment.findFirst({ where: { tracking_key: code } });
  if (shipment) throw refusal("not_a_piece", shipment);
  const [lot] = await ctx.read(unclaimedView.where(hasCode(code)).limit(1));
  throw lot?.status === "open" ? refusal("cargo_unclaimed", lot) : refusal("unknown_barcode", { barcode: code });
}

export function recordScan(
  ctx: UserContext,
  scan: Omit<Prisma.ScanUncheckedCreateInput, "author_id" | "recorded_at">,
): Promise<Scan> {
  return ctx.db.scan.create({ data: { ...scan, author_id: ctx.user.id, recorded_at: ctx.now } });
}

/** The scan's own result, with the piece and the container as they are now. */
export async function presentScan(ctx: TenantContext, scan: Scan): Promise<ScanView> {
  const [[pieceRow], [containerRow]] = await Promise.all([
    ctx.read(pieceWithShipment.where("id", "=", scan.piece_id)),
    ctx.read(warehouseContainerView.where("id", "=", scan.container_id)),
  ]);
  if (!pieceRow) throw refusal("piece_not_found");
  if (!containerRow) throw refusal("container_not_found");
  const named = await portNamer(ctx, [pieceRow.shipment, containerRow.route]);
  const piece = presentPiece(pieceRow);
  const shipment = presentShipment(piece.shipment, named);
  const container = presentContainer(containerRow, named);
  const warnings: Warning[] = [];
  const astray = scan.over && piece.container_id !== container.id;
  if (scan.over) {
    const { barcode } = piece;
    const status = STATUS_LABELS[piece.status]();
    const message = astray
      ? m.warning_piece_astray({ barcode, status, destination: shipment.destination.name })
      : m.warning_piece_over({ barcode });
    warnings.push({ code: "piece_over", message });
  }
  return { ...scan, scan_id: scan.id, astray, piece, shipment, container, warnings };
}
