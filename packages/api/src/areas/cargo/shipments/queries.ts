import type { Shipment } from "@tallyship/db/client";
import { allOf, anyOf, given, reads, rowsOf, within } from "@tallyship/db/reads";
import { isClosed } from "../../../lib/freight/shipment-types";
import { duringDays } from "../../../lib/period";
import type { TenantContext, UserContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { foundBySearch, orByKey } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { lockThen } from "../../../platform/transactions/locks";
import { refusal } from "../errors";
import { idsWithCourierNumber } from "../parcels/courier-numbers";
import { hasPiece, IS_LOADABLE, maybeUninvoiced, shipmentIsIn } from "./conditions";
import type { ListShipmentsInput } from "./input.schemas";
import type { ShipmentView } from "./output.schemas";
import { repeatedVinWarnings } from "./repeated-vins";
import { presentShipments, readShipmentViews, shipmentView } from "./view";

const shipmentRows = rowsOf("shipments").orderBy("created_at");

/** Returns all the shipments, or throws a 404. */
export async function findShipments(ctx: TenantContext, ids: string[]): Promise<[Shipment, ...Shipment[]]> {
  const [first, ...others] = await ctx.read(shipmentRows.where("id", "=", anyOf(ids)));
  if (!first || others.length + 1 < new Set(ids).size) throw refusal("shipment_not_found");
  return [first, ...others];
}

export function lockShipments(ctx: TenantContext, ids: string[]): Promise<[Shipment, ...Shipment[]]> {
  return lockThen(ctx, "shipments", ids, () => findShipments(ctx, ids));
}

/** Returns all the shipments, or throws a 404. */
export async function getShipments(ctx: TenantContext, ids: string[]): Promise<ShipmentView[]> {
  const shipments = await readShipmentViews(ctx, shipmentView.where("id", "=", anyOf(ids)).orderBy("created_at"));
  if (shipments.length < new Set(ids).size) throw refusal("shipment_not_found");
  return shipments;
}

/** Without the warnings that depend on other shipments. */
export async function getShipmentAlone(ctx: TenantContext, id: string): Promise<ShipmentView> {
  const [shipment] = await readShipmentViews(ctx, shipmentView.where("id", "=", id));
  if (!shipment) throw refusal("shipment_not_found");
  return shipment;
}

export async function getShipment(ctx: TenantContext, id: string): Promise<ShipmentView> {
  const shipment = await getShipmentAlone(ctx, id);
  if (!isClosed(shipment.status) && !shipment.archived_at)
    shipment.warnings.push(...(await repeatedVinWarnings(ctx, shipment.items)));
  return shipment;
}

export async function listShipments(
  ctx: TenantContext | UserContext,
  input: ListShipmentsInput,
): Promise<Page & { shipments: ShipmentView[] }> {
  const { status, type, customer_id, origin_port, destination_port, container_id, situation, unassigned } = input;
  const found = await orByKey(ctx, input.search, foundBySearch(ctx, "shipments", input.search), idsWithCourierNumber);
  const isOwnList = "user" in ctx && ctx.user.role === "customer";
  const isNarrow = isOwnList || customer_id || container_id || input.search || "ids" in input;
  const uninvoiced = situation === "uninvoiced" && !isNarrow && maybeUninvoiced(ctx);
  const shipments = shipmentView.where((eb) =>
    allOf([
      eb.and(given({ status, type, customer_id, origin_port, destination_port })),
      eb("archived_at", input.archived ? "is not" : "is", null),
      within(eb.ref("created_at"), duringDays(ctx, input)),
      container_id && hasPiece((piece) => piece("container_id", "=", container_id)),
      situation && shipmentIsIn(ctx, situation),
      uninvoiced,
      unassigned != null && (unassigned ? hasPiece(IS_LOADABLE) : eb.not(hasPiece(IS_LOADABLE))),
      found,
    ]),
  );
  const { rows, page } = await readPage(ctx, input, shipments, { tally: "shipments" });
  return { ...page, shipments: await presentShipments(ctx, rows) };
}

export async function containerIdsOf(ctx: TenantContext, shipmentIds: string[]): Promise<string[]> {
  const places = await ctx.read(
    reads.selectFrom("pieces").select("container_id").distinct().where("shipment_id", "=", anyOf(shipmentIds)),
  );
  return places.flatMap((place) => place.container_id ?? []);
}
