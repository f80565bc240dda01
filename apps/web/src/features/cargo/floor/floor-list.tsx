import { AGE_BAND_LABELS, AGE_BANDS } from "@tallyship/api/areas/cargo/floor/rules";
import type { FloorTotals } from "@tallyship/api/areas/cargo/floor/schemas";
import { m } from "@tallyship/i18n/messages";
import { Warehouse } from "lucide-react";
import type { ReactNode } from "react";
import type { Column } from "@/components/data-table/columns";
import { FilterSelect, pickerFilter } from "@/components/data-table/toolbar";
import { type ListState, useListState } from "@/components/data-table/use-list-state";
import { EmptyState } from "@/components/empty-state";
import { optionsFrom } from "@/components/ui/input";
import { Age } from "@/features/cargo/warehouse/intake-facts";
import { PortPicker } from "@/features/company/ports/port-picker";
import { CustomerPicker } from "@/features/customers/records/customer-picker";
import { format } from "@/lib/format";
import { isolate } from "@/lib/locale";
import { oneOf } from "@/lib/url-state";

// What the floor's lots and its groups share.

const FILTERS = ["origin_port", "destination_port", "customer_id", "shelf", "shelved", "age", "unmeasured"];
const FLAGS = ["true", "false"] as const;

export function useFloorList<const Sort extends string>(sorts: readonly [Sort, ...Sort[]]) {
  const list = useListState({ sorts, order: "asc", filters: FILTERS });
  const { origin_port, destination_port, customer_id, shelf, shelved, age, unmeasured } = list.params;
  const input = {
    ...list.input,
    ...{ origin_port, destination_port, customer_id, shelf },
    shelved: oneOf(FLAGS, shelved),
    age: oneOf(AGE_BANDS, age),
    unmeasured: oneOf(FLAGS, unmeasured),
  };
  return { list, input };
}

/** The origin and the shelf are chosen from a route or a group, and show here only to be seen and cleared. */
export function FloorFilters({ list }: { list: ListState }): ReactNode {
  const { origin_port, shelf, shelved } = list.params;
  const only = (name: string, value: string, label: string): ReactNode => (
    <FilterSelect list={list} name={name} label={m.floor_all_shelves()} options={[{ value, label }]} />
  );
  const measures = [
    { value: "true", label: m.floor_unmeasured() },
    { value: "false", label: m.floor_measured() },
  ];
  return (
    <>
      {origin_port && <PortPicker {...pickerFilter(list, "origin_port", m.floor_all_origins())} />}
      <PortPicker {...pickerFilter(list, "destination_port", m.filter_all_destinations())} />
      <CustomerPicker {...pickerFilter(list, "customer_id", m.filter_all_customers())} />
      {shelf && only("shelf", shelf, m.floor_on_shelf({ shelf: isolate(shelf) }))}
      {shelved === "false" && only("shelved", shelved, m.floor_no_shelf())}
      <FilterSelect list={list} name="age" label={m.floor_any_age()} options={optionsFrom(AGE_BAND_LABELS)} />
      <FilterSelect list={list} name="unmeasured" label={m.floor_any_measures()} options={measures} />
    </>
  );
}

export function EmptyFloor(): ReactNode {
  return <EmptyState icon={Warehouse} title={m.floor_empty()} text={m.floor_empty_hint()} />;
}

export const unmeasuredText = (count: number): string =>
  m.floor_unmeasured_count({ pieces: m.count_pieces({ count }) });

export function totalsColumns<Row extends Omit<FloorTotals, "shipment_count">>(): Column<Row>[] {
  return [
    { header: m.label_pieces(), sort: "piece_count", numeric: true, cell: (row) => format.number(row.piece_count) },
    { header: m.label_weight(), sort: "weight_kg", numeric: true, cell: (row) => format.weight(row.weight_kg) },
    {
      header: m.label_volume(),
      sort: "volume_cbm",
      numeric: true,
      cell: ({ volume_cbm, unmeasured_piece_count: count }) => (
        <>
          {volume_cbm !== null && format.volume(volume_cbm)}
          {count > 0 && <p className="text-warning text-xs">{unmeasuredText(count)}</p>}
        </>
      ),
    },
    {
      header: m.floor_since(),
      sort: "received_at",
      cell: ({ received_at }) => (
        <div className="whitespace-nowrap">
          {format.day(received_at)}
          <Age since={received_at} />
        </div>
      ),
    },
  ];
}
