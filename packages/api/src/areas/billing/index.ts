// All that other areas may use.

export * from "./browser";
export { assertCategoriesOffered, requireCategories } from "./categories/choose";
export { categoryName, listCategoryChoices } from "./categories/queries";
export { hasCheaperCategories } from "./categories/recategorising";
export { profitFinder, profitOf } from "./costs/profit";
export { invoiceSharesOf } from "./costs/revenue";
export { liensOn, repackingFees } from "./differences/holding";
export { followRemeasuring, settleLots } from "./differences/of-shipment";
export { currencySettings } from "./exchange-rates/base-currency";
export { loadRates } from "./exchange-rates/exchange-rates";
export { exchangeRatesExport } from "./exchange-rates/exports";
export { assertNotBilled, unbillShipment } from "./invoices/billed-cargo";
export { chargesOf } from "./invoices/charges";
export { creditNoteView, readCreditNoteViews } from "./invoices/credit-note-view";
export { creditNotesExport, invoicesExport } from "./invoices/exports";
export { OPEN, RELEASED_UNPAID, withStatus } from "./invoices/filters";
export { prepareInvoice } from "./invoices/invoice-document";
export { cancelInvoice, recordSent } from "./invoices/invoice-status";
export { issueInvoices } from "./invoices/issue-invoices";
export {
  balanceSaver,
  type Numbered,
  type OpeningBalance,
  removeOpeningBalances,
  saveBalances,
} from "./invoices/opening-balances";
export { getCreditNote, getInvoice } from "./invoices/queries";
export { billAgain, withdrawBilling } from "./invoices/rebill";
export { assertMeasured, billRepackingFee, moveCover } from "./invoices/repacking";
export { invoiceView, readInvoiceViews } from "./invoices/view";
export { amountIn, creditOf } from "./ledger/ledger";
export { assertNotCancelled, findCustomer, lockAccount, lockInvoice } from "./ledger/lock-account";
export { entriesOf, type Figures, figuresOf } from "./ledger/money-entries";
export { paymentsExport } from "./payments/exports";
export { getPayments } from "./payments/queries";
export { paymentView, readPaymentViews } from "./payments/view";
export { balancesOf } from "./statements/statement";
export { PRICE_DECIMALS } from "./tariffs/apply-terms";
export { type CargoPart, partsOfShipments } from "./tariffs/cargo-parts";
export { dearerRatesWarnings } from "./tariffs/dearer-rates";
export { tariffsExport } from "./tariffs/exports";
export { freezeQuote, freezeRate, offeredTerms, type QuotedCargo, quote, quoteAt } from "./tariffs/quote";
