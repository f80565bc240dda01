export default {
  // Its case names a customer, who may have been merged.
  "containers.list": 2,
  // The id is a container's or a customer's, and each starts from another index.
  "containers.unassignedItems": 2,
  // The plan, and then the cargo aboard, for which a branch's limit is lifted.
  "loadPlans.get": 2,
  // The same, then the issuer and the branding.
  "loadPlans.sheet": 4,
  // A merged customer, the customer, and then the prices.
  "quotes.forCustomer": 3,
  // The shipment, its customer, its quote's terms, and then the prices.
  "quotes.forBooking": 5,
  // A merged customer, the quote, the customer, the terms, the categories, and then the exchange rates.
  "savedQuotes.preview": 6,
  // Its case names a customer, who may have been merged.
  "savedQuotes.list": 2,
  // The quote, the issuer, and then the branding.
  "savedQuotes.document": 3,
  "quoteLinks.document": 3,
  // A merged customer, the cargo, and then its lots, what is billed in them and those invoices.
  "receipts.releaseCheck": 5,
  // A document's branding is read last.
  "cargoDocuments.labels": 2,
  "cargoDocuments.billOfLading": 2,
  "cargoDocuments.warehouseReceipt": 2,
  "cargoDocuments.deliveryReceipt": 2,
  "cargoDocuments.manifest": 2,
  // Also the profit, the container's share of each invoice whatever the branch, and those invoices that are visible.
  "cargoDocuments.containerReport": 5,
};
