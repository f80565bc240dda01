import type { FloorGrouping } from "@tallyship/api/areas/cargo/floor/rules";
import { type FloorGroup, GROUP_SORTS } from "@tallyship/api/areas/cargo/floor/schemas";
import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { RECORD_LINK } from "@/components/code";
import { DataTable } from "@/components/data-table/data-table";
import { usePage } from "@/components/data-table/use-page";
import { format } from "@/lib/format";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import type { Params } from "@/lib/url-state";
import { EmptyFloor, FloorFilters, totalsColumns, useFloorList } from "./floor-list";

const FILTER_OF = { destination: "destination_port", customer: "customer_id", shelf: "shelf", age: "age" };

/** Each group leads to its lots. */
export function GroupsTable({ by, heading }: { by: FloorGrouping; heading: string }): ReactNode {
  const { list, input } = useFloorList(GROUP_SORTS);
  const query = usePage(trpc.floor.groups, { ...input, by }, ALWAYS_FRESH);
  const { sort, order, ...filters } = input;

  function lotsOf({ key }: FloorGroup): Params {
    const narrowed = key === null ? { shelved: "false" } : { [FILTER_OF[by]]: key };
    return { ...list.params, ...narrowed, by: undefined, sort: undefined, order: undefined, page: undefined };
  }

  return (
    <DataTable
      list={list}
      query={query}
      exported={{ list: "floor", input: filters }}
      rowsOf={(data) => data.groups}
      searchLabel={m.floor_search()}
      filters={<FloorFilters list={list} />}
      columns={[
        {
          header: heading,
          sort: "name",
          cell: (group) => (
            <Link to="/admin/warehouse" search={lotsOf(group)} resetScroll={false} className={RECORD_LINK}>
              <bdi>{group.name}</bdi>
            </Link>
          ),
        },
        { header: m.nav_shipments(), numeric: true, cell: (group) => format.number(group.shipment_count) },
        ...totalsColumns<FloorGroup>(),
      ]}
      empty={<EmptyFloor />}
    />
  );
}
