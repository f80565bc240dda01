import { reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { sql } from "kysely";
import type { TenantContext } from "../../../platform/context";
import type { Warning } from "../../../platform/schemas/outputs";
import { looksLikeOwnBarcode } from "../shipments/tracking-number.rules";
import { parseScannedCode } from "../warehouse/scanned-code.rules";

/** Only generated barcodes count, since a program may label a piece with its courier's number. */
export async function isOwnLabel(ctx: TenantContext, scanned: string): Promise<boolean> {
  const { code } = parseScannedCode(scanned);
  if (!looksLikeOwnBarcode(code)) return false;
  const openLots = reads.selectFrom("unclaimed_cargo").select("id").where("status", "=", "open");
  const found = await Promise.all([
    ctx.read(reads.selectFrom("pieces").select("barcode").where("barcode", "=", code)),
    ctx.read(reads.selectFrom("retired_labels").select("barcode").where("barcode", "=", code)),
    ctx.read(openLots.where(sql<boolean>`${code} = ANY(barcodes)`)),
  ]);
  return found.some((rows) => rows.length > 0);
}

interface Referenced {
  supplier_reference?: string | null;
}

/** An offline device may not know a label. Its cargo is received all the same, without the number. */
export async function referenceToKeep(ctx: TenantContext, { supplier_reference }: Referenced): Promise<string | null> {
  return supplier_reference && !(await isOwnLabel(ctx, supplier_reference)) ? supplier_reference : null;
}

export function ownLabelWarnings(sent: Referenced | undefined, stored: Referenced): Warning[] {
  const code = sent?.supplier_reference;
  if (!code || stored.supplier_reference) return [];
  return [{ code: "own_label", field: "supplier_reference", message: m.parcel_own_label({ code }) }];
}
