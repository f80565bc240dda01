import type { ListedQuote } from "@tallyship/api/areas/cargo/quotes/output.schemas";
import { QUOTE_STATUS_LABELS, QUOTE_STATUSES } from "@tallyship/api/areas/cargo/quotes/rules";
import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import { Plus, ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import { DataTable } from "@/components/data-table/data-table";
import { FilterSelect } from "@/components/data-table/toolbar";
import { useListState } from "@/components/data-table/use-list-state";
import { usePage } from "@/components/data-table/use-page";
import { EmptyState } from "@/components/empty-state";
import { RouteName } from "@/components/journey";
import { CustomerLink, QuoteLink } from "@/components/links/record-links";
import { Button } from "@/components/ui/button";
import { optionsFrom } from "@/components/ui/input";
import { useCan } from "@/lib/auth";
import { format } from "@/lib/format";
import { trpc } from "@/lib/trpc";
import { oneOf } from "@/lib/url-state";
import { QuoteBadge } from "./quote-parts";

export const backToQuotes = () =>
  ({ to: "/admin/bookings", search: { tab: "quotes" }, label: m.quotes_title() }) as const;

export function NewQuoteButton({ customer_id }: { customer_id?: string }): ReactNode {
  if (!useCan("shipments:write")) return null;
  return (
    <Button asChild>
      <Link to="/admin/bookings/quotes/new" search={{ customer_id }}>
        <Plus />
        {m.quotes_new()}
      </Link>
    </Button>
  );
}

export function QuotedParty({ quote }: { quote: ListedQuote }): ReactNode {
  const customer = quote.customer ?? quote.booking?.customer;
  if (customer) return <CustomerLink {...customer} />;
  const known = quote.contact?.name ?? quote.contact?.phone ?? quote.contact?.email;
  return known ? <bdi>{known}</bdi> : <span className="text-muted">{m.quotes_prospect()}</span>;
}

export function QuotesTable({ customer_id }: { customer_id?: string }): ReactNode {
  const list = useListState({
    sorts: ["created_at", "valid_until", "quote_number"],
    order: "desc",
    filters: ["status"],
  });
  const input = { ...list.input, customer_id, status: oneOf(QUOTE_STATUSES, list.params.status) };
  const query = usePage(trpc.savedQuotes.list, input, { staleTime: 0 });
  const newQuote = <NewQuoteButton customer_id={customer_id} />;
  return (
    <DataTable
      list={list}
      query={query}
      exported={{ list: "quotes", input }}
      rowsOf={(data) => data.quotes}
      searchLabel={m.quotes_search()}
      filters={
        <>
          <FilterSelect
            list={list}
            name="status"
            label={m.filter_all_statuses()}
            options={optionsFrom(QUOTE_STATUS_LABELS)}
          />
          {customer_id && !!query.data?.quotes.length && newQuote}
        </>
      }
      columns={[
        { header: m.quote_result(), sort: "quote_number", cell: (quote) => <QuoteLink {...quote} /> },
        { header: m.label_status(), corner: true, cell: ({ status }) => <QuoteBadge status={status} /> },
        !customer_id && {
          header: m.quotes_for(),
          cell: (quote) => (
            <span className="relative">
              <QuotedParty quote={quote} />
            </span>
          ),
        },
        { header: m.label_route(), cell: (quote) => <RouteName {...quote} /> },
        { header: m.quote_total(), numeric: true, cell: ({ total, currency }) => format.money(total, currency) },
        {
          header: m.quotes_valid_until(),
          sort: "valid_until",
          numeric: true,
          cell: ({ valid_until }) => format.date(valid_until),
        },
        !customer_id && {
          header: m.label_created(),
          sort: "created_at",
          numeric: true,
          cell: ({ created_at }) => format.day(created_at),
        },
      ]}
      empty={<EmptyState icon={ReceiptText} title={m.quotes_none()} text={m.quotes_none_hint()} action={newQuote} />}
    />
  );
}
