import { type Booking, cancelBookingInput, type Offer } from "@tallyship/api/areas/cargo/bookings/schemas";
import type { Shipment } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { TextAreaField } from "@/components/form/field";
import { ConfirmDialog, FormDialog } from "@/components/form/form-dialog";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { WaitingDialog } from "@/components/waiting-dialog";
import { ItemFields } from "@/features/cargo/shipments/item-fields";
import { useCan } from "@/lib/auth";
import { isolate } from "@/lib/locale";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { ExtraFields } from "./extra-fields";
import { LiveQuote } from "./live-quote";
import { RouteFields } from "./route-fields";
import { cargoOf, changeSchema, forForm, valuesOf } from "./values";

interface Props {
  booking: Booking;
  onClose(): void;
}

export function ChangeBookingDialog(props: Props): ReactNode {
  const shipment = trpc.shipments.get.useQuery({ id: props.booking.id });
  const offer = trpc.bookings.offer.useQuery(undefined, ALWAYS_FRESH);
  if (shipment.data && offer.data) return <ChangeForm {...props} shipment={shipment.data} offer={offer.data} />;
  return (
    <WaitingDialog wide title={m.booking_change()} onClose={props.onClose} query={shipment.data ? offer : shipment} />
  );
}

function ChangeForm({ booking, shipment, offer, onClose }: Props & { shipment: Shipment; offer: Offer }): ReactNode {
  const form = useSchemaForm(forForm(changeSchema), valuesOf(booking, shipment));
  const [version] = useState(shipment.version);
  const change = trpc.bookings.change.useMutation();
  return (
    <FormDialog
      wide
      form={form}
      title={m.booking_change()}
      description={
        booking.quote_number
          ? m.quotes_change_booking_hint({ number: isolate(booking.quote_number) })
          : m.booking_change_hint()
      }
      submitLabel={m.action_save()}
      dismissLabel={m.action_close()}
      success={m.state_saved()}
      onSubmit={(values) => change.mutateAsync({ ...cargoOf(values), id: booking.id, version })}
      onClose={onClose}
    >
      <RouteFields offer={offer} current={booking} />
      <ItemFields />
      <ExtraFields />
      <Card title={m.quote_result()}>
        <LiveQuote booking_id={booking.id} />
      </Card>
    </FormDialog>
  );
}

/** For the team, cancelling a booking that it has not accepted is called declining. */
export function useCancelLabel(): (booking: Booking) => string {
  const isTeam = useCan("shipments:write");
  return ({ state }) => (isTeam && state === "new" ? m.booking_decline() : m.booking_cancel());
}

export function CancelBookingDialog({ booking, onClose }: Props): ReactNode {
  const form = useSchemaForm(cancelBookingInput, { id: booking.id, reason: "" });
  const cancel = trpc.bookings.cancel.useMutation();
  const isTeam = useCan("shipments:write");
  const label = useCancelLabel()(booking);
  return (
    <FormDialog
      danger
      form={form}
      title={label}
      description={m.booking_cancel_hint({ tracking_number: isolate(booking.tracking_number) })}
      submitLabel={label}
      dismissLabel={m.booking_keep()}
      onSubmit={async (values) => {
        // The toast is shown here, since the refetch that follows may unmount this dialog with its row.
        await cancel.mutateAsync(values);
        toast.success(m.booking_cancelled());
      }}
      onClose={onClose}
    >
      <TextAreaField
        name="reason"
        label={m.label_reason()}
        hint={isTeam ? m.booking_reason_hint() : undefined}
        optional
      />
    </FormDialog>
  );
}

export function ConfirmBookingButton({ booking, small }: { booking: Booking; small?: boolean }): ReactNode {
  // The booking as it was when the button was pressed, so that a later change is not confirmed unseen.
  const [asked, setAsked] = useState<Booking>();
  const confirm = trpc.bookings.confirm.useMutation({ onSuccess: () => toast.success(m.booking_confirmed()) });
  return (
    <>
      <Button variant="primary" size={small ? "small" : "normal"} onClick={() => setAsked(booking)}>
        {m.booking_confirm()}
      </Button>
      {asked && (
        <ConfirmDialog
          title={`${m.booking_confirm()} · ${isolate(asked.tracking_number)}`}
          description={m.booking_confirm_hint({ name: isolate(asked.customer.name) })}
          submitLabel={m.booking_confirm()}
          dismissLabel={m.action_close()}
          onSubmit={() => confirm.mutateAsync({ id: asked.id, version: asked.version })}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  );
}
