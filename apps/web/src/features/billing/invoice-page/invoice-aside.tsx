import type { Invoice } from "@tallyship/api/areas/billing/invoices/output.schemas";
import { CREDIT_NOTE_KIND_LABELS } from "@tallyship/api/areas/billing/invoices/status.rules";
import type { Payment, PaymentSummary } from "@tallyship/api/areas/billing/payments/output.schemas";
import { STORED_PAYMENT_METHOD_LABELS } from "@tallyship/api/areas/billing/payments/status.rules";
import { MAX_PAGE_SIZE } from "@tallyship/api/platform/schemas/lists";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { Facts } from "@/components/facts";
import { CreditNoteLink, InvoiceLink } from "@/components/links/invoice-link";
import { PaymentLink } from "@/components/links/payment-link";
import { Loaded, type Query } from "@/components/loaded";
import { isPositive } from "@/components/money/amounts";
import { Converted } from "@/components/money/converted";
import { PaymentStatusBadge } from "@/components/money/payment-status-badge";
import { Card } from "@/components/ui/card";
import { InvoiceStatusBadge } from "@/features/billing/invoices/invoice-status-badge";
import { InvoiceMailCard } from "@/features/messaging/outbox/invoice-mail-card";
import { cn } from "@/lib/cn";
import { format } from "@/lib/format";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";

/** An invoice's balance, payments, further invoices and credit notes. */
export function InvoiceAside({ invoice, summary }: { invoice: Invoice; summary: Query<PaymentSummary> }): ReactNode {
  const { id, issued_at, sent_at, credit_notes, currency } = invoice;
  const payments = trpc.payments.forInvoice.useQuery({ id, limit: MAX_PAGE_SIZE }, ALWAYS_FRESH);
  const history: [string, string | null][] = [
    [m.label_created(), invoice.created_at],
    [m.invoice_issued_at(), issued_at],
    [m.invoice_status_sent(), sent_at],
    [m.invoice_status_cancelled(), invoice.cancelled_at],
  ];
  return (
    <>
      {invoice.status !== "cancelled" && (
        <Card>
          <Loaded query={summary} lines={2}>
            {(figures) => <Balance {...figures} />}
          </Loaded>
        </Card>
      )}
      {issued_at && (
        <Card title={m.payments_title()} flush>
          <Loaded query={payments} lines={1}>
            {({ payments }) =>
              payments.length === 0 ? (
                <p className="p-4 text-muted">{m.payments_none()}</p>
              ) : (
                <ul className="divide-y">
                  {payments.map((payment) => (
                    <PaymentEntry key={payment.id} payment={payment} invoice_id={id} />
                  ))}
                </ul>
              )
            }
          </Loaded>
        </Card>
      )}
      {issued_at && !invoice.adjusts_invoice_id && <FurtherInvoices id={id} />}
      {credit_notes.length > 0 && (
        <Card title={m.pdf_credited()} flush>
          <ul className="divide-y">
            {credit_notes.map((note) => (
              <Entry key={note.id} link={<CreditNoteLink {...note} />} amount={format.money(note.total, currency)}>
                {CREDIT_NOTE_KIND_LABELS[note.kind]()} · {format.date(note.issue_date)}
                {note.voided_at && <PaymentStatusBadge status="void" />}
              </Entry>
            ))}
          </ul>
        </Card>
      )}
      <InvoiceMailCard invoice_id={id} />
      <Card title={m.invoice_history()}>
        <Facts facts={history.map(([label, instant]) => [label, instant && format.instant(instant)])} />
      </Card>
    </>
  );
}

function FurtherInvoices({ id }: { id: string }): ReactNode {
  const query = trpc.invoices.list.useQuery(
    { adjusts_invoice_id: id, order: "asc", limit: MAX_PAGE_SIZE },
    ALWAYS_FRESH,
  );
  if (query.isPending || query.data?.invoices.length === 0) return null;
  return (
    <Card title={m.invoice_further_title()} flush>
      <Loaded query={query}>
        {({ invoices }) => (
          <ul className="divide-y">
            {invoices.map((further) => (
              <Entry
                key={further.id}
                link={<InvoiceLink {...further} />}
                amount={format.money(further.total, further.currency)}
              >
                <InvoiceStatusBadge status={further.status} />
                {!further.cancelled_at && (
                  <span className={cn(isPositive(further.amount_due) && "font-medium text-foreground")}>
                    {m.invoice_further_due({ amount: format.money(further.amount_due, further.currency) })}
                  </span>
                )}
              </Entry>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

function Balance(summary: PaymentSummary): ReactNode {
  const { status, currency, total, amount_due } = summary;
  const some = (amount: string): string | false => isPositive(amount) && format.money(amount, currency);
  const settled = isPositive(total) ? 1 - Number(amount_due) / Number(total) : 1;
  return (
    <>
      <div>
        <p className="text-[13px] text-muted">{status === "draft" ? m.pdf_total() : m.pdf_amount_due()}</p>
        <p className={cn("font-semibold text-2xl tabular-nums", status === "overdue" && "text-danger")}>
          {format.money(amount_due, currency)}
        </p>
        <Converted amount={amount_due} currency={currency} />
      </div>
      {status === "draft" ? (
        <p className="text-muted">{m.invoice_draft_hint()}</p>
      ) : (
        <div aria-hidden className="h-1.5 overflow-hidden rounded-full bg-subtle">
          <div className="h-full bg-success" style={{ width: `${settled * 100}%` }} />
        </div>
      )}
      <div className="has-[dl:empty]:hidden">
        <Facts
          facts={[
            [m.pdf_paid(), some(summary.amount_paid)],
            [m.payment_awaiting_bank(), some(summary.amount_pending)],
            [m.payment_customer_credit(), some(summary.credit_available)],
          ]}
        />
      </div>
    </>
  );
}

function PaymentEntry({ payment, invoice_id }: { payment: Payment; invoice_id: string }): ReactNode {
  const { amount, currency, invoice_currency, status } = payment;
  const held = payment.invoices.find(({ id }) => id === invoice_id)?.allocated_amount;
  const differs = status === "completed" && held && (held !== amount || currency !== invoice_currency);
  return (
    <Entry link={<PaymentLink {...payment} />} amount={format.money(amount, currency)}>
      <span>
        {STORED_PAYMENT_METHOD_LABELS[payment.method]()} · {format.date(payment.payment_date)}
      </span>
      {status !== "completed" && <PaymentStatusBadge status={status} />}
      {differs && <span>{m.payment_on_this_invoice({ amount: format.money(held, invoice_currency) })}</span>}
    </Entry>
  );
}

function Entry({ link, amount, children }: { link: ReactNode; amount: string; children: ReactNode }): ReactNode {
  return (
    <li className="space-y-0.5 px-4 py-3">
      <div className="flex flex-wrap justify-between gap-x-3">
        {link}
        <span className="font-medium tabular-nums">{amount}</span>
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-3 text-[13px] text-muted">{children}</div>
    </li>
  );
}
