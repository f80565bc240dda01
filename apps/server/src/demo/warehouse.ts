import { changeContainerStatus } from "@tallyship/api/areas/cargo/containers/change-container-status";
import { createContainer } from "@tallyship/api/areas/cargo/containers/create-container";
import { createContainerInput } from "@tallyship/api/areas/cargo/containers/input.schemas";
import { loadShipments } from "@tallyship/api/areas/cargo/containers/load-cargo";
import { repack } from "@tallyship/api/areas/cargo/repacking/repack";
import { repackInput } from "@tallyship/api/areas/cargo/repacking/schemas";
import { newBarcode } from "@tallyship/api/areas/cargo/shipments/tracking-number.rules";
import { createUnclaimedInput, receiveInput } from "@tallyship/api/areas/cargo/warehouse/input.schemas";
import { receiveCargo } from "@tallyship/api/areas/cargo/warehouse/receive-cargo";
import { scanPiece } from "@tallyship/api/areas/cargo/warehouse/scan-piece";
import { finishStripping } from "@tallyship/api/areas/cargo/warehouse/strip-container";
import { createUnclaimed } from "@tallyship/api/areas/cargo/warehouse/unclaimed";
import { addDays } from "@tallyship/api/lib/calendar";
import type { UserContext } from "@tallyship/api/platform/context";
import { sampleGoods } from "./cargo";
import { nth } from "./people";
import type { Sailings, SampleRoute } from "./sailings";
import { daysAgo } from "./timeline";

/** A shipment that came in two drop-offs, bales, cargo with no owner, and a container that came out short and damaged. */
export async function createWarehouseWork(
  ctx: UserContext,
  { routes }: Sailings,
  customerIds: string[],
): Promise<void> {
  const { origin_port, destination_port } = routes.douala;
  const shipment = {
    origin_port,
    destination_port,
    shipment_id: crypto.randomUUID(),
    customer_id: nth(customerIds, 57),
  };
  for (const [index, shelf] of ["A3", "C1"].entries()) {
    const cargo = { items: sampleGoods(4 + index * 3, 1), shelf, supplier_reference: `SAMPLE-DN-${310 + index}` };
    const items = cargo.items.map((item, line) => ({ ...item, damaged_quantity: index === 1 && line === 0 ? 1 : 0 }));
    await receiveCargo(
      daysAgo(ctx, 2 - index),
      receiveInput.parse({ ...shipment, ...cargo, items, damage: "Torn at the top" }),
    );
  }
  const bales = { description: "Bales of used clothing", hs_code: "6309", quantity: 8, weight_kg: 360, volume_cbm: 2 };
  const byVolume = { origin_port, destination_port, customer_id: nth(customerIds, 56), items: [bales], shelf: "B2" };
  await receiveCargo(daysAgo(ctx, 3), receiveInput.parse(byVolume));
  for (const [index, marks] of ["M.K. / DLA", "أبو سامي"].entries()) {
    const lot = {
      origin_port,
      marks,
      items: sampleGoods(1 + index, 0.7),
      shelf: "Z9",
      supplier_reference: `SAMPLE7730200${index}`,
      notes: "The driver had no papers",
    };
    await createUnclaimed(daysAgo(ctx, 6 - index * 4), createUnclaimedInput.parse(lot));
  }
  await repackCartons(ctx, routes.douala, nth(customerIds, 55));
  await shipAndStrip(ctx, routes.casablanca, nth(customerIds, 45));
}

/** Ten cartons that became two bales, for a fee, beside sacks that nobody has measured. */
async function repackCartons(ctx: UserContext, route: SampleRoute, customer_id: string): Promise<void> {
  const shipment_id = crypto.randomUUID();
  const barcodes = Array.from({ length: 10 }, newBarcode);
  const size = { length_cm: 60, width_cm: 40, height_cm: 45 };
  const items = [
    { description: "T-shirts", hs_code: "6109", quantity: 10, weight_kg: 180, value: 2400, ...size, barcodes },
    { description: "Sacks of hangers", quantity: 3, weight_kg: 45 },
  ];
  const cargo = { ...route, id: null, shipment_id, customer_id, items, shelf: "D4" };
  await receiveCargo(daysAgo(ctx, 9), receiveInput.parse(cargo));
  const bales = { description: "T-shirts, in bales", quantity: 2, weight_kg: 172, volume_cbm: 0.7 };
  await repack(daysAgo(ctx, 1), repackInput.parse({ id: shipment_id, barcodes, items: [bales], fee: 20 }));
}

async function shipAndStrip(ctx: UserContext, route: SampleRoute, customer_id: string): Promise<void> {
  const atOrigin = daysAgo(ctx, 27);
  const shipment_id = crypto.randomUUID();
  await receiveCargo(
    atOrigin,
    receiveInput.parse({ ...route, id: null, shipment_id, customer_id, items: sampleGoods(7, 0.8) }),
  );
  const plan = {
    container_number: "SAMPLE-20-01",
    type: "20ft",
    route_id: route.id,
    estimated_departure: addDays(ctx.today, -24),
  };
  const id = await createContainer(daysAgo(ctx, 55), createContainerInput.parse(plan));
  await loadShipments(daysAgo(ctx, 26), { container_id: id, shipment_ids: [shipment_id] });
  for (const [status, ago] of [
    ["ready", 25],
    ["shipped", 24],
    ["arrived", 3],
  ] as const)
    await changeContainerStatus(daysAgo(ctx, ago), { id, status });

  const atDestination = daysAgo(ctx, 2);
  const pieces = await ctx.db.piece.findMany({ where: { shipment_id }, orderBy: { position: "asc" } });
  for (const [index, { barcode }] of pieces.slice(1).entries()) {
    const damage = index === 0 ? { damaged: true, damage: "One corner crushed" } : {};
    await scanPiece(atDestination, { id, barcode, action: "unload", ...damage });
  }
  await finishStripping(atDestination, { id });
}
