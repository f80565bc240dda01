export default {
  // A merged customer's id is resolved first.
  "invoices.forCustomerInContainer": 2,
  "customerRates.list": 2,
  "customerRates.get": 2,
  "statements.get": 2,
  "statements.balances": 2,
  // The same, and then the customer is read for their own rate.
  "quotes.forCustomer": 3,

  // A pending payment may also be for other branches' invoices, which are read with the branch's limit lifted.
  "invoices.paymentSummary": 2,

  // TypeScript works out the cargo's lots, which decide the billed cargo to read, and then its tariffs and invoices.
  "invoices.preview": 6,
  "invoices.previewContainer": 4,
  "invoices.difference": 3,
  "payments.previewReversal": 3,

  // The branding is read once the document is known to exist.
  "billingDocuments.invoice": 2,
  "billingDocuments.creditNote": 2,
  "billingDocuments.paymentReceipt": 2,
  "billingDocuments.containerInvoices": 2,
  "billingDocuments.sampleInvoice": 2,
  "billingDocuments.statement": 3,
};
