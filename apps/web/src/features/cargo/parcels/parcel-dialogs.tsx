import { announceParcelInput, type Parcel } from "@tallyship/api/areas/cargo/parcels/schemas";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useState } from "react";
import { CodeField, Field, TextField } from "@/components/form/field";
import { ConfirmDialog, FormDialog } from "@/components/form/form-dialog";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { CustomerPicker } from "@/features/customers/records/customer-picker";
import { useCan } from "@/lib/auth";
import { isolate } from "@/lib/locale";
import { tellOutcome } from "@/lib/outcome";
import { trpc } from "@/lib/trpc";

interface ParcelDialogProps {
  /** The parcel to correct. Without one, it announces a parcel. */
  parcel?: Parcel;
  customer_id?: string;
  onClose(): void;
}

export function ParcelDialog({ customer_id, onClose, ...props }: ParcelDialogProps): ReactNode {
  const [parcel] = useState(props.parcel);
  const asksWhose = useCan("records:read") && !parcel && !customer_id;
  const create = trpc.parcels.create.useMutation();
  const update = trpc.parcels.update.useMutation();
  const form = useSchemaForm(announceParcelInput, {
    customer_id,
    courier_number: parcel?.courier_number ?? "",
    description: parcel?.description,
  });
  return (
    <FormDialog
      title={parcel ? m.parcel_correct() : m.parcel_announce()}
      form={form}
      submitLabel={parcel ? m.action_save() : m.parcel_announce()}
      onSubmit={async ({ customer_id, ...details }) => {
        const { unclaimed, contested } = await (parcel
          ? update.mutateAsync({ ...details, id: parcel.id, version: parcel.version })
          : create.mutateAsync({ ...details, customer_id }));
        const doubts = [unclaimed && m.parcel_lies_unclaimed(unclaimed), contested && m.parcel_contested()];
        const warnings = doubts.flatMap((message) => (message ? { code: "parcel", message } : []));
        tellOutcome(parcel ? m.state_saved() : m.parcel_announced(), { warnings });
      }}
      onClose={onClose}
    >
      {asksWhose && (
        <Field name="customer_id" label={m.label_customer()}>
          {(control) => <CustomerPicker {...control} />}
        </Field>
      )}
      <CodeField name="courier_number" label={m.parcel_number()} hint={m.parcel_number_hint()} />
      <TextField name="description" label={m.parcel_contents()} optional />
    </FormDialog>
  );
}

export function WithdrawDialog({ parcel, onClose }: { parcel: Parcel; onClose(): void }): ReactNode {
  const withdraw = trpc.parcels.delete.useMutation();
  return (
    <ConfirmDialog
      danger
      title={m.parcel_withdraw_title({ number: isolate(parcel.courier_number) })}
      description={m.parcel_withdraw_hint()}
      submitLabel={m.parcel_withdraw()}
      onSubmit={() => withdraw.mutateAsync({ id: parcel.id })}
      success={m.parcel_withdrawn()}
      onClose={onClose}
    />
  );
}
