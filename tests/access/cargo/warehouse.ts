import { writeSketch } from "@tallyship/api/lib/set-sketch";
import {
  byId,
  emptyContainer,
  fixture,
  INTERNAL,
  loadingContainer,
  MANAGERS,
  OPERATORS,
  sharedContainer,
  TEAM,
} from "#tests/access";
import { CARTONS } from "#tests/company";
import { fileForm, PICTURE } from "#tests/files";

const cargo = { origin_port: "AEJEA", destination_port: "CMDLA", items: [CARTONS], shelf: INTERNAL, notes: INTERNAL };

const dropOff = fixture((world) => world.admin.post("/admin/drop-offs", { ...cargo, customer_id: world.owner.id }));
const unclaimed = fixture(async ({ admin }) => {
  const lot = await admin.post("/admin/unclaimed-cargo", cargo);
  await admin.post(`/admin/unclaimed-cargo/${lot.id}/photos`, fileForm(PICTURE, "marks.png"));
  return lot;
});
const piece = async (world) => (await dropOff(world)).pieces[0];
const missingPiece = fixture(async (world) => {
  const { id } = (await dropOff(world)).pieces[1];
  await world.admin.post(`/admin/pieces/${id}/missing`, { notes: INTERNAL });
  return { id };
});
const beingStripped = fixture(async (world) => {
  const container = await sharedContainer(world, "arrived");
  const [{ barcode }] = (await world.admin.get(`/shipments/${container.shipment.id}/pieces`)).pieces;
  await world.admin.post(`/admin/containers/${container.id}/scans`, { barcode, action: "unload", damaged: true });
  return container;
});
const lateScan = fixture(async (world) => {
  const { id } = await sharedContainer(world, "ready");
  const scan = { barcode: (await dropOff(world)).pieces[2].barcode, action: "load", occurred_at: new Date() };
  await world.admin.try.post(`/admin/containers/${id}/scans`, scan);
  const { refused_scans } = await world.admin.get(`/admin/containers/${id}/loading-check`);
  return { id, scan_ids: [refused_scans[0].id], outcome: "dismiss", reason: "Taken out again" };
});
const disposed = fixture(async ({ admin }) => {
  const { id } = await admin.post("/admin/unclaimed-cargo", cargo);
  return admin.post(`/admin/unclaimed-cargo/${id}/dispose`, { reason: "Returned to the driver" });
});
const misplaced = fixture(async ({ admin, owner }) => {
  const receive = (fields) => admin.post("/admin/drop-offs", { ...cargo, customer_id: owner.id, ...fields });
  const [wrong, right] = [await receive(), await receive()];
  const { id } = await receive({ shipment_id: wrong.shipment_id });
  return { id, shipment_id: right.shipment_id, customer_id: owner.id };
});
const shipmentId = async (world) => (await dropOff(world)).shipment_id;

export default {
  "warehouse.snapshot": { allowed: TEAM },
  "warehouse.changes": { allowed: TEAM, input: () => ({ sketch: writeSketch([], 1024) }) },
  "warehouse.lookUp": { allowed: TEAM, input: async (world) => ({ code: (await piece(world)).barcode }) },
  "warehouse.receive": {
    allowed: OPERATORS,
    input: async (world) => ({ shipment_id: await shipmentId(world), items: [CARTONS] }),
  },
  "warehouse.dropOff": { allowed: TEAM, input: byId(dropOff) },
  "warehouse.dropOffs": { allowed: TEAM, input: async (world) => ({ id: await shipmentId(world) }) },
  "warehouse.moveDropOff": { allowed: OPERATORS, input: misplaced },
  "warehouse.addDropOffPhoto": { allowed: OPERATORS, input: byId(dropOff) },
  "warehouse.listUnclaimed": { allowed: TEAM },
  "warehouse.getUnclaimed": { allowed: TEAM, input: byId(unclaimed) },
  "warehouse.createUnclaimed": { allowed: OPERATORS, input: () => cargo },
  "warehouse.addUnclaimedPhoto": { allowed: OPERATORS, input: byId(unclaimed) },
  "warehouse.claim": {
    allowed: OPERATORS,
    input: async (world) => ({ id: (await unclaimed(world)).id, customer_id: world.owner.id }),
  },
  "warehouse.dispose": { allowed: MANAGERS, input: byId(unclaimed, { reason: "Returned to the driver" }) },
  "warehouse.scan": {
    allowed: OPERATORS,
    input: async (world) => ({
      id: (await emptyContainer(world)).id,
      barcode: (await piece(world)).barcode,
      action: "load",
    }),
  },
  "warehouse.partlyAboard": { allowed: TEAM, input: byId(loadingContainer) },
  "warehouse.loadingCheck": { allowed: TEAM, input: byId(loadingContainer) },
  "warehouse.settleScans": { allowed: OPERATORS, input: lateScan },
  "warehouse.setCondition": { allowed: OPERATORS, input: byId(piece, { condition: "damaged" }) },
  "warehouse.addPiecePhoto": { allowed: OPERATORS, input: byId(piece) },
  "warehouse.reopen": { allowed: MANAGERS, input: byId(disposed) },
  "warehouse.stripping": { allowed: TEAM, input: byId(beingStripped) },
  "warehouse.finishStripping": { allowed: OPERATORS, input: byId(beingStripped) },
  "warehouse.listMissing": {
    allowed: TEAM,
    filters: true,
    input: async (world) => ({ shipment_id: await shipmentId(world) }),
  },
  "warehouse.markMissing": { allowed: OPERATORS, input: byId(piece) },
  "warehouse.markFound": { allowed: OPERATORS, input: byId(missingPiece) },
  "warehouse.writeOff": { allowed: MANAGERS, input: byId(missingPiece, { reason: "Searched twice" }) },
  "warehouseDocuments.dropOffLabels": { allowed: TEAM, input: byId(dropOff) },
  "warehouseDocuments.unclaimedLabels": { allowed: TEAM, input: byId(unclaimed) },
  "warehouseDocuments.strippingReport": { allowed: TEAM, input: byId(beingStripped) },
};
