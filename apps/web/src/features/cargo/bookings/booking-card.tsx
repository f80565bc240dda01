import { isWaiting } from "@tallyship/api/areas/cargo/bookings/rules";
import type { Booked, Booking } from "@tallyship/api/areas/cargo/bookings/schemas";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { Code } from "@/components/code";
import { Facts } from "@/components/facts";
import { ContainerLink, QuoteLink } from "@/components/links/record-links";
import { Loaded } from "@/components/loaded";
import { Alert, Warnings } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { QuoteResult } from "@/features/billing/tariffs/quote-result";
import { UnconfirmedNotice } from "@/features/customers/records/unconfirmed-notice";
import { useCan } from "@/lib/auth";
import { format } from "@/lib/format";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { useDialog } from "@/lib/url-state";
import { CancelBookingDialog, ChangeBookingDialog, ConfirmBookingButton, useCancelLabel } from "./booking-dialogs";
import { BookingStateBadge, EQUIPMENT_LABELS, SOURCE_LABELS } from "./labels";

/** A shipment's booking terms, for its customer and for the team. Renders nothing if it was not booked. */
export function BookingCard({ shipment_id }: { shipment_id: string }): ReactNode {
  const query = trpc.bookings.ofShipment.useQuery({ id: shipment_id }, ALWAYS_FRESH);
  if (query.isPending) return null;
  return <Loaded query={query}>{({ booking }) => booking && <BookingView booking={booking} />}</Loaded>;
}

export function sailingFacts({ sailing }: Pick<Booked, "sailing">): [string, ReactNode][] {
  return [
    [m.booking_departure(), sailing ? format.date(sailing.departure_date) : m.booking_departure_unset()],
    [m.booking_arrival(), sailing && format.date(sailing.arrival_date)],
  ];
}

function acceptedQuote({ quote_id, quote_number }: Booking): ReactNode {
  if (!quote_number) return null;
  return quote_id ? <QuoteLink id={quote_id} quote_number={quote_number} /> : <Code>{quote_number}</Code>;
}

function BookingView({ booking }: { booking: Booking }): ReactNode {
  const { state, quote, locked, container, change_deadline } = booking;
  const dialog = useDialog<"change-booking" | "cancel-booking">();
  const isTeam = useCan("records:read");
  const canChange = useCan("requests:write") && !locked;
  const canConfirm = useCan("shipments:write") && state === "new";
  const cancelLabel = useCancelLabel();
  const waiting = isWaiting(state);
  const hasSailing = waiting || booking.awaits_sailing;

  return (
    <Card title={m.booking_title()} actions={<BookingStateBadge state={state} />}>
      {isTeam && <UnconfirmedNotice customer={booking.customer} />}
      <div className="@container">
        <div className="grid @2xl:grid-cols-2 grid-cols-1 gap-x-10 gap-y-4">
          <Facts
            facts={[
              ...(hasSailing ? sailingFacts(booking) : []),
              [m.booking_intended_container(), hasSailing && container && <ContainerLink key="box" {...container} />],
              [m.booking_equipment(), EQUIPMENT_LABELS[booking.equipment]()],
              [m.booking_deadline(), waiting && change_deadline && format.zonedInstant(change_deadline)],
              [m.booking_source(), isTeam && SOURCE_LABELS[booking.source]()],
              [m.quote_result(), acceptedQuote(booking)],
              [m.label_reason(), booking.cancel_reason],
            ]}
          />
          {quote && state !== "cancelled" && (
            <div className="space-y-3 @max-2xl:border-t @max-2xl:pt-4">
              <QuoteResult quote={quote} />
              <p className="text-[13px] text-muted">{m.booking_quote_note()}</p>
            </div>
          )}
        </div>
      </div>
      <Warnings warnings={booking.warnings} />
      {locked && waiting && <Alert tone="accent">{locked.message}</Alert>}
      {canChange && (
        <div className="flex flex-wrap justify-end gap-2 border-t pt-4 max-sm:*:flex-auto">
          <Button onClick={() => dialog.open("cancel-booking")}>{cancelLabel(booking)}</Button>
          <Button onClick={() => dialog.open("change-booking")}>{m.booking_change()}</Button>
          {canConfirm && <ConfirmBookingButton booking={booking} />}
        </div>
      )}
      {canChange && dialog.name === "change-booking" && (
        <ChangeBookingDialog booking={booking} onClose={dialog.close} />
      )}
      {canChange && dialog.name === "cancel-booking" && (
        <CancelBookingDialog booking={booking} onClose={dialog.close} />
      )}
    </Card>
  );
}
