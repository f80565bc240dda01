import { FLOOR_SORTS, type FloorLot } from "@tallyship/api/areas/cargo/floor/schemas";
import { m } from "@tallyship/i18n/messages";
import { useNavigate } from "@tanstack/react-router";
import { Container, MapPin, PackageOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { DataTable } from "@/components/data-table/data-table";
import { usePage } from "@/components/data-table/use-page";
import { CustomerLink, ShipmentLink } from "@/components/links/record-links";
import { ActionMenu } from "@/components/ui/menu";
import { AssignDialog } from "@/features/cargo/shipments/assign-dialogs";
import { Noted } from "@/features/cargo/warehouse/missing-table";
import { useCan } from "@/lib/auth";
import { isolate } from "@/lib/locale";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { EmptyFloor, FloorFilters, totalsColumns, useFloorList } from "./floor-list";
import { ShelfDialog } from "./shelf-dialog";

export function LotsTable(): ReactNode {
  const { list, input } = useFloorList(FLOOR_SORTS);
  const query = usePage(trpc.floor.list, input, ALWAYS_FRESH);
  const canWrite = useCan("shipments:write");
  const navigate = useNavigate();
  // Not in the URL, since either dialog removes its row from the list.
  const [open, setOpen] = useState<{ dialog: "assign" | "shelf"; lot: FloorLot }>();
  const close = (): void => setOpen(undefined);

  const actions = (lot: FloorLot): ReactNode => (
    <ActionMenu
      quiet
      items={[
        { label: m.shipment_assign(), icon: Container, onSelect: () => setOpen({ dialog: "assign", lot }) },
        { label: m.floor_change_shelf(), icon: MapPin, onSelect: () => setOpen({ dialog: "shelf", lot }) },
        lot.type !== "cars" && {
          label: m.repack_action(),
          icon: PackageOpen,
          onSelect: () =>
            navigate({
              to: "/admin/shipments/$id/repack",
              params: { id: lot.shipment_id },
              search: { shelf: lot.shelf ?? undefined },
            }),
        },
      ]}
    />
  );

  return (
    <>
      <DataTable
        list={list}
        query={query}
        exported={{ list: "floor", input }}
        rowsOf={(data) => data.lots}
        searchLabel={m.floor_search()}
        filters={<FloorFilters list={list} />}
        columns={[
          { header: m.label_tracking_number(), sort: "tracking_number", cell: (lot) => <Contents {...lot} /> },
          {
            header: m.label_customer(),
            sort: "customer_name",
            cell: ({ customer, marks }) => (
              <Noted note={marks}>
                <CustomerLink {...customer} />
              </Noted>
            ),
          },
          {
            header: m.floor_destination(),
            sort: "destination_port",
            cell: ({ origin, destination }) => (
              <Noted note={m.floor_from({ origin: isolate(origin.name) })}>
                <bdi>{destination.name}</bdi>
              </Noted>
            ),
          },
          { header: m.receive_shelf(), sort: "shelf", cell: ({ shelf }) => shelf && <bdi>{shelf}</bdi> },
          ...totalsColumns<FloorLot>(),
          canWrite && { header: "", cell: actions },
        ]}
        empty={<EmptyFloor />}
      />
      {open?.dialog === "shelf" && <ShelfDialog lot={open.lot} onClose={close} />}
      {open?.dialog === "assign" && (
        <AssignDialog
          shipment_ids={[open.lot.shipment_id]}
          name={m.floor_all_pieces_of({ tracking_number: isolate(open.lot.tracking_number) })}
          destination_port={open.lot.destination_port}
          onClose={close}
        />
      )}
    </>
  );
}

function Contents(lot: FloorLot): ReactNode {
  const { descriptions, unmeasured_descriptions: unmeasured, damaged_piece_count: count } = lot;
  const measured = descriptions.filter((description) => !unmeasured.includes(description));
  return (
    <>
      <ShipmentLink id={lot.shipment_id} tracking_number={lot.tracking_number} />
      <div className="max-w-56 font-normal text-xs *:line-clamp-2">
        <p className="text-muted">{measured.map(isolate).join(", ")}</p>
        {unmeasured.length > 0 && (
          <p className="text-warning">{m.floor_unmeasured_count({ pieces: unmeasured.map(isolate).join(", ") })}</p>
        )}
        {count > 0 && <p className="text-danger">{m.floor_damaged_count({ pieces: m.count_pieces({ count }) })}</p>}
      </div>
    </>
  );
}
