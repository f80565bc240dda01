import { FLOOR_GROUPINGS, type FloorGrouping } from "@tallyship/api/areas/cargo/floor/rules";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { Segmented } from "@/components/ui/segmented";
import { oneOf, useUrlState } from "@/lib/url-state";
import { GroupsTable } from "./groups-table";
import { LotsTable } from "./lots-table";
import { RouteCards } from "./route-cards";

const VIEWS: Record<FloorGrouping | "lots", () => string> = {
  lots: m.nav_shipments,
  destination: m.floor_destination,
  customer: m.label_customer,
  shelf: m.receive_shelf,
  age: m.floor_age,
};

/** Received cargo that is in no container. */
export function Floor(): ReactNode {
  const [params, setParams] = useUrlState();
  const by = oneOf(FLOOR_GROUPINGS, params.by);
  return (
    <>
      <RouteCards />
      <div className="*:flex-wrap md:w-fit">
        <Segmented<keyof typeof VIEWS>
          label={m.floor_group_by()}
          value={by ?? "lots"}
          options={(["lots", ...FLOOR_GROUPINGS] as const).map((value) => ({ value, label: VIEWS[value]() }))}
          onChange={(view) =>
            setParams({ by: view === "lots" ? undefined : view, sort: undefined, order: undefined, page: undefined })
          }
        />
      </div>
      {by ? <GroupsTable key={by} by={by} heading={VIEWS[by]()} /> : <LotsTable />}
    </>
  );
}
