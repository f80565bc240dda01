import type { EventKind, PublicEvent, ShipmentEvent } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { SHIPMENT_STATUS_LABELS } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { m } from "@tallyship/i18n/messages";
import { CalendarSync, PackageOpen, TriangleAlert, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Code } from "@/components/code";
import { SHIPMENT_LOOKS } from "@/components/status-badges";
import { type Look, TONES } from "@/components/ui/badge";
import { cn } from "@/lib/cn";
import { format } from "@/lib/format";
import { isolate } from "@/lib/locale";

type Event = PublicEvent & Partial<ShipmentEvent>;

const KIND_LOOKS: Partial<Record<EventKind, Look>> = {
  rescheduled: { tone: "warning", icon: CalendarSync },
  damaged: { tone: "danger", icon: TriangleAlert },
  repacked: { tone: "accent", icon: PackageOpen },
  repacking_undone: { tone: "neutral", icon: Undo2 },
  moved_out: { tone: "neutral", icon: Undo2 },
  missing: SHIPMENT_LOOKS.missing,
  written_off: SHIPMENT_LOOKS.written_off,
};

function titleOf({ kind, status, estimated_delivery }: Event): string {
  const label = SHIPMENT_STATUS_LABELS[status]();
  const titles: Partial<Record<EventKind, () => string>> = {
    unloaded: m.timeline_unloaded,
    dropped_off: m.timeline_dropped_off,
    stripped: m.timeline_stripped,
    missing: m.piece_status_missing,
    found: m.timeline_found,
    written_off: m.piece_status_written_off,
    damaged: m.timeline_damaged,
    damage_withdrawn: m.timeline_damage_withdrawn,
    customer_changed: m.timeline_customer_changed,
    moved_out: m.timeline_moved_out,
    moved_in: m.timeline_moved_in,
    repacked: m.timeline_repacked,
    repacking_undone: m.repack_undone,
    correction: () => m.timeline_corrected({ status: label }),
    rescheduled: () => m.timeline_rescheduled({ date: estimated_delivery ? format.date(estimated_delivery) : "" }),
  };
  return titles[kind]?.() ?? label;
}

function piecesOf({ piece_count, new_piece_count }: Event): string {
  const before = m.count_pieces({ count: piece_count ?? 0 });
  return new_piece_count ? m.repack_became({ before, after: m.count_pieces({ count: new_piece_count }) }) : before;
}

/** A shipment's events, newest first, with whichever details the API returned to this user. */
export function Timeline({ events }: { events: Event[] }): ReactNode {
  const numbered = events.map((event, number) => ({ ...event, number })).reverse();
  return (
    <div>
      <ol>
        {numbered.map((event) => {
          const { tone, icon: Icon } = KIND_LOOKS[event.kind] ?? SHIPMENT_LOOKS[event.status];
          return (
            <li key={event.number} className="group relative flex gap-3 pb-5 last:pb-0">
              <span className="absolute start-3.5 top-7 bottom-0 w-px bg-border group-last:hidden" />
              <span className={cn("grid size-7 shrink-0 place-items-center rounded-full", TONES[tone])}>
                <Icon className="size-3.5" />
              </span>
              <div className="min-w-0 pt-0.5">
                <p className="font-medium">
                  {titleOf(event)}
                  {event.piece_count && <span className="font-normal text-muted"> · {piecesOf(event)}</span>}
                </p>
                <p className="text-[13px] text-muted">
                  <bdi>{event.location}</bdi> ·{" "}
                  <time dateTime={event.occurred_at}>{format.instant(event.occurred_at)}</time>
                </p>
                {event.author && (
                  <p className="text-[13px] text-muted">
                    <bdi>{event.author.name}</bdi>
                    {event.container_number && (
                      <>
                        {" "}
                        · <Code>{event.container_number}</Code>
                      </>
                    )}
                  </p>
                )}
                {event.notes && (
                  <p className="mt-1 whitespace-pre-line">
                    <bdi>{event.notes}</bdi>
                  </p>
                )}
                {event.reason && <p className="mt-1">{m.timeline_reason({ reason: isolate(event.reason) })}</p>}
              </div>
            </li>
          );
        })}
      </ol>
      <p className="mt-4 text-[13px] text-muted">{format.zoneNote()}</p>
    </div>
  );
}
