import type { Port } from "@tallyship/api/areas/company/ports/schemas";
import type { Route } from "@tallyship/api/areas/company/routes/schemas";
import { m } from "@tallyship/i18n/messages";
import { CircleCheck, CirclePause, MapPin, Plus, Route as RouteIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Code } from "@/components/code";
import { DataTable } from "@/components/data-table/data-table";
import { FilterSelect } from "@/components/data-table/toolbar";
import { useListState } from "@/components/data-table/use-list-state";
import { usePage } from "@/components/data-table/use-page";
import { EmptyState } from "@/components/empty-state";
import { DeleteDialog } from "@/components/form/delete-dialog";
import { RouteName } from "@/components/journey";
import { Page } from "@/components/page";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { RowMenu } from "@/components/ui/menu";
import { PortPositionDialog } from "@/features/company/ports/port-position";
import { useCan } from "@/lib/auth";
import { format } from "@/lib/format";
import { trpc, trpcClient } from "@/lib/trpc";
import { oneOf, useDialog } from "@/lib/url-state";
import { OriginWarehouses } from "./origin-warehouses";
import { RouteDialog } from "./route-dialog";

export function RoutesPage(): ReactNode {
  const list = useListState({
    sorts: ["created_at", "origin_port", "destination_port", "transit_days"],
    order: "asc",
    filters: ["active"],
  });
  const input = { ...list.input, active: oneOf(["true", "false"], list.params.active) };
  const query = usePage(trpc.routes.list, input);
  const canWrite = useCan("routes:write");
  const dialog = useDialog<"new" | "edit" | "delete" | "port">();
  const chosen = query.data?.routes.find(({ id }) => id === dialog.record);
  const newButton = canWrite && (
    <Button variant="primary" onClick={() => dialog.open("new")}>
      <Plus />
      {m.route_new()}
    </Button>
  );

  const menu = ({ id }: Route): ReactNode => (
    <RowMenu onEdit={() => dialog.open("edit", id)} onDelete={() => dialog.open("delete", id)} />
  );

  const canPlace = useCan("ports:add");
  const portCell = ({ code, name, country }: Port): ReactNode => (
    <span className="inline-flex items-center gap-1">
      <span>
        <Code>{code}</Code> · {format.country(country)}
      </span>
      {canPlace && (
        <Button
          variant="ghost"
          size="small"
          aria-label={m.maritime_port_position({ port: name })}
          onClick={() => dialog.open("port", code)}
        >
          <MapPin />
        </Button>
      )}
    </span>
  );

  return (
    <Page title={m.nav_routes()} actions={newButton}>
      <DataTable
        list={list}
        query={query}
        exported={{ list: "routes", input }}
        rowsOf={(data) => data.routes}
        searchLabel={m.route_search()}
        filters={
          <FilterSelect
            list={list}
            name="active"
            label={m.filter_all_statuses()}
            options={[
              { value: "true", label: m.route_active() },
              { value: "false", label: m.route_inactive() },
            ]}
          />
        }
        columns={[
          {
            header: m.label_route(),
            cell: (route) => (
              <span className="font-medium">
                <RouteName {...route} />
              </span>
            ),
          },
          {
            header: m.label_origin_port(),
            sort: "origin_port",
            cell: ({ origin }) => portCell(origin),
          },
          {
            header: m.label_destination_port(),
            sort: "destination_port",
            cell: ({ destination }) => portCell(destination),
          },
          {
            header: m.route_transit_days(),
            sort: "transit_days",
            numeric: true,
            cell: ({ transit_days }) => format.number(transit_days),
          },
          {
            header: m.label_status(),
            cell: ({ active }) =>
              active ? (
                <Badge tone="success" icon={CircleCheck}>
                  {m.route_active()}
                </Badge>
              ) : (
                <Badge icon={CirclePause}>{m.route_inactive()}</Badge>
              ),
          },
          canWrite && { header: "", cell: menu },
        ]}
        empty={<EmptyState icon={RouteIcon} title={m.route_none()} text={m.route_none_hint()} action={newButton} />}
      />
      <OriginWarehouses />
      {canPlace && dialog.name === "port" && dialog.record && (
        <PortPositionDialog code={dialog.record} onClose={dialog.close} />
      )}
      {canWrite && dialog.name === "new" && <RouteDialog onClose={dialog.close} />}
      {canWrite && chosen && dialog.name === "edit" && <RouteDialog route={chosen} onClose={dialog.close} />}
      {canWrite && chosen && dialog.name === "delete" && (
        <DeleteDialog
          name={format.journey(chosen)}
          consequence={m.route_delete_hint()}
          remove={() => trpcClient.routes.delete.mutate({ id: chosen.id })}
          leave={dialog.close}
          onClose={dialog.close}
        />
      )}
    </Page>
  );
}
