import type { SavedQuote } from "@tallyship/api/areas/cargo/quotes/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { CalendarPlus, CopyPlus, Link2Off, Pencil, RotateCcw, Trash2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Code, Phone } from "@/components/code";
import { Facts } from "@/components/facts";
import { DownloadButton } from "@/components/files/download-button";
import { DeleteDialog } from "@/components/form/delete-dialog";
import { ConfirmDialog } from "@/components/form/form-dialog";
import { ShipmentLink } from "@/components/links/record-links";
import { Loaded } from "@/components/loaded";
import { Page, WithAside } from "@/components/page";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ActionMenu } from "@/components/ui/menu";
import { OfferCard, QuoteBadge } from "@/features/cargo/quotes/quote-parts";
import { backToQuotes, QuotedParty } from "@/features/cargo/quotes/quotes-table";
import { ShareCard } from "@/features/cargo/quotes/share-card";
import { HistoryCard } from "@/features/insights/audit/record-history";
import { useCan } from "@/lib/auth";
import { companyToday, format } from "@/lib/format";
import { isolate } from "@/lib/locale";
import { ALWAYS_FRESH, trpc, trpcClient } from "@/lib/trpc";
import { useDialog } from "@/lib/url-state";
import { AcceptDialog, ExtendDialog } from "./quote-dialogs";

type DialogName = "accept" | "extend" | "delete" | "withdraw" | "reopen" | "revoke-link" | "new-link";

export function QuotePage(): ReactNode {
  const { id } = useParams({ from: "/admin/bookings/quotes/$id" });
  const query = trpc.savedQuotes.get.useQuery({ id }, ALWAYS_FRESH);
  return <Loaded query={query}>{(quote) => <QuoteView quote={quote} />}</Loaded>;
}

function QuoteView({ quote }: { quote: SavedQuote }): ReactNode {
  const { quote_number, booking } = quote;
  const canWrite = useCan("shipments:write");
  const dialog = useDialog<DialogName>();
  const phone = (quote.customer ?? quote.contact)?.phone;
  return (
    <Page
      title={quote_number}
      heading={<Code>{quote_number}</Code>}
      badge={<QuoteBadge status={quote.status} />}
      back={backToQuotes()}
      actions={<QuoteActions quote={quote} />}
    >
      <WithAside
        aside={
          <>
            <Card title={m.label_details()}>
              <Facts
                facts={[
                  [m.quotes_for(), <QuotedParty key="party" quote={quote} />],
                  [m.label_phone(), phone && <Phone key="phone">{phone}</Phone>],
                  [m.label_email(), quote.contact?.email],
                  [m.booking_title(), booking && <ShipmentLink key="booking" {...booking} />],
                  [m.quotes_valid_until(), format.date(quote.valid_until)],
                  [m.label_created(), format.day(quote.created_at)],
                ]}
              />
            </Card>
            <HistoryCard id={quote.id} />
          </>
        }
      >
        {canWrite && <ShareCard quote={quote} onNewLink={() => dialog.open("new-link")} />}
        <OfferCard quote={quote} />
      </WithAside>
    </Page>
  );
}

function QuoteActions({ quote }: { quote: SavedQuote }): ReactNode {
  const { id, status, booking, quote_number } = quote;
  const navigate = useNavigate();
  const dialog = useDialog<DialogName>();
  const canWrite = useCan("shipments:write");
  const isOpen = canWrite && status === "open";
  const canReopen = canWrite && ["withdrawn", "cancelled"].includes(status) && quote.valid_until >= companyToday();
  const canDelete = useCan("records:delete") && status !== "won" && status !== "cancelled";
  const again = { to: "/admin/bookings/quotes/new", search: { from: id } } as const;
  const isOver = status !== "open" && status !== "won";
  const opens = (name: DialogName) => () => dialog.open(name);
  const edit = () => navigate({ to: "/admin/bookings/quotes/$id/edit", params: { id } });

  return (
    <>
      <ActionMenu
        items={[
          isOpen && { label: m.quotes_correct(), icon: Pencil, onSelect: edit },
          isOpen && { label: m.quotes_extend(), icon: CalendarPlus, onSelect: opens("extend") },
          canWrite && !isOver && { label: m.quotes_again(), icon: CopyPlus, onSelect: () => navigate(again) },
          isOpen && { label: m.quotes_withdraw(), icon: Undo2, onSelect: opens("withdraw") },
          canReopen && { label: m.quotes_reopen(), icon: RotateCcw, onSelect: opens("reopen") },
          !!quote.url && { label: m.quotes_revoke_link(), icon: Link2Off, onSelect: opens("revoke-link") },
          canDelete && { label: m.action_delete(), icon: Trash2, danger: true, onSelect: opens("delete") },
        ]}
      />
      <DownloadButton name="pdf" title={m.quotes_pdf()} path={`/api/admin/quotes/${id}/pdf`} />
      {isOpen && (
        <Button variant="primary" onClick={opens("accept")}>
          {m.quotes_accept_for_them()}
        </Button>
      )}
      {canWrite && isOver && (
        <Button asChild variant="primary">
          <Link {...again}>{m.quotes_again()}</Link>
        </Button>
      )}
      {status === "won" && booking && (
        <Button asChild variant="primary">
          <Link to="/admin/shipments/$id" params={{ id: booking.id }}>
            {m.quotes_open_booking()}
          </Link>
        </Button>
      )}

      {canWrite && dialog.name === "accept" && <AcceptDialog quote={quote} onClose={dialog.close} />}
      {canWrite && dialog.name === "extend" && <ExtendDialog quote={quote} onClose={dialog.close} />}
      {canWrite && <Confirmation quote={quote} />}
      {canDelete && dialog.name === "delete" && (
        <DeleteDialog
          name={quote_number}
          consequence={m.quotes_delete_hint()}
          remove={() => trpcClient.savedQuotes.delete.mutate({ id })}
          leave={() => navigate({ to: "/admin/bookings", search: { tab: "quotes" }, replace: true })}
          onClose={dialog.close}
        />
      )}
    </>
  );
}

function Confirmation({ quote: { id, quote_number } }: { quote: SavedQuote }): ReactNode {
  const dialog = useDialog<DialogName>();
  const { withdraw, reopen, revokeLink, replaceLink } = trpc.savedQuotes;
  const actions = [
    { name: "withdraw", label: m.quotes_withdraw, hint: m.quotes_withdraw_hint, save: withdraw.useMutation() },
    { name: "reopen", label: m.quotes_reopen, hint: m.quotes_reopen_hint, save: reopen.useMutation() },
    { name: "revoke-link", label: m.quotes_revoke_link, hint: m.quotes_revoke_hint, save: revokeLink.useMutation() },
    { name: "new-link", label: m.quotes_new_link, hint: m.quotes_new_link_hint, save: replaceLink.useMutation() },
  ];
  const action = actions.find(({ name }) => name === dialog.name);
  return (
    action && (
      <ConfirmDialog
        title={`${action.label()} · ${isolate(quote_number)}`}
        description={action.hint()}
        submitLabel={action.label()}
        success={m.state_saved()}
        onSubmit={() => action.save.mutateAsync({ id })}
        onClose={dialog.close}
      />
    )
  );
}
