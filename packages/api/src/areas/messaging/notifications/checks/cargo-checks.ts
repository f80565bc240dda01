import type { Container } from "@tallyship/db/client";
import { type CalendarDate, fromDateColumn } from "../../../../lib/calendar";
import type { TenantContext } from "../../../../platform/context";
import { isBefore, STAGES, type Stage } from "../../../cargo/browser";
import type { Details, Kind } from "../kinds.rules";
import { aboutCargo, type Cargo, datesOf, hasReached, isBehind, readCargo } from "./cargo-facts";
import { type Check, type Claim, type Correction, trueIf, type Verdict } from "./check";
import { holdOn } from "./money-checks";

/** The stage that each kind says was reached. */
const REACHED: Partial<Record<Kind, Stage>> = {
  received: "received",
  departed: "in_transit",
  arrived: "arrived",
  ready_for_pickup: "ready_for_pickup",
  delivered: "delivered",
};

/** The stage that each kind of correction says was not reached, in journey order. */
const NOT_REACHED = new Map<Kind, Stage>([
  ["not_received", "received"],
  ["not_departed", "in_transit"],
  ["not_arrived", "arrived"],
  ["not_ready", "ready_for_pickup"],
  ["not_delivered", "delivered"],
]);

/**
 * The correction says where the cargo is, not which step was undone, so that one correction covers several
 * notifications.
 */
function setBack(cargo: Cargo, groups: Cargo["groups"], told: Stage): Correction {
  // Cargo is handed over from either of its last two stages.
  const missed = [...NOT_REACHED].filter(([kind]) => kind !== "not_ready" || told !== "delivered");
  const [kind, stage] = missed.find(([, each]) => isBehind(groups, each)) ?? ["not_delivered", "delivered"];
  const place = isBefore(stage, "arrived") ? cargo.origin.name : cargo.destination.name;
  return { kind, details: { place }, part: hasReached(cargo.groups, stage) || undefined };
}

async function containersIn(ctx: TenantContext, claims: Claim[]): Promise<(claim: Claim) => Container[]> {
  const ids = claims.flatMap(({ details }) => details.container_ids ?? []);
  const all = ids.length > 0 ? await ctx.db.container.findMany({ where: { id: { in: ids } } }) : [];
  return ({ details }) => all.filter(({ id }) => details.container_ids?.includes(id));
}

function latestArrival(containers: Container[]): CalendarDate | undefined {
  const expected = containers.filter(({ arrived_at }) => !arrived_at);
  return expected
    .map(({ estimated_arrival }) => fromDateColumn(estimated_arrival))
    .sort()
    .at(-1);
}

export const reached: Check = aboutCargo(async (ctx, claims) => {
  const receiptIds = claims.flatMap(({ details }) => details.receipt_id ?? []);
  const where = { id: { in: receiptIds }, voided_at: { not: null } };
  const voided = receiptIds.length > 0 ? await ctx.db.deliveryReceipt.findMany({ where, select: { id: true } }) : [];
  const containersOf = await containersIn(ctx, claims);
  const countedIds = claims.flatMap(({ details }) => details.drop_off_id ?? []);
  const counted = countedIds.length > 0 ? await ctx.db.dropOff.findMany({ where: { id: { in: countedIds } } }) : [];
  return {
    verdict(cargo, { kind, details: { container_ids, receipt_id, drop_off_id, place } }, { part }) {
      const stage = REACHED[kind] as Stage;
      const aboard = cargo.groups.filter(({ container_id }) => container_ids?.includes(container_id ?? "") ?? true);
      const isUndone = !hasReached(aboard, stage) || voided.some(({ id }) => id === receipt_id);
      const concerned = aboard.length > 0 ? aboard : cargo.groups;
      if (isUndone && isBehind(concerned, stage)) return setBack(cargo, concerned, stage);
      // The pieces that were counted have been moved to another shipment.
      if (counted.some(({ id, shipment_id }) => id === drop_off_id && shipment_id !== cargo.id))
        return { kind, details: { place }, replaces: true };
      const isVoyage = kind === "departed" || kind === "arrived";
      if (isVoyage && !isUndone && !part && isBehind(cargo.groups, stage))
        return { kind, details: { place, container_ids }, part: true, replaces: true };
      // The other kinds are worded in the past tense, and stay true.
      return trueIf(!isUndone && (kind !== "ready_for_pickup" || isBehind(cargo.groups, "delivered")));
    },
    refresh(cargo, claim) {
      const { kind, details } = claim;
      if (kind === "departed")
        return { date: details.container_ids ? latestArrival(containersOf(claim)) : datesOf(cargo).date };
      return kind === "arrived" || kind === "ready_for_pickup" ? holdOn(ctx, cargo, claim) : {};
    },
  };
});

