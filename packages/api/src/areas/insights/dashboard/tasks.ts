import { allOf, type Condition, reads, rowCount } from "@tallyship/db/reads";
import type { RawBuilder } from "kysely";
import type { TenantContext } from "../../../platform/context";
import { bookingIsIn, containerIsIn, findAlerts, maybeUninvoiced, shipmentIsIn } from "../../cargo";
import type { OpenInvoices } from "./open-invoices";
import type { Task } from "./schemas";

function shipments(...conditions: Condition[]): RawBuilder<number> {
  return rowCount(reads.selectFrom("shipments").where("archived_at", "is", null).where(allOf(conditions)));
}

const containers = (condition: Condition): RawBuilder<number> =>
  rowCount(reads.selectFrom("containers").where(condition));

const STANDING = [
  shipments(bookingIsIn("new")).as("bookings_to_confirm"),
  rowCount(reads.selectFrom("pickup_requests").where("status", "=", "requested")).as("pickup_requests"),
  rowCount(reads.selectFrom("missing_pieces").where("status", "=", "open")).as("missing_pieces"),
  rowCount(reads.selectFrom("unclaimed_cargo").where("status", "=", "open")).as("unclaimed_cargo"),
  rowCount(reads.selectFrom("tickets").where("status", "=", "open")).as("open_tickets"),
];

export async function countTasks(ctx: TenantContext, opened: Promise<OpenInvoices[]>): Promise<Record<Task, number>> {
  const counting = reads.selectNoFrom([
    ...STANDING,
    containers(await containerIsIn(ctx, "refused_scans")).as("refused_scans"),
    containers(await containerIsIn(ctx, "departure_due")).as("departures_due"),
    containers(await containerIsIn(ctx, "late")).as("late_arrivals"),
    shipments(maybeUninvoiced(ctx), shipmentIsIn(ctx, "uninvoiced")).as("uninvoiced_cargo"),
    shipments(shipmentIsIn(ctx, "uncollected")).as("uncollected_cargo"),
  ]);
  const [[counts], alerts, open] = await Promise.all([ctx.read(counting), findAlerts(ctx), opened]);
  if (!counts) throw new Error("The tasks were not counted");
  const invoices = (task: "overdue" | "released_unpaid"): number => open.reduce((all, each) => all + each[task], 0);
  return {
    ...counts,
    released_unpaid: invoices("released_unpaid"),
    overdue_invoices: invoices("overdue"),
    vessels_late: alerts.filter(({ kind }) => kind === "late").length,
    vessels_in_port: alerts.filter(({ kind }) => kind === "reached_port").length,
  };
}
