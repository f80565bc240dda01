import type { Snapshot } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Code } from "@/components/code";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { format } from "@/lib/format";
import { isolate } from "@/lib/locale";
import { type Entry, useQueue, useWarehouse } from "../offline";
import { dependantsOf, setAside, tryAgain } from "../offline/queue";
import { describeWork } from "./describe-work";
import { asUnclaimed, needsNewShipment, onNewShipment } from "./refused-drop-off";

const LARGE = "max-md:min-h-12";

function NewShipmentButton({ entry, warehouse }: { entry: Entry; warehouse: Snapshot }): ReactNode {
  const { refused } = useQueue();
  const [busy, setBusy] = useState(false);
  const { operation } = entry;
  const customer = warehouse.customers.find(
    ({ id }) => operation.kind === "drop-off" && id === operation.input.customer_id,
  );
  async function start(): Promise<void> {
    setBusy(true);
    const work = onNewShipment(entry, refused, warehouse).map(([each, changed]) => tryAgain(each, changed));
    await Promise.all(work).finally(() => setBusy(false));
    toast.info(m.scanner_labels_still_scan());
  }
  return (
    <Button variant="primary" className={`${LARGE} h-auto whitespace-normal`} busy={busy} onClick={start}>
      {customer ? m.scanner_new_shipment_for({ name: isolate(customer.name) }) : m.shipment_new()}
    </Button>
  );
}

export function ResolveActions({ entry }: { entry: Entry }): ReactNode {
  const { operation } = entry;
  const warehouse = useWarehouse();
  const [dialog, setDialog] = useState<"container" | "aside">();
  const close = (): void => setDialog(undefined);

  const load = operation.kind === "scan" && operation.input.action === "load" ? operation : undefined;
  const others = warehouse?.containers.filter(({ id, status }) => status === "loading" && id !== load?.input.id) ?? [];
  const piece = warehouse?.pieces.find(({ barcode }) => barcode === load?.input.barcode);
  const isAshore = !piece?.container_id;
  const unclaimed = asUnclaimed(entry, warehouse);
  return (
    <div className="mt-3 flex flex-wrap gap-2">
      {warehouse && needsNewShipment(entry) && <NewShipmentButton entry={entry} warehouse={warehouse} />}
      <Button className={LARGE} onClick={() => tryAgain(entry)}>
        {m.action_try_again()}
      </Button>
      {load && isAshore && others.length > 0 && (
        <Button className={LARGE} onClick={() => setDialog("container")}>
          {m.scanner_other_container()}
        </Button>
      )}
      {unclaimed && (
        <Button className={LARGE} onClick={() => tryAgain(entry, unclaimed)}>
          {m.scanner_keep_unclaimed()}
        </Button>
      )}
      {entry.state === "refused" && (
        <Button variant="ghost" className={LARGE} onClick={() => setDialog("aside")}>
          {m.scanner_set_aside()}
        </Button>
      )}
      {dialog === "container" && load && (
        <Dialog title={m.scanner_other_container()} description={<Code>{load.input.barcode}</Code>} onClose={close}>
          <div className="grid gap-2">
            {others.map((container) => (
              <Button
                key={container.id}
                className="flex-wrap justify-between max-md:min-h-14 md:min-h-12"
                onClick={() =>
                  tryAgain(entry, {
                    ...load,
                    input: { ...load.input, id: container.id },
                    containerNumber: container.container_number,
                  }).then(close)
                }
              >
                <Code>{container.container_number}</Code>
                <span className="font-normal text-muted">{format.journey(container)}</span>
              </Button>
            ))}
          </div>
        </Dialog>
      )}
      {dialog === "aside" && (
        <Dialog title={m.scanner_set_aside()} description={describeWork(operation, warehouse)} onClose={close}>
          <p className="mb-3">
            {m.scanner_set_aside_hint()} {dependantsOf(entry).length > 0 && m.scanner_set_aside_dependants()}
          </p>
          <DialogActions>
            <Button onClick={close}>{m.action_cancel()}</Button>
            <Button variant="danger" onClick={() => setAside(entry)}>
              {m.scanner_set_aside()}
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </div>
  );
}
