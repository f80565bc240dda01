import { Prisma } from "@tallyship/db/client";
import type { JourneyEventCode } from "@tallyship/db/column-values";
import { reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { invalidFields } from "../../../lib/refusals";
import { isTeamRole } from "../../../platform/access/role.rules";
import type { UserContext } from "../../../platform/context";
import { readTally } from "../../../platform/paging/tallies";
import { limitTo, queryRows } from "../../../platform/transactions/query";
import { type EventsInput, eventsInput } from "./inputs";
import { EQUIPMENT_CODES, TRANSPORT_CODES } from "./outputs";
import { pastCustomerLimit } from "./past-customer";

const { sql, raw } = Prisma;

const OPERATORS = { "": "=", ":eq": "=", ":gt": ">", ":gte": ">=", ":lt": "<", ":lte": "<=" } as const;

/** Up to this many shipments, reading all their events is quicker than looking for them among everyone's. */
const FEW_SHIPMENTS = 5000;

const idRow = z.object({ id: z.string() });

export interface Selection {
  /** On the event `e` and its shipment `s`. */
  conditions: Prisma.Sql[];
  /** Set if the conditions select only a few shipments or containers, which decides the join order. */
  few?: "shipments" | "containers";
}

/** Undefined where nothing can match. */
export async function selectionOf(ctx: UserContext, input: EventsInput): Promise<Selection | undefined> {
  const timing = createdConditions(input);
  const codes = await possibleAt(ctx, input.UNLocationCode, codesWanted(input));
  if (codes.length === 0 || input.carrierServiceCode || input.scheduleID || input.transportDocumentID) return undefined;
  const conditions = [...timing, sql`e.code = ANY(${codes}::text[])`];
  if (input.UNLocationCode) conditions.push(sql`e.port = ${input.UNLocationCode}`);

  const numbers = [input.carrierBookingReference, input.bookingReference];
  const ofContainer = [input.exportVoyageNumber, input.carrierVoyageNumber].flatMap((voyage) =>
    voyage ? sql`upper(voyage) = ${voyage}` : [],
  );
  if (input.equipmentReference) ofContainer.push(sql`upper(container_number) = ${input.equipmentReference}`);
  if (input.vesselIMONumber)
    ofContainer.push(sql`vessel_id IN (SELECT id FROM vessels WHERE imo = ${input.vesselIMONumber})`);
  if (input.transportCallID) {
    const [, container, port] = /^(.+)-(\w+)$/.exec(input.transportCallID) ?? [];
    if (!container) return undefined;
    ofContainer.push(sql`id::text = ${container.toLowerCase()}`);
    conditions.push(sql`e.port = ${port}`);
  }
  const bill = input.transportDocumentReference;
  if (bill && (await isMasterBill(ctx, bill))) ofContainer.push(sql`upper(master_bl) = ${bill}`);
  else numbers.push(bill);

  if (ofContainer.length > 0) {
    const ids = await containerIds(ctx, ofContainer);
    if (ids.length === 0) return undefined;
    conditions.push(sql`e.container_id = ANY(${ids}::uuid[])`);
  }
  const byNumber = numbers.flatMap((key) => (key ? sql`s.tracking_key = ${key}` : []));
  if (byNumber.length > 0) return { conditions: [...conditions, ...byNumber], few: "shipments" };
  if (ofContainer.length > 0) return { conditions, few: "containers" };
  const own = await ownShipmentsIfFew(ctx);
  return own ? { conditions: [...conditions, sql`s.id = ANY(${own}::uuid[])`], few: "shipments" } : { conditions };
}

/** Only for speed: row-level security is what limits a customer or a branch to its own shipments. */
async function ownShipmentsIfFew(ctx: UserContext): Promise<string[] | undefined> {
  const { role, customer_id, branch_id } = ctx.user;
  if (isTeamRole(role) && !branch_id) return undefined;
  if (branch_id && (await readTally(ctx, "shipments")) > FEW_SHIPMENTS) return undefined;
  const rows = await queryRows(ctx, idRow)`
    SELECT id FROM shipments WHERE ${branch_id ? sql`true` : sql`customer_id = ${customer_id}::uuid`}
    ${limitTo(FEW_SHIPMENTS + 1)}`;
  return rows.length > FEW_SHIPMENTS ? undefined : rows.map(({ id }) => id);
}

/**
 * Drops the codes that no route makes possible at a port, to avoid scanning a departure-only port's events for
 * arrivals.
 */
async function possibleAt(
  ctx: UserContext,
  port: string | null | undefined,
  codes: JourneyEventCode[],
): Promise<JourneyEventCode[]> {
  if (!port) return codes;
  const calling = reads
    .selectFrom("routes")
    .select("origin_port")
    .where((eb) => eb.or({ origin_port: port, destination_port: port }));
  const routes = await pastCustomerLimit(ctx, () => ctx.read(calling));
  const possible = routes.flatMap((route) => (route.origin_port === port ? ["STUF", "DEPA"] : ["ARRI", "STRP"]));
  return codes.filter((code) => possible.includes(code));
}

function createdConditions(input: EventsInput): Prisma.Sql[] {
  const unknown = Object.keys(input).find((name) => name.includes(":") && !Object.hasOwn(eventsInput.shape, name));
  if (unknown) throw invalidFields({ [unknown]: m.dcsa_invalid_operator() });
  return Object.entries(OPERATORS).flatMap(([suffix, operator]) => {
    const instant = input[`eventCreatedDateTime${suffix as keyof typeof OPERATORS}`];
    return instant ? sql`e.created_at ${raw(operator)} ${instant}::timestamptz` : [];
  });
}

/** DCSA joins filters with AND, so one for a type of event rules out the other types. */
function codesWanted(input: EventsInput): JourneyEventCode[] {
  if (input.shipmentEventTypeCode || input.documentTypeCode) return [];
  const allows = (filter: string[] | undefined, value: string): boolean => !filter || filter.includes(value);
  return [
    ...(allows(input.eventType, "TRANSPORT") ? TRANSPORT_CODES : []),
    ...(allows(input.eventType, "EQUIPMENT") ? EQUIPMENT_CODES : []),
  ].filter((code) => allows(input.transportEventTypeCode, code) && allows(input.equipmentEventTypeCode, code));
}

/** A house bill of lading has its shipment's number, and takes precedence. Only the team may search by master bill. */
async function isMasterBill(ctx: UserContext, reference: string): Promise<boolean> {
  const houseBills = reads.selectFrom("shipments").select("id").where("tracking_key", "=", reference);
  return isTeamRole(ctx.user.role) && (await ctx.read(houseBills)).length === 0;
}

/**
 * Looked up first, so that the planner knows that there are few. The ids only narrow the events that the caller may
 * see.
 */
async function containerIds(ctx: UserContext, conditions: Prisma.Sql[]): Promise<string[]> {
  const rows = await pastCustomerLimit(
    ctx,
    () => queryRows(ctx, idRow)`SELECT id FROM containers WHERE ${Prisma.join(conditions, " AND ")}`,
  );
  return rows.map(({ id }) => id);
}
