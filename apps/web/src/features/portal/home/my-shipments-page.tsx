import { pickupSidesOf } from "@tallyship/api/areas/cargo/pickups/status.rules";
import type { Shipment } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { SHIPMENT_STATUS_LABELS, SHIPMENT_STATUSES } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { m } from "@tallyship/i18n/messages";
import { useNavigate } from "@tanstack/react-router";
import { Barcode, CalendarPlus, Eye, Package } from "lucide-react";
import type { ReactNode } from "react";
import { DataTable } from "@/components/data-table/data-table";
import { FilterSelect } from "@/components/data-table/toolbar";
import { useListState } from "@/components/data-table/use-list-state";
import { usePage } from "@/components/data-table/use-page";
import { EmptyState } from "@/components/empty-state";
import { Stats } from "@/components/facts";
import { AreaShipmentLink } from "@/components/links/area-links";
import { Loaded } from "@/components/loaded";
import { Page } from "@/components/page";
import { optionsFrom } from "@/components/ui/input";
import { ActionMenu } from "@/components/ui/menu";
import { Tabs } from "@/components/ui/tabs";
import { ParcelsTable } from "@/features/cargo/parcels/parcels-table";
import { shipmentColumns } from "@/features/cargo/shipments/shipment-columns";
import { format } from "@/lib/format";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { oneOf, useDialog } from "@/lib/url-state";
import { LabelDialog } from "./label-dialog";

export function MyShipmentsPage(): ReactNode {
  return (
    <Page title={m.nav_my_shipments()}>
      <Tabs
        tabs={[
          { id: "shipments", label: m.nav_shipments(), content: <MyShipments /> },
          { id: "parcels", label: m.parcels_title(), content: <ParcelsTable /> },
        ]}
      />
    </Page>
  );
}

function MyShipments(): ReactNode {
  const navigate = useNavigate();
  const dialog = useDialog<"label">();
  const stats = trpc.portal.stats.useQuery(undefined, ALWAYS_FRESH);
  const list = useListState({
    sorts: ["created_at", "tracking_number", "status", "piece_count", "weight_kg"],
    order: "desc",
    filters: ["status"],
  });
  const query = usePage(
    trpc.shipments.list,
    { ...list.input, status: oneOf(SHIPMENT_STATUSES, list.params.status) },
    ALWAYS_FRESH,
  );
  const column = shipmentColumns();
  const labelled = dialog.name === "label" && query.data?.shipments.find(({ id }) => id === dialog.record);

  function actions({ id, status, placement }: Shipment): ReactNode {
    const open = (dialog?: string): void =>
      void navigate({ to: "/customer/shipments/$id", params: { id }, search: { dialog } });
    return (
      <ActionMenu
        quiet
        items={[
          { label: m.portal_view_details(), icon: Eye, onSelect: () => open() },
          status !== "cancelled" && {
            label: m.portal_download_label(),
            icon: Barcode,
            onSelect: () => dialog.open("label", id),
          },
          pickupSidesOf(placement).length > 0 && {
            label: m.pickup_schedule(),
            icon: CalendarPlus,
            onSelect: () => open("pickup"),
          },
        ]}
      />
    );
  }

  return (
    <>
      <Loaded query={stats} lines={2}>
        {({ active, delivered, pending, total_value, currency }) => (
          <Stats
            stats={[
              { label: m.portal_stat_active(), value: format.number(active) },
              { label: m.portal_stat_delivered(), value: format.number(delivered) },
              { label: m.portal_stat_pending(), value: format.number(pending) },
              { label: m.portal_stat_value(), value: format.money(total_value, currency) },
            ]}
          />
        )}
      </Loaded>
      <DataTable
        list={list}
        query={query}
        rowsOf={(data) => data.shipments}
        searchLabel={m.action_search()}
        filters={
          <FilterSelect
            list={list}
            name="status"
            label={m.filter_all_statuses()}
            options={optionsFrom(SHIPMENT_STATUS_LABELS)}
          />
        }
        columns={[
          {
            ...column.trackingNumber,
            cell: (shipment) => <AreaShipmentLink {...shipment} />,
          },
          column.route,
          column.status,
          {
            header: m.shipment_estimated_delivery(),
            numeric: true,
            cell: ({ estimated_delivery }) => estimated_delivery && format.date(estimated_delivery),
          },
          column.pieces,
          column.weight,
          { header: "", cell: actions },
        ]}
        empty={<EmptyState icon={Package} title={m.shipment_none()} text={m.portal_none_hint()} />}
      />
      {labelled && <LabelDialog shipment={labelled} onClose={dialog.close} />}
    </>
  );
}
