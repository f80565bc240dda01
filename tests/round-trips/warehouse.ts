export default {
  // Their cases name a customer, who may have been merged.
  "floor.list": 2,
  "floor.groups": 2,
  // One when nothing has changed. Otherwise the records to read depend on decoding the device's sketch.
  "warehouse.changes": 2,
  // The drop-off names the shipment, which is then read as its own page reads it.
  "warehouse.dropOff": 2,
  // Finds the survivor of a merge first. The card then also reads its branding.
  "marks.get": 2,
  "marks.card": 3,
  // A document's branding is read last.
  "warehouseDocuments.dropOffLabels": 3,
  "warehouseDocuments.unclaimedLabels": 2,
  "warehouseDocuments.strippingReport": 2,
};
