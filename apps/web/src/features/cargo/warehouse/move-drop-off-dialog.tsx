import type { Shipment } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { SHIPMENT_STATUS_LABELS } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { moveDropOffInput } from "@tallyship/api/areas/cargo/warehouse/input.schemas";
import type { DropOff } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { id, text } from "@tallyship/api/platform/schemas/fields";
import { m } from "@tallyship/i18n/messages";
import { useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { Field, SelectField } from "@/components/form/field";
import { FormDialog } from "@/components/form/form-dialog";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { Loaded } from "@/components/loaded";
import { CustomerPicker } from "@/features/customers/records/customer-picker";
import { isolate } from "@/lib/locale";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { totalsText } from "./booking-difference";
import { canGainCargo } from "./open-shipment";

const NEW = "new";

// The shipment is never proposed, since a proposal that nobody checked is the mistake being corrected.
const moveForm = moveDropOffInput.extend({ customer_id: id(m.invalid_customer_required), shipment_id: text(36) });

interface MoveProps {
  dropOff: DropOff;
  from: Shipment;
  onClose(): void;
}

export function MoveDropOffDialog({ dropOff, from, onClose }: MoveProps): ReactNode {
  const navigate = useNavigate();
  const move = trpc.warehouse.moveDropOff.useMutation();
  const form = useSchemaForm(moveForm, { id: dropOff.id, customer_id: "", shipment_id: "" });
  const customer_id = form.watch("customer_id");
  const { type, origin_port, destination_port } = from;
  const theirs = trpc.shipments.list.useQuery(
    { customer_id, type, origin_port, destination_port, limit: 100, total: false },
    { ...ALWAYS_FRESH, enabled: !!customer_id },
  );
  const optionsAmong = (shipments: Shipment[]): { value: string; label: string }[] => [
    { value: "", label: m.move_drop_off_choose() },
    ...shipments
      .filter((each) => each.id !== from.id && canGainCargo(each, each.placement))
      .map((each) => ({ value: each.id, label: `${each.tracking_number} · ${SHIPMENT_STATUS_LABELS[each.status]()}` })),
    { value: NEW, label: m.shipment_new() },
  ];

  async function submit(values: { id: string; customer_id: string; shipment_id: string }): Promise<Shipment> {
    const { shipment } = await move.mutateAsync({
      ...values,
      shipment_id: values.shipment_id === NEW ? null : values.shipment_id,
    });
    return shipment;
  }

  return (
    <FormDialog
      title={m.move_drop_off()}
      description={`${totalsText(dropOff)}. ${m.move_drop_off_hint()}`}
      form={form}
      submitLabel={m.move_drop_off_submit()}
      onSubmit={submit}
      success={({ tracking_number }) => m.move_drop_off_done({ tracking_number: isolate(tracking_number) })}
      onDone={({ id }) => navigate({ to: "/admin/shipments/$id", params: { id }, search: { tab: "drop-offs" } })}
      onClose={onClose}
    >
      <Field name="customer_id" label={m.owner_right_customer()}>
        {(control) => (
          <CustomerPicker
            {...control}
            onChange={(chosen) => {
              control.onChange(chosen);
              form.setValue("shipment_id", "");
            }}
          />
        )}
      </Field>
      {customer_id && (
        <Loaded query={theirs} lines={1}>
          {({ shipments }) => (
            <SelectField name="shipment_id" label={m.receive_add_to()} options={optionsAmong(shipments)} />
          )}
        </Loaded>
      )}
    </FormDialog>
  );
}
