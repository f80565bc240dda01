import { allOf, anyOf, given, reads } from "@tallyship/db/reads";
import { sql } from "kysely";
import type { TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { foundBySearch, type LinkedSearch, parentHasText } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { refusal } from "../errors";
import { creditNoteView, presentCreditNote, readCreditNoteViews } from "./credit-note-view";
import { matching, OPEN, RELEASED_UNPAID, WITH_PAYMENT_STATUS, withStatus } from "./filters";
import type { ListCreditNotesInput, ListInvoicesInput } from "./input.schemas";
import type { CreditNoteView, InvoiceView } from "./output.schemas";
import { invoiceView, presentInvoices, readInvoiceViews } from "./view";

export async function getInvoice(ctx: TenantContext, id: string): Promise<InvoiceView> {
  const [invoice] = await readInvoiceViews(ctx, invoiceView.where("id", "=", id));
  if (!invoice) throw refusal("invoice_not_found");
  return invoice;
}

const BY_CARGO: LinkedSearch = {
  to: "shipments",
  where: (pattern) => sql`(SELECT bool_or(${parentHasText("shipments", "link.shipment_id", pattern)})
    FROM invoice_shipments link WHERE link.invoice_id = invoices.id)`,
  query: (ids) =>
    reads.selectFrom("invoice_shipments").select("invoice_id as id").where("shipment_id", "=", anyOf(ids)),
};

export async function listInvoices(
  ctx: TenantContext,
  input: ListInvoicesInput,
): Promise<Page & { invoices: InvoiceView[] }> {
  const { kind, currency, adjusts_invoice_id, status, payment_status, open, released_unpaid } = input;
  const found = await foundBySearch(ctx, "invoices", input.search, BY_CARGO);
  const invoices = invoiceView.where((eb) =>
    allOf([
      eb.and(given({ kind, currency, adjusts_invoice_id })),
      matching(input),
      status && withStatus(status, ctx.companyToday),
      payment_status && WITH_PAYMENT_STATUS[payment_status],
      open != null && (open ? OPEN : eb.not(OPEN)),
      released_unpaid != null && (released_unpaid ? RELEASED_UNPAID : eb.not(RELEASED_UNPAID)),
      found,
    ]),
  );
  const { rows, page } = await readPage(ctx, input, invoices, { amounts: ["total", "amount_due"], tally: "invoices" });
  return { ...page, invoices: await presentInvoices(ctx, rows) };
}

export async function getCreditNote(ctx: TenantContext, id: string): Promise<CreditNoteView> {
  const [note] = await readCreditNoteViews(ctx, creditNoteView.where("id", "=", id));
  if (!note) throw refusal("credit_note_not_found");
  return note;
}

export async function listCreditNotes(
  ctx: TenantContext,
  input: ListCreditNotesInput,
): Promise<Page & { credit_notes: CreditNoteView[] }> {
  const { customer_id, invoice_id } = input;
  const found = await foundBySearch(ctx, "credit_notes", input.search);
  const notes = creditNoteView.where((eb) => allOf([eb.and(given({ customer_id, invoice_id })), found]));
  const { rows, page } = await readPage(ctx, input, notes, { tally: "credit_notes" });
  return { ...page, credit_notes: rows.map((note) => presentCreditNote(ctx, note)) };
}
