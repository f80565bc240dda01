import { type Dashboard, TASKS, type Task } from "@tallyship/api/areas/insights/dashboard/schemas";
import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import {
  Anchor,
  CalendarCheck,
  ChevronRight,
  CircleCheck,
  ClockAlert,
  FileClock,
  FilePlus,
  LifeBuoy,
  type LucideIcon,
  PackageCheck,
  PackageOpen,
  PackageSearch,
  ScanLine,
  Ship,
  TriangleAlert,
  Truck,
} from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/empty-state";
import { Card } from "@/components/ui/card";
import { cn } from "@/lib/cn";
import { format } from "@/lib/format";
import type { Params } from "@/lib/url-state";

interface Look {
  label(): string;
  icon: LucideIcon;
  list: [string, Params];
  isLate?: boolean;
}

const LOOKS: Record<Task, Look> = {
  released_unpaid: {
    label: m.task_released_unpaid,
    icon: TriangleAlert,
    list: ["/admin/invoices", { status: "released_unpaid" }],
    isLate: true,
  },
  refused_scans: {
    label: m.task_refused_scans,
    icon: ScanLine,
    list: ["/admin/containers", { view: "table", status: "refused_scans" }],
    isLate: true,
  },
  bookings_to_confirm: { label: m.task_bookings, icon: CalendarCheck, list: ["/admin/bookings", {}] },
  pickup_requests: { label: m.task_pickups, icon: Truck, list: ["/admin/pickups", { status: "requested" }] },
  departures_due: {
    label: m.task_departures,
    icon: Ship,
    list: ["/admin/containers", { view: "table", status: "departure_due", order: "asc" }],
  },
  late_arrivals: {
    label: m.task_late,
    icon: ClockAlert,
    list: ["/admin/containers", { view: "table", status: "late" }],
    isLate: true,
  },
  vessels_late: { label: m.task_vessels_late, icon: Ship, list: ["/admin/maritime", {}], isLate: true },
  vessels_in_port: { label: m.task_vessels_in_port, icon: Anchor, list: ["/admin/maritime", {}] },
  uninvoiced_cargo: { label: m.task_uninvoiced, icon: FilePlus, list: ["/admin/shipments", { status: "uninvoiced" }] },
  overdue_invoices: {
    label: m.task_overdue,
    icon: FileClock,
    list: ["/admin/invoices", { status: "overdue" }],
    isLate: true,
  },
  uncollected_cargo: {
    label: m.task_uncollected,
    icon: PackageCheck,
    list: ["/admin/shipments", { status: "uncollected" }],
  },
  missing_pieces: {
    label: m.task_missing_pieces,
    icon: PackageSearch,
    list: ["/admin/warehouse", { tab: "missing" }],
    isLate: true,
  },
  unclaimed_cargo: {
    label: m.task_unclaimed_cargo,
    icon: PackageOpen,
    list: ["/admin/warehouse", { tab: "unclaimed" }],
  },
  open_tickets: { label: m.task_tickets, icon: LifeBuoy, list: ["/admin/tickets", { status: "open" }] },
};

export function TasksCard({ tasks }: Dashboard): ReactNode {
  const waiting = TASKS.filter((task) => tasks[task] > 0);
  return (
    <Card flush title={m.task_title()}>
      {waiting.length === 0 ? (
        <EmptyState icon={CircleCheck} title={m.task_none()} />
      ) : (
        <ul className="divide-y">
          {waiting.map((task) => (
            <TaskRow key={task} count={tasks[task]} {...LOOKS[task]} />
          ))}
        </ul>
      )}
    </Card>
  );
}

function TaskRow({ label, icon: Icon, list: [to, search], isLate, count }: Look & { count: number }): ReactNode {
  return (
    <li>
      <Link to={to} search={search} className="flex min-h-11 items-center gap-3 px-4 hover:bg-subtle/60">
        <Icon className="size-4 shrink-0 text-muted" />
        <span className="min-w-0 flex-1">{label()}</span>
        <span className={cn("font-semibold tabular-nums", isLate && "text-danger")}>{format.number(count)}</span>
        <ChevronRight className="size-4 shrink-0 text-muted rtl:rotate-180" />
      </Link>
    </li>
  );
}
