import type { Shipment } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { hasSailed, type PieceGroup } from "@tallyship/api/areas/cargo/shipments/status.rules";
import type { DropOff } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { ArrowRightLeft, Barcode } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { Tab } from "@/components/ui/tabs";
import { useCan } from "@/lib/auth";
import { format } from "@/lib/format";
import { trpc } from "@/lib/trpc";
import { BookingDifference } from "./booking-difference";
import { IntakeFacts } from "./intake-facts";
import { useLabelsFile } from "./labels-file";
import { MoveDropOffDialog } from "./move-drop-off-dialog";

/** For a shipment's page, where its cargo came through the scanner. */
export function useDropOffs(shipment: Shipment): { tab: Tab | false; difference: ReactNode } {
  const { drop_offs = [], booked, difference } = trpc.warehouse.dropOffs.useQuery({ id: shipment.id }).data ?? {};
  return {
    tab: drop_offs.length > 0 && {
      id: "drop-offs",
      label: m.receive_drop_offs(),
      content: drop_offs.map((dropOff) => <DropOffCard key={dropOff.id} dropOff={dropOff} shipment={shipment} />),
    },
    difference: booked && difference && (
      <Card title={m.receive_against_booking()} flush>
        <BookingDifference booked={booked} received={[booked, difference]} />
      </Card>
    ),
  };
}

const isAshore = (group: PieceGroup): boolean => group.status !== "cancelled" && !hasSailed(group);

function DropOffCard({ dropOff, shipment }: { dropOff: DropOff; shipment: Shipment }): ReactNode {
  const { id, piece_count, occurred_at } = dropOff;
  const labels = useLabelsFile();
  const print = (
    <Button size="small" busy={labels.busy} onClick={() => labels.save("drop-off", id, piece_count)}>
      {!labels.busy && <Barcode />}
      {m.receive_labels_pdf()}
    </Button>
  );
  const [isMoving, setMoving] = useState(false);
  const move = useCan("shipments:write") && !shipment.archived_at && shipment.placement.some(isAshore) && (
    <Button size="small" onClick={() => setMoving(true)}>
      <ArrowRightLeft />
      {m.move_drop_off()}
    </Button>
  );
  return (
    <Card
      title={format.instant(occurred_at)}
      actions={
        <>
          {move}
          {print}
        </>
      }
    >
      <IntakeFacts intake={dropOff} />
      {isMoving && <MoveDropOffDialog dropOff={dropOff} from={shipment} onClose={() => setMoving(false)} />}
    </Card>
  );
}
