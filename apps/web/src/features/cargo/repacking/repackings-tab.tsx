import type { RepackedLine, Repacking } from "@tallyship/api/areas/cargo/repacking/schemas";
import type { Shipment } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { isLoadable } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { m } from "@tallyship/i18n/messages";
import { useQuery } from "@tanstack/react-query";
import { Barcode, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Code } from "@/components/code";
import { Facts } from "@/components/facts";
import { DocumentDialog } from "@/components/files/document-dialog";
import { ConfirmDialog } from "@/components/form/form-dialog";
import { InvoiceLink } from "@/components/links/invoice-link";
import { Alert } from "@/components/ui/alert";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Skeleton } from "@/components/ui/skeleton";
import type { Tab } from "@/components/ui/tabs";
import { ItemDetails } from "@/features/cargo/shipments/item-details";
import { totalsText } from "@/features/cargo/warehouse/booking-difference";
import { describeFailure } from "@/lib/api-error";
import { useCan, useUser } from "@/lib/auth";
import { cn } from "@/lib/cn";
import { format } from "@/lib/format";
import { ALWAYS_FRESH, trpc, trpcClient } from "@/lib/trpc";
import { useDialog } from "@/lib/url-state";
import { EffectsPanel } from "./effects";

/** More labels than this take more than a few seconds. */
const MOST_AT_ONCE = 30;

const countOf = (lines: RepackedLine[]): number => lines.reduce((count, { quantity }) => count + quantity, 0);

/** For a shipment's page, once some of its cargo has been repacked. */
export function useRepackingsTab(shipment: Shipment): Tab | false {
  const { repackings = [] } = trpc.repackings.list.useQuery({ id: shipment.id }).data ?? {};
  return (
    repackings.length > 0 && {
      id: "repackings",
      label: m.repack_tab(),
      content: repackings
        .toReversed()
        .map((each) => <RepackingCard key={each.id} repacking={each} shipment={shipment} />),
    }
  );
}

function RepackingCard({ repacking, shipment }: { repacking: Repacking; shipment: Shipment }): ReactNode {
  const { id, old_items, new_items, fee_invoice, undone_at, undo_needs_manager } = repacking;
  const dialog = useDialog<"new-labels" | "undo-repacking">();
  const open = dialog.record === id && dialog.name;
  const isUndoable = useCan("shipments:write") && !shipment.archived_at && shipment.placement.some(isLoadable);
  const actions = undone_at ? (
    <Badge icon={Undo2}>{m.repack_undone()}</Badge>
  ) : (
    <>
      {isUndoable && !undo_needs_manager && (
        <Button size="small" onClick={() => dialog.open("undo-repacking", id)}>
          <Undo2 />
          {m.repack_undo()}
        </Button>
      )}
      <Button size="small" onClick={() => dialog.open("new-labels", id)}>
        <Barcode />
        {m.repack_print()}
      </Button>
    </>
  );
  const fee = fee_invoice && (
    <>
      <InvoiceLink {...fee_invoice} /> · {format.money(fee_invoice.total, fee_invoice.currency)}
    </>
  );
  return (
    <Card title={format.instant(repacking.created_at)} actions={actions}>
      <div className="grid grid-cols-1 gap-4 border-b pb-4 sm:grid-cols-2">
        <Lines title={m.repack_before()} lines={old_items} />
        <Lines title={m.repack_after()} lines={new_items} />
      </div>
      <Facts
        facts={[
          [m.repack_fee(), fee],
          [m.repack_by(), repacking.author_name],
          [m.label_notes(), repacking.notes],
          [m.repack_undone(), undone_at && format.instant(undone_at)],
        ]}
      />
      {isUndoable && undo_needs_manager && <p className="text-[13px] text-muted">{m.repack_undo_needs_manager()}</p>}
      {open === "new-labels" && (
        <DocumentDialog
          title={m.repack_print()}
          path={`/api/shipments/${shipment.id}/label`}
          options={{ repacking_id: id }}
          long={countOf(new_items) > MOST_AT_ONCE}
          onClose={dialog.close}
        />
      )}
      {open === "undo-repacking" && <UndoDialog repacking={repacking} onClose={dialog.close} />}
    </Card>
  );
}

function Lines({ title, lines }: { title: string; lines: RepackedLine[] }): ReactNode {
  const { currency } = useUser().tenant;
  return (
    <div className="min-w-0 space-y-2">
      <h3 className="text-[13px] text-muted">{title}</h3>
      {lines.map((line) => (
        <div key={line.barcodes[0]}>
          <bdi className="font-medium">{line.description}</bdi>
          <p className="tabular-nums">{totalsText({ ...line, piece_count: line.quantity })}</p>
          <p className="flex flex-wrap gap-x-3 text-muted text-xs">
            {line.value && (
              <span>
                {m.item_declared_value()} {format.money(line.value, currency)}
              </span>
            )}
            <ItemDetails item={line} />
          </p>
          <details className="text-xs">
            <summary className="min-h-6 cursor-pointer content-center text-muted">{m.cargo_labels()}</summary>
            <p className="flex flex-wrap gap-x-3">
              {line.barcodes.map((barcode) => (
                <span key={barcode} className={cn(line.damaged_barcodes.includes(barcode) && "text-danger")}>
                  <Code>{barcode}</Code> {line.damaged_barcodes.includes(barcode) && m.item_condition_damaged()}
                </span>
              ))}
            </p>
          </details>
        </div>
      ))}
    </div>
  );
}

function UndoDialog({ repacking: { id, old_items }, onClose }: { repacking: Repacking; onClose(): void }): ReactNode {
  const undo = trpc.repackings.undo.useMutation();
  const [opened] = useState(Date.now);
  const { data, error } = useQuery({
    ...ALWAYS_FRESH,
    queryKey: ["undo-repacking", id, opened],
    queryFn: () => trpcClient.repackings.previewUndo.mutate({ id }),
    enabled: undo.isIdle || undo.isError,
    retry: false,
  });
  const dialog = { title: m.repack_undo(), onClose };
  if (!data || error)
    return (
      <Dialog {...dialog}>
        {error ? <Alert tone="warning">{describeFailure(error).error}</Alert> : <Skeleton lines={2} />}
      </Dialog>
    );
  return (
    <ConfirmDialog
      {...dialog}
      description={m.repack_undo_hint({ pieces: m.count_pieces({ count: countOf(old_items) }) })}
      submitLabel={m.repack_undo()}
      dismissLabel={m.action_close()}
      onSubmit={() => undo.mutateAsync({ id, version: data.version })}
      success={m.repack_undone()}
    >
      <EffectsPanel {...data} />
    </ConfirmDialog>
  );
}
