import type { Shipment } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { isLost } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { SHIPMENT_TYPE_LABELS } from "@tallyship/api/lib/freight/shipment-types";
import { m } from "@tallyship/i18n/messages";
import { useParams } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { CopyableCode, Phone } from "@/components/code";
import { Facts, Stats } from "@/components/facts";
import { JourneyLine } from "@/components/journey";
import { ContainerLink, CustomerLink } from "@/components/links/record-links";
import { Loaded } from "@/components/loaded";
import { Page, WithAside } from "@/components/page";
import { ShipmentStatusBadge } from "@/components/status-badges";
import { Warnings } from "@/components/ui/alert";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Tabs } from "@/components/ui/tabs";
import { ShipmentDifference } from "@/features/billing/differences/billing-changes";
import { InvoicesTable } from "@/features/billing/invoices/invoices-table";
import { BookingCard } from "@/features/cargo/bookings/booking-card";
import { ReceiptsTable } from "@/features/cargo/receipts/receipts-table";
import { useRepackingsTab } from "@/features/cargo/repacking/repackings-tab";
import { DamageCard } from "@/features/cargo/shipments/damage-card";
import { isAfloat, Placement, phaseOf } from "@/features/cargo/shipments/placement";
import { ShipmentItems, ShipmentPieces } from "@/features/cargo/shipments/shipment-cargo";
import { Timeline } from "@/features/cargo/shipments/timeline";
import { ShipmentVoyage } from "@/features/cargo/vessels/voyage-cards";
import { useDropOffs } from "@/features/cargo/warehouse/drop-offs";
import { MissingTable } from "@/features/cargo/warehouse/missing-table";
import { ShipmentFiles } from "@/features/company/attachments/record-files";
import { useHistoryTab } from "@/features/insights/audit/record-history";
import { useUser } from "@/lib/auth";
import { format } from "@/lib/format";
import { trpc } from "@/lib/trpc";
import { ShipmentActions } from "./shipment-actions";

export function ShipmentPage(): ReactNode {
  const { id } = useParams({ from: "/admin/shipments/$id" });
  const query = trpc.shipments.get.useQuery({ id });
  return <Loaded query={query}>{(shipment) => <ShipmentView shipment={shipment} />}</Loaded>;
}

function ShipmentView({ shipment }: { shipment: Shipment }): ReactNode {
  const { currency } = useUser().tenant;
  const timeline = trpc.shipments.timeline.useQuery({ id: shipment.id });
  const container = shipment.containers.find(({ id }) => id === shipment.container_id);
  const dropOffs = useDropOffs(shipment);
  const repackingsTab = useRepackingsTab(shipment);
  const hasLostPieces = shipment.placement.some(isLost);
  const historyTab = useHistoryTab(shipment.id);

  return (
    <Page
      title={shipment.tracking_number}
      heading={<CopyableCode>{shipment.tracking_number}</CopyableCode>}
      badge={
        <>
          <ShipmentStatusBadge status={shipment.status} />
          {shipment.archived_at && <Badge>{m.label_archived()}</Badge>}
        </>
      }
      back={{ to: "/admin/shipments", label: m.nav_shipments() }}
      actions={<ShipmentActions shipment={shipment} />}
    >
      <Warnings warnings={shipment.warnings} />
      <ShipmentDifference shipment_id={shipment.id} />
      <WithAside
        aside={
          <>
            <ShipmentDetails {...shipment} />
            <Card title={m.timeline_title()}>
              <Loaded query={timeline} lines={3}>
                {({ events }) => <Timeline events={events} />}
              </Loaded>
            </Card>
          </>
        }
      >
        <Card>
          <JourneyLine
            {...container}
            {...shipment}
            phase={phaseOf(shipment.placement)}
            estimated_arrival={shipment.estimated_delivery}
          />
          <Placement {...shipment} />
        </Card>
        {isAfloat(shipment.placement) && <ShipmentVoyage id={shipment.id} />}
        <DamageCard {...shipment} />
        <BookingCard shipment_id={shipment.id} />
        <Stats
          stats={[
            { label: m.label_pieces(), value: format.number(shipment.piece_count) },
            { label: m.label_weight(), value: format.weight(shipment.weight_kg) },
            {
              label: m.label_volume(),
              value: shipment.volume_cbm ? format.volume(shipment.volume_cbm) : m.receive_unmeasured(),
            },
            { label: m.item_declared_value(), value: format.money(shipment.total_value, currency) },
          ]}
        />
        {dropOffs.difference}
        <Tabs
          tabs={[
            { id: "items", label: m.shipment_items(), content: <ShipmentItems {...shipment} /> },
            { id: "pieces", label: m.label_pieces(), content: <ShipmentPieces {...shipment} /> },
            dropOffs.tab,
            repackingsTab,
            hasLostPieces && {
              id: "missing",
              label: m.receive_missing(),
              content: <MissingTable shipment_id={shipment.id} />,
            },
            { id: "invoices", label: m.invoices_title(), content: <InvoicesTable shipment_id={shipment.id} /> },
            { id: "receipts", label: m.handover_receipts(), content: <ReceiptsTable shipment_id={shipment.id} /> },
            historyTab,
          ]}
        />
        <ShipmentFiles id={shipment.id} />
      </WithAside>
    </Page>
  );
}

function ShipmentDetails({
  customer,
  consignee,
  containers,
  type,
  insured,
  special_instructions,
  created_at,
}: Shipment): ReactNode {
  const customerLink = <CustomerLink {...customer} />;
  const phone = customer.phone && <Phone>{customer.phone}</Phone>;
  const collector = consignee && (
    <div className="flex flex-col items-end">
      <bdi>{consignee.name}</bdi>
      {consignee.phone && <Phone>{consignee.phone}</Phone>}
      <bdi>{consignee.address}</bdi>
    </div>
  );
  return (
    <Card title={m.label_details()}>
      <Facts
        facts={[
          [m.label_customer(), customerLink],
          [m.label_phone(), phone],
          [m.shipment_consignee(), collector],
          [
            m.label_container(),
            containers.length > 0 &&
              containers.map((container) => (
                <div key={container.id}>
                  <ContainerLink {...container} />
                </div>
              )),
          ],
          [m.label_type(), SHIPMENT_TYPE_LABELS[type]()],
          [m.shipment_insured(), insured ? m.label_yes() : m.label_no()],
          [m.label_created(), format.day(created_at)],
          [m.shipment_instructions(), special_instructions],
        ]}
      />
    </Card>
  );
}
