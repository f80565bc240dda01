import type { Prisma } from "@tallyship/db/client";
import { type CalendarDate, fromDateColumn } from "../../../../lib/calendar";
import { groupBy } from "../../../../lib/collections";
import { isClosed } from "../../../../lib/freight/shipment-types";
import type { TenantContext } from "../../../../platform/context";
import { expectedSailing, isBefore, type JourneyStatus, type Stage, stageOf, WITH_SAILING } from "../../../cargo";
import { type NamedEnds, portNamer } from "../../../company";
import type { Details, Named } from "../kinds.rules";
import { type Check, type Claim, idsIn, type Verdict } from "./check";

const include = { container: true, booking: WITH_SAILING } as const;

interface Pieces {
  stage: JourneyStatus;
  container_id: string | null;
  isWrittenOff: boolean;
}

/** A shipment as it is now. */
export type Cargo = Prisma.ShipmentGetPayload<{ include: typeof include }> &
  NamedEnds & {
    groups: Pieces[];
    /** The containers that it is in, or else the one that it is booked on. */
    sailings: string[];
    /** The expected date. Undefined once it has happened. */
    departure?: CalendarDate;
    arrival?: CalendarDate;
  };

/** Whether any piece has reached this stage, including a piece that was lost afterwards. */
export const hasReached = (groups: Pieces[], stage: Stage): boolean =>
  groups.some((group) => group.stage !== "cancelled" && !isBefore(group.stage, stage));

export const isBehind = (groups: Pieces[], stage: Stage): boolean =>
  groups.some((group) => !group.isWrittenOff && isBefore(group.stage, stage));

export const isCancelled = (cargo: Cargo): boolean =>
  cargo.groups.length === 0 ||
  cargo.groups.some(({ stage }) => stage === "cancelled") ||
  (cargo.archived_at !== null && !isClosed(cargo.status));

export async function readCargo(ctx: TenantContext, claims: Claim[]): Promise<Map<string, Cargo>> {
  const ids = { in: idsIn(claims) };
  const shipments = await ctx.db.shipment.findMany({ where: { id: ids }, include });
  const pieces = await ctx.db.piece.groupBy({
    by: ["shipment_id", "status", "last_stage", "container_id"],
    where: { shipment_id: ids },
  });
  const piecesOf = groupBy(pieces, (group) => group.shipment_id);
  const named = await portNamer(ctx, shipments);

  return new Map(
    shipments.map((shipment) => {
      const groups = (piecesOf.get(shipment.id) ?? []).map((group) => ({
        stage: stageOf(group),
        container_id: group.container_id,
        isWrittenOff: group.status === "written_off",
      }));
      const booked = expectedSailing(shipment, shipment.booking);
      const dayOf = (date: Date | null | undefined, before: Stage): CalendarDate | undefined =>
        date && isBehind(groups, before) ? fromDateColumn(date) : undefined;
      const cargo = {
        ...shipment,
        ...named(shipment),
        groups,
        sailings: booked ? [booked.id] : groups.flatMap(({ container_id }) => container_id ?? []),
        departure: hasReached(groups, "in_transit")
          ? undefined
          : dayOf((shipment.container ?? booked)?.estimated_departure, "in_transit"),
        arrival: dayOf(shipment.estimated_delivery ?? booked?.estimated_arrival, "arrived"),
      };
      return [shipment.id, cargo];
    }),
  );
}

export interface CargoRules {
  verdict(cargo: Cargo, claim: Claim, record: Named): Verdict;
  refresh?(cargo: [Cargo, ...Cargo[]], claim: Claim): Partial<Details> | Promise<Partial<Details>>;
  /** The verdict if the shipment is cancelled or deleted. By default, the recipient gets a correction that says so. */
  ifCancelled?(cargo: Cargo | undefined, claim: Claim): Verdict;
}

/**
 * Builds a check of claims about shipments. It handles cancelled and transferred shipments, and changed tracking
 * numbers.
 */
export function aboutCargo(prepare: (ctx: TenantContext, claims: Claim[]) => CargoRules | Promise<CargoRules>): Check {
  return async (ctx, claims) => {
    const all = await readCargo(ctx, claims);
    const rules = await prepare(ctx, claims);
    return {
      verdict(claim, record) {
        const cargo = all.get(record.id);
        if (cargo && claim.customer_id && cargo.customer_id !== claim.customer_id) return { kind: "not_yours" };
        if (!cargo || isCancelled(cargo)) return rules.ifCancelled?.(cargo, claim) ?? { kind: "cancelled" };
        return rules.verdict(cargo, claim, record);
      },
      async refresh(claim) {
        const { records } = claim.details;
        const [first, ...others] = records.flatMap(({ id }) => all.get(id) ?? []);
        return {
          ...(first && (await rules.refresh?.([first, ...others], claim))),
          records: records.map((record) => ({ ...record, code: all.get(record.id)?.tracking_number ?? record.code })),
        };
      },
    };
  };
}

/** Several shipments get a date only if they share it. */
export function datesOf([first, ...others]: [Cargo, ...Cargo[]]): Pick<Details, "departure" | "date"> {
  const shared = (key: "departure" | "arrival"): CalendarDate | undefined =>
    others.every((cargo) => cargo[key] === first[key]) ? first[key] : undefined;
  return { departure: shared("departure"), date: shared("arrival") };
}
