import { Prisma } from "@tallyship/db/client";
import type { CalendarDate } from "../../../lib/calendar";
import { instantOn } from "../../../lib/calendar";
import { measureColumns, measureItems } from "../../../lib/freight/measures";
import type { ShipmentType } from "../../../lib/freight/shipment-types";
import type { TenantContext, UserContext } from "../../../platform/context";
import { eachRow, idArray, idSequence, insertRows } from "../../../platform/transactions/bulk";
import { eachInTurns, mapInTurns } from "../../../platform/transactions/pace";
import type { StatementQueue } from "../../../platform/transactions/statement-queue";
import { type Journey, portNamer } from "../../company";
import { shipmentSearchText } from "./columns";
import type { ItemInput } from "./input.schemas";
import { sizeColumns } from "./item-size.rules";
import { newBarcode, newTrackingNumber, trackingKey } from "./tracking-number.rules";

export interface ImportedShipment {
  columns: Record<"customer_id" | "origin_port" | "destination_port", string> &
    Record<"tracking_number" | "marks" | "consignee_name" | "consignee_phone", string | null> & { type: ShipmentType };
  received_on: CalendarDate | null;
  items: ItemInput[];
}

const status = "received";

type Item = ItemInput & { id: string; shipment_id: string; position: number };

function* piecesOf(items: Item[], nextId: () => string): Iterable<object> {
  let position = 0;
  for (const { id: item_id, shipment_id, ...item } of items) {
    if (item.position === 0) position = 0;
    for (let unit = 0; unit < item.quantity; unit++)
      yield { id: nextId(), shipment_id, item_id, position: ++position, status, barcode: newBarcode() };
  }
}

/** The bulk form of `createShipment`: each shipment gets its items, a piece for each unit, and its first event. */
export async function shipmentSaver(
  ctx: UserContext,
  records: Iterable<ImportedShipment>,
  queue: StatementQueue,
): Promise<(batch: (ImportedShipment & { id: string })[]) => Promise<void>> {
  const taken = new Set<string>();
  const journeys = new Map<string, Journey>();
  await eachRow<{ tracking_key: string }>(ctx, TRACKING_KEYS, ({ tracking_key }) => taken.add(tracking_key));
  await eachInTurns(records, ({ columns }) => {
    taken.add(trackingKey(columns.tracking_number ?? ""));
    journeys.set(`${columns.origin_port} ${columns.destination_port}`, columns);
  });
  const endsOf = await portNamer(ctx, [...journeys.values()]);
  const nextId = idSequence();

  function freeTrackingNumber(originPort: string): string {
    const candidate = newTrackingNumber(ctx.tenant.tracking_prefix, originPort);
    if (taken.has(trackingKey(candidate))) return freeTrackingNumber(originPort);
    taken.add(trackingKey(candidate));
    return candidate;
  }

  return async (batch) => {
    const shipments = await mapInTurns(batch, ({ id, columns, items }) => {
      const tracking_number = columns.tracking_number ?? freeTrackingNumber(columns.origin_port);
      return {
        ...columns,
        ...measureColumns(measureItems(items)),
        ...{ id, status, tracking_number, tracking_key: trackingKey(tracking_number), created_at: ctx.now },
        search_text: shipmentSearchText({ ...columns, tracking_number }, endsOf(columns), items),
      };
    });
    const items: Item[] = [];
    await eachInTurns(batch, ({ id: shipment_id, items: own }) => {
      for (const [position, item] of own.entries())
        items.push({
          ...item,
          ...sizeColumns(item),
          category_id: item.category_id ?? null,
          shipment_id,
          position,
          id: nextId(),
        });
    });
    const events = await mapInTurns(batch, ({ id, columns, received_on }) => ({
      ...{ id: nextId(), shipment_id: id, kind: "created", status, author_id: ctx.user.id },
      location: endsOf(columns).origin.name,
      occurred_at: received_on && received_on < ctx.today ? instantOn(ctx.tenant.timezone, received_on) : ctx.now,
      recorded_at: ctx.now,
    }));

    await insertRows(ctx, "shipments", shipments, queue);
    await insertRows(ctx, "shipment_items", items, queue);
    await insertRows(ctx, "shipment_events", events, queue);
    await insertRows(ctx, "pieces", piecesOf(items, nextId), queue);
  };
}

export const TRACKING_KEYS = Prisma.sql`SELECT id, tracking_key, customer_id FROM shipments`;

/** The caller has checked that the shipments are unchanged since the import. */
export async function removeImportedShipments(ctx: TenantContext, ids: string[]): Promise<void> {
  await ctx.db.$executeRaw`DELETE FROM shipments WHERE id = ANY(${idArray(ids)})`;
}