/** A delay or new dates. Each later change of dates has its own notification. */
export const estimated: Check = aboutCargo(async (ctx, claims) => {
  const containersOf = await containersIn(ctx, claims);
  return {
    verdict(cargo, claim) {
      const { container_ids, date, departure } = claim.details;
      if (!container_ids) return trueIf(date ? date === cargo.arrival : cargo.status === "delayed");
      const own = containersOf(claim).filter(({ id }) => cargo.sailings.includes(id));
      if (own.length === 0) {
        // A booking that moves to another sailing gets its own notification.
        const isTakenOff = hasReached(cargo.groups, "received") && isBehind(cargo.groups, "in_transit");
        return isTakenOff ? { kind: "off_sailing", details: { container_ids } } : "outdated";
      }
      const leaves = ({ departed_at, estimated_departure }: Container): boolean =>
        !departure || (!departed_at && fromDateColumn(estimated_departure) === departure);
      return trueIf(own.some((container) => leaves(container) && latestArrival([container]) === date));
    },
    // A cancelled booking has its own notification.
    ifCancelled: (cargo) => (cargo?.booking && !cargo.archived_at ? "outdated" : { kind: "cancelled" }),
  };
});

export const offSailing: Check = aboutCargo(() => ({
  verdict: ({ groups, sailings }, { details }) =>
    trueIf(isBehind(groups, "in_transit") && !sailings.some((id) => details.container_ids?.includes(id))),
}));

export const behind: Check = aboutCargo((ctx) => ({
  verdict({ groups }, { kind }, { part }) {
    const stage = NOT_REACHED.get(kind) as Stage;
    return trueIf(isBehind(groups, stage) && (part || !hasReached(groups, stage)));
  },
  refresh: (cargo, claim) => (claim.kind === "not_delivered" ? holdOn(ctx, cargo, claim) : datesOf(cargo)),
}));

async function whereItStands(ctx: TenantContext, cargo: [Cargo, ...Cargo[]], claim: Claim): Promise<Partial<Details>> {
  const [{ status, destination }] = cargo;
  const hold = await holdOn(ctx, cargo, claim);
  return { ...datesOf(cargo), ...hold, status, place: destination.name };
}

/**
 * The new owner must learn of the shipment even if a step is undone, so the notification is reissued, not just
 * withdrawn.
 */
export const standing: Check = aboutCargo((ctx) => ({
  verdict(cargo, { details }): Verdict {
    const told = STAGES.find((stage) => stage === details.status);
    // Loading, unloading and processing are not notified, so undoing them needs no correction.
    const milestone = told && [...NOT_REACHED.values()].findLast((stage) => !isBefore(told, stage));
    if (!milestone || !isBehind(cargo.groups, milestone)) return "true";
    return { kind: "now_yours", details: { status: cargo.status }, replaces: true };
  },
  refresh: (cargo, claim) => whereItStands(ctx, cargo, claim),
}));

export const notTheirs: Check = async (ctx, claims) => {
  const all = await readCargo(ctx, claims);
  return { verdict: ({ customer_id }, { id }) => trueIf(all.get(id)?.customer_id !== customer_id) };
};

export const cancelled: Check = aboutCargo(() => ({
  verdict: () => ({ kind: "reinstated" }),
  ifCancelled: () => "true",
}));

export const reinstated: Check = aboutCargo((ctx) => ({
  verdict: () => "true",
  refresh: (cargo, claim) => whereItStands(ctx, cargo, claim),
}));
