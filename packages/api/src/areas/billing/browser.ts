// The part of index.ts that is safe in a browser.

export { type CategoryChoice, categoryChoiceOut, servesType } from "./categories/schemas";
export { profitOut } from "./costs/schemas";
export { type BillingChange, billingChangesOut, withBillingChanges } from "./differences/billing-changes.schemas";
export { BILLING_ERRORS } from "./errors";
export { dateRange, recordFilters } from "./invoices/input.schemas";
export { creditNoteOut, type Invoice, invoiceOut } from "./invoices/output.schemas";
export { INVOICE_STATUSES, type InvoiceStatus, invoiceStatus, OPENING_BALANCE } from "./invoices/status.rules";
export { MONEY_FIGURES, type MoneyFigure } from "./ledger/schemas";
export { paymentOut } from "./payments/output.schemas";
export { AGE_BAND_LABELS, AGE_BANDS, type AgeBand, ageBand } from "./statements/ageing.rules";
export { balancesOut, ENTRY_KIND_LABELS } from "./statements/schemas";
export { type Quote, type QuoteView, quoteOut } from "./tariffs/schemas";
export { TARIFF_BASES, type TariffOffer, type TariffTerms, tariffOffer, tariffTerms } from "./tariffs/terms.schemas";
