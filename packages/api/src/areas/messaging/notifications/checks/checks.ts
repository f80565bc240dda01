import { groupBy } from "../../../../lib/collections";
import type { TenantContext } from "../../../../platform/context";
import type { Details, Kind } from "../kinds.rules";
import * as booking from "./booking-checks";
import * as cargo from "./cargo-checks";
import { alwaysTrue, type Check, type Claim, type Correction } from "./check";
import * as damage from "./damage-checks";
import * as loss from "./loss-checks";
import * as money from "./money-checks";
import * as request from "./request-checks";

/** How to know whether each kind of notification is still true. */
const CHECKS: Record<Kind, Check> = {
  received: cargo.reached,
  departed: cargo.reached,
  arrived: cargo.reached,
  ready_for_pickup: cargo.reached,
  delivered: cargo.reached,
  rescheduled: cargo.estimated,
  delayed: cargo.estimated,
  now_yours: cargo.standing,
  damaged: damage.damaged,
  not_damaged: damage.notDamaged,
  missing: loss.missing,
  found: loss.found,
  not_received: cargo.behind,
  not_departed: cargo.behind,
  not_arrived: cargo.behind,
  not_ready: cargo.behind,
  not_delivered: cargo.behind,
  off_sailing: cargo.offSailing,
  not_yours: cargo.notTheirs,
  cancelled: cargo.cancelled,
  reinstated: cargo.reinstated,
  retracted: alwaysTrue,
  invoice_issued: money.invoiced,
  invoice_cancelled: money.withdrawn,
  payment_received: money.paid,
  payment_failed: money.paid,
  payment_voided: money.paid,
  booking_created: booking.awaited,
  booking_confirmed: booking.awaited,
  booking_changed: booking.awaited,
  booking_declined: booking.dropped,
  booking_cancelled: booking.dropped,
  pickup_requested: request.pickup,
  pickup_changed: request.pickup,
  pickup_confirmed: request.pickup,
  pickup_declined: request.pickup,
  pickup_cancelled: request.pickup,
  ticket_opened: request.ticket,
  ticket_replied: request.ticket,
  ticket_resolved: request.ticket,
  customer_registered: alwaysTrue,
  address_changed: alwaysTrue,
  parcel_unclaimed: request.parcel,
  vessel_late: alwaysTrue,
  vessel_in_port: alwaysTrue,
  password_changed: alwaysTrue,
};

export interface Judgement<Judged> {
  claim: Judged;
  /** The claim's details, with `ended` set on each record for which it is no longer true. */
  marked: Details;
  /** Corrections by record id, for the records just found to be mistaken. */
  corrections: Map<string, Correction>;
  /** The current details. Undefined if the claim is no longer true of any record. */
  current(): Promise<Details | undefined>;
}

export async function judge<Judged extends Claim>(ctx: TenantContext, all: Judged[]): Promise<Judgement<Judged>[]> {
  const judgements: Judgement<Judged>[] = [];
  for (const [check, claims] of groupBy(all, ({ kind }) => CHECKS[kind])) {
    const { verdict, refresh } = await check(ctx, claims);
    for (const claim of claims) {
      const corrections = new Map<string, Correction>();
      const records = claim.details.records.map((record) => {
        const found = record.ended ? "true" : verdict(claim, record);
        if (found === "true") return record;
        if (found !== "outdated") corrections.set(record.id, found);
        return { ...record, ended: found === "outdated" ? found : ("mistaken" as const) };
      });
      const details = { ...claim.details, records: records.filter(({ ended }) => !ended) };
      const current = async (): Promise<Details | undefined> =>
        details.records.length > 0 ? { ...details, ...(await refresh?.({ ...claim, details })) } : undefined;
      judgements.push({ claim, marked: { ...claim.details, records }, corrections, current });
    }
  }
  return judgements;
}
