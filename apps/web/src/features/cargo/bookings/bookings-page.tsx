import { BOOKING_STATE_LABELS } from "@tallyship/api/areas/cargo/bookings/labels";
import { BOOKING_STATES } from "@tallyship/api/areas/cargo/bookings/rules";
import type { Booking } from "@tallyship/api/areas/cargo/bookings/schemas";
import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import { CalendarCheck, Link2, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Code, Phone } from "@/components/code";
import { DataTable } from "@/components/data-table/data-table";
import { FilterSelect } from "@/components/data-table/toolbar";
import { useListState } from "@/components/data-table/use-list-state";
import { usePage } from "@/components/data-table/use-page";
import { EmptyState } from "@/components/empty-state";
import { RouteName } from "@/components/journey";
import { useCopyLink } from "@/components/links/copy-link";
import { CustomerLink, ShipmentLink } from "@/components/links/record-links";
import { Page } from "@/components/page";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { optionsFrom } from "@/components/ui/input";
import { Tabs } from "@/components/ui/tabs";
import { NewQuoteButton, QuotesTable } from "@/features/cargo/quotes/quotes-table";
import { MergeDialog } from "@/features/customers/records/merge-dialog";
import { Matches, UnconfirmedBadge } from "@/features/customers/records/unconfirmed-notice";
import { useCan } from "@/lib/auth";
import { format } from "@/lib/format";
import { trpc } from "@/lib/trpc";
import { oneOf, useDialog } from "@/lib/url-state";
import { CancelBookingDialog, ConfirmBookingButton } from "./booking-dialogs";
import { BookingStateBadge, EQUIPMENT_LABELS } from "./labels";

export function BookingsPage(): ReactNode {
  const canWrite = useCan("shipments:write");
  return (
    <Page
      title={m.nav_bookings()}
      actions={
        <>
          <BookingLinkButton />
          <NewQuoteButton />
          {canWrite && (
            <Button asChild variant="primary">
              <Link to="/admin/bookings/new">
                <Plus />
                {m.booking_new()}
              </Link>
            </Button>
          )}
        </>
      }
    >
      <Tabs
        tabs={[
          { id: "bookings", label: m.nav_bookings(), content: <BookingsTable /> },
          { id: "quotes", label: m.quotes_title(), content: <QuotesTable /> },
        ]}
      />
    </Page>
  );
}

function BookingLinkButton(): ReactNode {
  const copyLink = useCopyLink();
  return (
    <Button onClick={() => copyLink("/book")}>
      <Link2 />
      {m.booking_copy_link()}
    </Button>
  );
}

function BookingsTable(): ReactNode {
  const list = useListState({ sorts: ["created_at", "tracking_number"], order: "desc", filters: ["state"] });
  const state = list.params.state === "all" ? undefined : (oneOf(BOOKING_STATES, list.params.state) ?? "new");
  const input = { ...list.input, state };
  const query = usePage(trpc.bookings.list, input, { staleTime: 0 });
  const canWrite = useCan("shipments:write");
  const dialog = useDialog<"decline" | "merge">();
  const chosen = canWrite && query.data?.bookings.find(({ id }) => id === dialog.record);

  const actions = (booking: Booking): ReactNode => (
    <div className="relative flex justify-end gap-2 max-md:flex-wrap">
      {!booking.customer.confirmed && (
        <Button size="small" onClick={() => dialog.open("merge", booking.id)}>
          {m.contact_merge()}
        </Button>
      )}
      {booking.state === "new" && (
        <>
          <Button size="small" onClick={() => dialog.open("decline", booking.id)}>
            {m.booking_decline()}
          </Button>
          <ConfirmBookingButton small booking={booking} />
        </>
      )}
    </div>
  );

  return (
    <>
      <DataTable
        list={list}
        query={query}
        exported={{ list: "bookings", input }}
        rowsOf={(data) => data.bookings}
        searchLabel={m.shipment_search()}
        filters={
          <FilterSelect
            list={list}
            name="state"
            label={m.booking_filter_new()}
            options={[
              ...optionsFrom(BOOKING_STATE_LABELS, BOOKING_STATES.slice(1)),
              { value: "all", label: m.filter_all_statuses() },
            ]}
          />
        }
        columns={[
          {
            header: m.label_tracking_number(),
            sort: "tracking_number",
            cell: (booking) => <ShipmentLink {...booking} />,
          },
          state !== "new" && {
            header: m.label_status(),
            corner: true,
            cell: (booking) => <BookingStateBadge state={booking.state} />,
          },
          { header: m.label_customer(), cell: ({ customer }) => <Who customer={customer} /> },
          { header: m.label_route(), cell: (booking) => <Sailing {...booking} /> },
          {
            header: m.quote_result(),
            numeric: true,
            cell: ({ quote, quote_number, piece_count, weight_kg }) => (
              <>
                {quote ? format.money(quote.total, quote.currency) : m.quote_no_tariff()}
                <p className="text-muted text-xs">
                  {m.count_pieces({ count: piece_count })}
                  {weight_kg > 0 && ` · ${format.weight(weight_kg)}`}
                </p>
                {quote_number && (
                  <p className="text-muted text-xs">
                    <Code>{quote_number}</Code>
                  </p>
                )}
              </>
            ),
          },
          {
            header: m.label_created(),
            sort: "created_at",
            numeric: true,
            cell: ({ created_at }) => format.day(created_at),
          },
          canWrite && { header: "", cell: actions },
        ]}
        empty={
          <EmptyState
            icon={CalendarCheck}
            title={m.booking_none()}
            text={m.booking_none_hint()}
            action={<BookingLinkButton />}
          />
        }
      />
      {chosen && dialog.name === "decline" && <CancelBookingDialog booking={chosen} onClose={dialog.close} />}
      {chosen && dialog.name === "merge" && <MergeDialog id={chosen.customer.id} onClose={dialog.close} />}
    </>
  );
}

function Who({ customer }: Pick<Booking, "customer">): ReactNode {
  return (
    <div className="relative space-y-0.5">
      <p>
        <CustomerLink {...customer} /> {!customer.confirmed && <UnconfirmedBadge />}
      </p>
      <p className="text-muted text-xs">{customer.phone ? <Phone>{customer.phone}</Phone> : customer.email}</p>
      {!customer.confirmed && <Matches id={customer.id} className="text-xs" />}
    </div>
  );
}

function Sailing({ origin, destination, sailing, equipment }: Booking): ReactNode {
  return (
    <>
      <RouteName origin={origin} destination={destination} />
      <p className="text-muted text-xs">
        {sailing ? m.journey_departs({ date: format.date(sailing.departure_date) }) : m.booking_departure_unset()}{" "}
        {equipment !== "standard" && <Badge tone="teal">{EQUIPMENT_LABELS[equipment]()}</Badge>}
      </p>
    </>
  );
}
