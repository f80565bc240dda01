import { PARCEL_STATUS_LABELS, PARCEL_STATUSES } from "@tallyship/api/areas/cargo/parcels/rules";
import type { Parcel } from "@tallyship/api/areas/cargo/parcels/schemas";
import { m } from "@tallyship/i18n/messages";
import { CircleCheck, Clock, PackageSearch, Pencil, Plus, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Code } from "@/components/code";
import { DataTable } from "@/components/data-table/data-table";
import { FilterSelect } from "@/components/data-table/toolbar";
import { useListState } from "@/components/data-table/use-list-state";
import { usePage } from "@/components/data-table/use-page";
import { EmptyState } from "@/components/empty-state";
import { AreaShipmentLink } from "@/components/links/area-links";
import { CustomerLink } from "@/components/links/record-links";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { optionsFrom } from "@/components/ui/input";
import { ActionMenu } from "@/components/ui/menu";
import { useCan } from "@/lib/auth";
import { format } from "@/lib/format";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { oneOf, useDialog } from "@/lib/url-state";
import { ParcelDialog, WithdrawDialog } from "./parcel-dialogs";
import { UnclaimedLink } from "./unclaimed-link";

/** One customer's parcels, or for the team without one, all that are expected. A customer sees their own. */
export function ParcelsTable({ customer_id }: { customer_id?: string }): ReactNode {
  const isTeam = useCan("records:read");
  const canWrite = useCan("requests:write");
  const isOfAll = isTeam && !customer_id;
  const list = useListState({ sorts: ["created_at"], order: "desc", filters: ["status"] });
  const status = oneOf(PARCEL_STATUSES, list.params.status) ?? (isOfAll ? ("expected" as const) : undefined);
  const input = { ...list.input, customer_id, status };
  const query = usePage(trpc.parcels.list, input, ALWAYS_FRESH);
  const dialog = useDialog<"announce" | "correct-parcel" | "withdraw-parcel">();
  const chosen = query.data?.parcels.find(({ id }) => id === dialog.record);

  const actions = ({ id, status }: Parcel): ReactNode =>
    status === "expected" && (
      <ActionMenu
        quiet
        items={[
          { label: m.action_edit(), icon: Pencil, onSelect: () => dialog.open("correct-parcel", id) },
          { label: m.parcel_withdraw(), icon: Undo2, danger: true, onSelect: () => dialog.open("withdraw-parcel", id) },
        ]}
      />
    );

  return (
    <>
      {canWrite && (
        <div className="flex justify-end">
          <Button className="max-sm:w-full" onClick={() => dialog.open("announce")}>
            <Plus />
            {m.parcel_announce()}
          </Button>
        </div>
      )}
      <DataTable
        list={list}
        query={query}
        exported={isTeam ? { list: "parcels", input } : undefined}
        rowsOf={(data) => data.parcels}
        searchLabel={m.parcel_search()}
        filters={
          <FilterSelect
            list={list}
            name="status"
            label={isOfAll ? m.parcel_expected() : m.filter_all_statuses()}
            options={optionsFrom(PARCEL_STATUS_LABELS, isOfAll ? ["arrived"] : [...PARCEL_STATUSES])}
          />
        }
        columns={[
          { header: m.parcel_number(), cell: (parcel) => <NumberCell {...parcel} /> },
          isOfAll && { header: m.label_customer(), cell: ({ customer }) => <CustomerLink {...customer} /> },
          { header: m.parcel_contents(), cell: ({ description }) => description && <bdi>{description}</bdi> },
          { header: m.parcel_announced_on(), sort: "created_at", cell: ({ created_at }) => format.day(created_at) },
          { header: m.label_status(), corner: true, cell: (parcel) => <StatusCell {...parcel} /> },
          canWrite && { header: "", cell: actions },
        ]}
        empty={
          <EmptyState
            icon={PackageSearch}
            title={isOfAll ? m.parcel_none_expected() : m.parcel_none()}
            text={m.parcel_none_hint()}
          />
        }
      />
      {canWrite && dialog.name === "announce" && <ParcelDialog customer_id={customer_id} onClose={dialog.close} />}
      {canWrite && chosen && dialog.name === "correct-parcel" && (
        <ParcelDialog parcel={chosen} onClose={dialog.close} />
      )}
      {canWrite && chosen && dialog.name === "withdraw-parcel" && (
        <WithdrawDialog parcel={chosen} onClose={dialog.close} />
      )}
    </>
  );
}

function NumberCell({ courier_number, contested, unclaimed }: Parcel): ReactNode {
  return (
    <>
      <Code>{courier_number}</Code>
      <div className="max-w-72 whitespace-normal font-normal text-warning text-xs">
        {contested && <p>{m.parcel_contested()}</p>}
        {unclaimed && <UnclaimedLink {...unclaimed} />}
      </div>
    </>
  );
}

function StatusCell({ status, arrived_at, shipment }: Parcel): ReactNode {
  return (
    <>
      <Badge tone={arrived_at ? "success" : "neutral"} icon={arrived_at ? CircleCheck : Clock}>
        {PARCEL_STATUS_LABELS[status]()}
      </Badge>
      {arrived_at && <p className="text-muted text-xs">{format.day(arrived_at)}</p>}
      {shipment && <AreaShipmentLink {...shipment} />}
    </>
  );
}
