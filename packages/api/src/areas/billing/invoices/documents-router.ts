import { preparedOut } from "../../../platform/documents/prepared-document";
import { documentInput, printOptions } from "../../../platform/documents/schemas";
import { userProcedure } from "../../../platform/procedures/procedures";
import { printed, router } from "../../../platform/procedures/trpc";
import { paymentReceiptInput, preparePaymentReceipt } from "../payments/receipt-document";
import { prepareStatement, printedStatementInput } from "../statements/statement-document";
import { preparePriceList, priceListInput } from "../tariffs/price-list";
import { prepareCreditNote } from "./credit-note-document";
import { prepareContainerInvoices, prepareInvoice } from "./invoice-document";
import { prepareSampleInvoice } from "./sample-invoice";

export const billingDocumentsRouter = router({
  invoice: userProcedure("own_records:read")
    .meta(printed("POST", "/invoices/{id}/pdf", "An invoice"))
    .input(documentInput)
    .output(preparedOut)
    .query(({ ctx, input }) => prepareInvoice(ctx, input.id, input.language)),

  creditNote: userProcedure("own_records:read")
    .meta(printed("POST", "/credit-notes/{id}/pdf", "A credit note"))
    .input(documentInput)
    .output(preparedOut)
    .query(({ ctx, input }) => prepareCreditNote(ctx, input)),

  paymentReceipt: userProcedure("own_records:read")
    .meta(printed("POST", "/payments/{id}/receipt", "A payment's receipt, on A4 or for an 80 mm till printer"))
    .input(paymentReceiptInput)
    .output(preparedOut)
    .query(({ ctx, input }) => preparePaymentReceipt(ctx, input)),

  statement: userProcedure("own_records:read")
    .meta(printed("GET", "/customers/{id}/statement/pdf", "A customer's statement"))
    .input(printedStatementInput)
    .output(preparedOut)
    .query(({ ctx, input }) => prepareStatement(ctx, input)),

  containerInvoices: userProcedure("records:read")
    .meta(printed("POST", "/admin/containers/{id}/invoices/pdf", "All of a container's issued invoices", ["zip"]))
    .input(documentInput)
    .output(preparedOut)
    .query(({ ctx, input }) => prepareContainerInvoices(ctx, input)),

  priceList: userProcedure("records:read")
    .meta(printed("GET", "/admin/price-list", "A month's price list, without any customer's own rates"))
    .input(priceListInput)
    .output(preparedOut)
    .query(({ ctx, input }) => preparePriceList(ctx, input)),

  sampleInvoice: userProcedure("company:manage")
    .meta(printed("GET", "/tenant/branding/preview", "A sample invoice in the company's branding"))
    .input(printOptions.prefault({}))
    .output(preparedOut)
    .query(({ ctx, input }) => prepareSampleInvoice(ctx, input.language ?? ctx.locale)),
});
