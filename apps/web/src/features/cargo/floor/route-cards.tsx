import type { FloorRoute } from "@tallyship/api/areas/cargo/floor/schemas";
import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { RECORD_LINK } from "@/components/code";
import { RouteName } from "@/components/journey";
import { ContainerLink } from "@/components/links/record-links";
import { Loaded } from "@/components/loaded";
import { Button } from "@/components/ui/button";
import { useCan } from "@/lib/auth";
import { cn } from "@/lib/cn";
import { format } from "@/lib/format";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { useIsPhone } from "@/lib/use-is-phone";
import { unmeasuredText } from "./floor-list";

/** The whole floor, whatever the list below is narrowed to. */
export function RouteCards(): ReactNode {
  const query = trpc.floor.routes.useQuery(undefined, ALWAYS_FRESH);
  const [showsAll, setShowsAll] = useState(false);
  const atFirst = useIsPhone() ? 2 : 6;
  return (
    <Loaded query={query} lines={3}>
      {({ routes }) => (
        <>
          <ul
            aria-label={m.floor_by_route()}
            className="grid grid-cols-1 gap-3 empty:hidden sm:grid-cols-2 xl:grid-cols-3"
          >
            {routes.slice(0, showsAll ? undefined : atFirst).map((route) => (
              <RouteCard key={route.origin_port + route.destination_port} route={route} />
            ))}
          </ul>
          {!showsAll && routes.length > atFirst && (
            <Button size="small" onClick={() => setShowsAll(true)}>
              {m.floor_show_routes({ number: format.number(routes.length) })}
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}

function RouteCard({ route }: { route: FloorRoute }): ReactNode {
  const { origin_port, destination_port, volume_cbm, piece_count, unmeasured_piece_count, containers } = route;
  const canLoad = useCan("containers:operate");
  const list = { to: "/admin/warehouse", resetScroll: false } as const;
  return (
    <li className="flex min-w-0 flex-col gap-2 rounded-lg border bg-surface p-4">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <Link {...list} search={{ origin_port, destination_port }} className={RECORD_LINK}>
          <RouteName {...route} />
        </Link>
        <span className="font-semibold text-xl tabular-nums">
          {volume_cbm === null ? m.floor_unmeasured() : format.volume(volume_cbm)}
        </span>
      </div>
      <div className="flex min-h-6 flex-wrap justify-between gap-x-3 text-[13px] text-muted tabular-nums">
        {m.count_pieces({ count: piece_count })} · {format.weight(route.weight_kg)}
        {unmeasured_piece_count > 0 && (
          <Link
            {...list}
            search={{ origin_port, destination_port, unmeasured: "true" }}
            className="min-h-6 text-warning underline"
          >
            {unmeasuredText(unmeasured_piece_count)}
          </Link>
        )}
      </div>
      <div className="space-y-2 border-t pt-2 text-[13px]">
        {containers.length > 0 ? <Room {...route} /> : <p className="text-muted">{m.floor_no_container()}</p>}
        {containers.map((container) => (
          <div key={container.id} className="flex items-center justify-between gap-2">
            <p className="min-w-0">
              <ContainerLink {...container} /> ·{" "}
              <span className="text-muted">
                {m.journey_departs({ date: format.date(container.estimated_departure) })}
              </span>
            </p>
            {canLoad && (
              <Button asChild size="small">
                <Link to="/admin/containers/$id" params={{ id: container.id }} search={{ dialog: "load" }}>
                  {m.floor_load()}
                </Link>
              </Button>
            )}
          </div>
        ))}
      </div>
    </li>
  );
}

/** Says that the cargo is within the room only if all of it is measured. */
function Room({ volume_cbm, weight_kg, room_cbm, room_kg, unmeasured_piece_count }: FloorRoute): ReactNode {
  const volume = volume_cbm ?? 0;
  const beyond = [
    volume > room_cbm && format.volume(volume - room_cbm),
    weight_kg > room_kg && format.weight(weight_kg - room_kg),
  ].filter(Boolean);
  const share = beyond.length > 0 ? 1 : Math.max(volume / room_cbm || 0, weight_kg / room_kg);
  const verdict = unmeasured_piece_count > 0 ? m.floor_may_fit() : m.floor_fits();
  return (
    <div className="space-y-1 tabular-nums">
      <p className="text-muted">{m.floor_room({ volume: format.volume(room_cbm), weight: format.weight(room_kg) })}</p>
      <div aria-hidden className="h-1.5 rounded-full bg-border">
        <div
          className={cn("h-full rounded-full", beyond.length > 0 ? "bg-danger" : "bg-accent")}
          style={{ width: `${share * 100}%` }}
        />
      </div>
      <p className={cn(beyond.length > 0 && "font-medium text-danger")}>
        {beyond.length > 0 ? m.floor_beyond({ amount: beyond.join(" · ") }) : verdict}
      </p>
    </div>
  );
}
