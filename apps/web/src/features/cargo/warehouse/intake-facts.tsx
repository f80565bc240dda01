import { ITEM_CONDITION_LABELS } from "@tallyship/api/areas/cargo/receipts/status.rules";
import type { DropOff } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Facts } from "@/components/facts";
import { PhotoStrip } from "@/components/files/photo-strip";
import { Badge } from "@/components/ui/badge";
import { format } from "@/lib/format";
import { totalsText } from "./booking-difference";

/** What was recorded on receiving a drop-off or unclaimed cargo. */
export function IntakeFacts({ intake }: { intake: Omit<DropOff, "shipment_id"> }): ReactNode {
  const condition = ITEM_CONDITION_LABELS[intake.condition]();
  const damaged = (
    <Badge tone="danger" icon={TriangleAlert}>
      {condition}
    </Badge>
  );
  return (
    <>
      <Facts
        facts={[
          [m.receive_received(), totalsText(intake)],
          [m.handover_condition(), intake.condition === "damaged" ? damaged : condition],
          [m.receive_shelf(), intake.shelf],
          [m.parcel_number(), intake.supplier_reference],
          [m.receive_keys(), intake.key_count !== null && format.number(intake.key_count)],
          [m.receive_by(), intake.author_name],
          [m.label_notes(), intake.notes],
        ]}
      />
      <PhotoStrip photos={intake.photos} />
    </>
  );
}

export function Age({ since }: { since: string }): ReactNode {
  const count = Math.floor((Date.now() - Date.parse(since)) / 86_400_000);
  return <p className="text-muted text-xs">{count < 1 ? m.receive_under_a_day() : m.count_days({ count })}</p>;
}
