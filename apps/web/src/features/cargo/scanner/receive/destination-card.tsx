import type { Snapshot, WarehouseShipment } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { SHIPMENT_TYPE_LABELS } from "@tallyship/api/lib/freight/shipment-types";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { useFormContext } from "react-hook-form";
import { Code } from "@/components/code";
import { TextField } from "@/components/form/field";
import { ShipmentStatusBadge } from "@/components/status-badges";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { format } from "@/lib/format";
import { isolate } from "@/lib/locale";
import { CourierNotes } from "./courier-fields";
import { openShipmentsOf, usualRouteId } from "./open-shipments";
import { Choice, TapChoice } from "./tap-choice";
import type { ReceiveValues } from "./values";

interface DestinationCardProps {
  values: ReceiveValues;
  warehouse: Snapshot;
  onChangeOwner(): void;
}

/** Whose cargo it is, and which shipment or route it joins. */
export function DestinationCard({ values, warehouse, onChangeOwner }: DestinationCardProps): ReactNode {
  const { customer, shipment, undecided, type } = values;
  const { setValue } = useFormContext<ReceiveValues>();
  const open = customer ? openShipmentsOf(customer.id, warehouse) : [];
  // A shipment found by a server search is not in the snapshot.
  const further = (undecided ?? (shipment ? [shipment] : [])).filter((each) => !open.some(({ id }) => id === each.id));
  const offered = [...further, ...open];
  const routes = warehouse.routes.map((route) => ({ value: route.id, label: format.journey(route) }));
  const isUsual = routes.length > 1 && !!values.route_id && values.route_id === usualRouteId(customer?.id, warehouse);
  const routeHint = customer ? (isUsual ? m.receive_last_route() : undefined) : m.receive_unknown_route_hint();

  function choose(chosen: WarehouseShipment | null): void {
    setValue("undecided", undefined);
    setValue("shipment", chosen);
    if (chosen) setValue("type", chosen.type);
  }

  return (
    <Card>
      <div className="flex items-center justify-between gap-3">
        <div className="min-w-0">
          <h2 className="font-semibold text-lg">
            <bdi>{customer?.name ?? m.receive_owner_unknown()}</bdi>
          </h2>
          {customer?.shipping_mark && <Code>{customer.shipping_mark}</Code>}
        </div>
        <Button onClick={onChangeOwner}>{m.receive_change_owner()}</Button>
      </div>
      <CourierNotes values={values} warehouse={warehouse} />
      {undecided && <Alert tone="warning">{m.receive_choose_shipment()}</Alert>}
      {offered.length > 0 && (
        <fieldset aria-label={m.receive_add_to()} className="min-w-0 space-y-2">
          <Choice group="joins" checked={!shipment && !undecided} onChoose={() => choose(null)}>
            <span className="font-medium">{m.shipment_new()}</span>
          </Choice>
          {offered.map((each) => (
            <Choice key={each.id} group="joins" checked={each.id === shipment?.id} onChoose={() => choose(each)}>
              <span className="flex flex-wrap items-center justify-between gap-x-2 font-medium">
                <Code>{each.tracking_number}</Code>
                <ShipmentStatusBadge status={each.status} />
              </span>
              <span className="block text-[13px] text-muted">
                {isolate(format.journey(each))} ·{" "}
                {m.count_pieces({ count: each.received.piece_count || (each.booked?.piece_count ?? 0) })}
              </span>
            </Choice>
          ))}
        </fieldset>
      )}
      {!shipment && !undecided && (
        <>
          {routes.length === 0 && <Alert tone="warning">{m.receive_no_routes()}</Alert>}
          <TapChoice
            label={m.label_route()}
            hint={routeHint}
            options={routes}
            value={values.route_id}
            onChange={(chosen) => setValue("route_id", chosen)}
          />
          <Segmented
            label={m.label_type()}
            value={type}
            onChange={(chosen) => setValue("type", chosen)}
            options={(["goods", "cars"] as const).map((value) => ({ value, label: SHIPMENT_TYPE_LABELS[value]() }))}
          />
        </>
      )}
      {!customer && <TextField name="marks" label={m.shipment_marks()} hint={m.receive_marks_hint()} optional />}
    </Card>
  );
}
