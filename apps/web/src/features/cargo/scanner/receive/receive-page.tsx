import type { Snapshot } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import { CloudOff, Printer } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Code } from "@/components/code";
import { EmptyState } from "@/components/empty-state";
import { Page } from "@/components/page";
import { Card } from "@/components/ui/card";
import { Skeleton } from "@/components/ui/skeleton";
import { useUser } from "@/lib/auth";
import { newId } from "@/lib/new-id";
import { useUrlState } from "@/lib/url-state";
import { useQueue, useWarehouse } from "../offline";
import { readKept, useKept } from "../use-kept";
import { CargoForm } from "./cargo-form";
import type { Intake } from "./draft";
import { announcedContents } from "./match-code";
import { openShipmentsOf, usualRouteId } from "./open-shipments";
import { type Arrival, OwnerStep } from "./owner-step";
import { loadLabelSheet, SavedStep } from "./saved-step";
import { BLANK_CARGO, type ReceiveValues, withProposal } from "./values";

const RECENT_KEPT = 5;

export function ReceivePage(): ReactNode {
  const warehouse = useWarehouse();
  const { online } = useQueue();
  return (
    <Page title={m.scanner_receive()} back={{ to: "/admin/scanner", label: m.scanner_name() }}>
      <div className="space-y-4">
        {warehouse ? (
          <Steps warehouse={warehouse} />
        ) : online ? (
          <Skeleton />
        ) : (
          <EmptyState icon={CloudOff} title={m.failure_no_connection()} text={m.receive_no_snapshot()} />
        )}
      </div>
    </Page>
  );
}

function Steps({ warehouse }: { warehouse: Snapshot }): ReactNode {
  const [params, setParams] = useUrlState();
  const user = useUser();
  const [draft, setDraft] = useKept<ReceiveValues | null>("draft", null);
  const [recent, setRecent] = useKept<Intake[]>("recent", []);
  const [isChangingOwner, setIsChangingOwner] = useState(false);
  // Fetched while there may still be a connection.
  useEffect(() => void loadLabelSheet().catch(console.warn), []);

  function choose({ owner, courier_number, ...given }: Arrival): void {
    const shipments = given.shipments ?? (owner ? openShipmentsOf(owner.id, warehouse) : []);
    const shipment = shipments.length === 1 ? shipments[0] : undefined;
    // Changing the owner keeps the cargo that was typed.
    const cargo = draft ?? { ...BLANK_CARGO, id: newId(), type: "goods" as const };
    const supplier_reference = courier_number ?? cargo.supplier_reference;
    const contents = announcedContents({ customer: owner, supplier_reference }, warehouse);
    setDraft({
      ...cargo,
      items: withProposal(cargo.items, contents, draft ? announcedContents(draft, warehouse) : ""),
      customer: owner && { id: owner.id, name: owner.name, shipping_mark: owner.shipping_mark },
      shipment: shipment ?? null,
      undecided: shipments.length > 1 ? shipments : undefined,
      supplier_reference,
      type: shipment?.type ?? cargo.type,
      route_id: usualRouteId(owner?.id, warehouse),
    });
    setIsChangingOwner(false);
    scrollTo(0, 0);
  }

  function finish(intake: Intake): void {
    const others = readKept<Intake[]>("recent", user.id, recent).filter(({ id }) => id !== intake.id);
    setRecent([intake, ...others].slice(0, RECENT_KEPT));
    setDraft(null);
    setParams({ saved: intake.id });
    scrollTo(0, 0);
  }

  const saved = recent.find(({ id }) => id === params.saved);
  if (saved) return <SavedStep key={saved.id} intake={saved} onNext={() => setParams({ saved: undefined })} />;
  if (draft && !isChangingOwner)
    return (
      <CargoForm
        draft={draft}
        warehouse={warehouse}
        onChange={setDraft}
        onChangeOwner={() => setIsChangingOwner(true)}
        onSaved={finish}
      />
    );
  return (
    <>
      <OwnerStep warehouse={warehouse} onChoose={choose} />
      {recent.length > 0 && !draft && <Recent intakes={recent} />}
    </>
  );
}

/** Recent intakes, for reprinting labels. Offline, this is the only place to do so. */
function Recent({ intakes }: { intakes: Intake[] }): ReactNode {
  return (
    <Card title={m.receive_recent()} flush>
      <ul className="divide-y">
        {intakes.map(({ id, labels }) => (
          <li key={id}>
            <Link
              to="/admin/scanner/receive"
              search={{ saved: id }}
              className="flex min-h-14 items-center justify-between gap-3 px-4 py-2 hover:bg-subtle"
            >
              <span className="min-w-0">
                <Code>{labels.reference}</Code>
                <span className="block text-[13px] text-muted">
                  <bdi>{labels.journey?.consignee}</bdi>
                  {labels.journey && " · "}
                  {m.count_pieces({ count: labels.barcodes.length })}
                </span>
              </span>
              <Printer className="size-5 shrink-0 text-muted" />
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}
