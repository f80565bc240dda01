import { ITEM_CONDITION_LABELS } from "@tallyship/api/areas/cargo/receipts/status.rules";
import { CARGO_CONDITIONS } from "@tallyship/api/areas/cargo/shipments/condition.rules";
import type { Snapshot } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { PhotoField } from "@/components/files/photo-field";
import { TextAreaField, TextField } from "@/components/form/field";
import { Form } from "@/components/form/form";
import { ConfirmDialog } from "@/components/form/form-dialog";
import { NumberField } from "@/components/form/number-field";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { BookingDifference, totalsText } from "@/features/cargo/warehouse/booking-difference";
import { useUser } from "@/lib/auth";
import { readKept } from "../use-kept";
import { offerCategories } from "./categories";
import { CourierField } from "./courier-fields";
import { DamageFields } from "./damage-fields";
import { DestinationCard } from "./destination-card";
import { type Intake, useDraftPhotos } from "./draft";
import { LineFields } from "./line-fields";
import { saveIntake } from "./save-intake";
import { type ReceiveValues, receiveForm, totalsOf } from "./values";

interface CargoFormProps {
  draft: ReceiveValues;
  warehouse: Snapshot;
  onChange(draft: ReceiveValues | null): void;
  onChangeOwner(): void;
  onSaved(intake: Intake): void;
}

export function CargoForm({ draft, warehouse, onChange, onChangeOwner, onSaved }: CargoFormProps): ReactNode {
  const form = useSchemaForm(receiveForm, draft);
  const user = useUser();
  const [photos, setPhotos] = useDraftPhotos(draft.id);
  const [isShrinking, setIsShrinking] = useState(false);
  const [isDiscarding, setIsDiscarding] = useState(false);
  const keep = useEffectEvent(() => onChange(structuredClone(form.getValues())));
  useEffect(() => form.watch((_, { name }) => name && keep()).unsubscribe, [form]);

  const values = form.watch();
  const { type, items, condition } = values;
  // Another drop-off may have been added to the shipment since it was chosen.
  const shipment = warehouse.shipments.find(({ id }) => id === values.shipment?.id) ?? values.shipment;
  const totals = totalsOf(type, items);

  async function save(typed: ReceiveValues): Promise<void> {
    const contents = JSON.stringify([typed, photos.map(({ id }) => id)]);
    const twin = readKept<Intake[]>("recent", user.id, []).find((intake) => intake.typed === contents);
    const intake = twin ?? { ...(await saveIntake({ ...typed, shipment }, photos, warehouse)), typed: contents };
    setPhotos([]);
    onSaved(intake);
  }

  async function discard(): Promise<void> {
    setPhotos([]);
    onChange(null);
  }

  const footer = (
    <div className="sticky bottom-0 -mx-4 space-y-2 border-t bg-background px-4 py-3">
      <output className="block text-center font-medium tabular-nums">{totalsText(totals)}</output>
      <div className="flex gap-2">
        <Button onClick={() => setIsDiscarding(true)}>{m.receive_discard()}</Button>
        <Button
          type="submit"
          variant="primary"
          busy={form.formState.isSubmitting || isShrinking}
          className="min-h-14 flex-1 text-base md:min-h-12"
        >
          {m.receive_save()}
        </Button>
      </div>
    </div>
  );
  return (
    <Form
      form={form}
      unguarded
      onSubmit={save}
      footer={footer}
      className="[html:has(&)]:scroll-py-36 [&_[data-field]_:is(input,select)]:min-h-12"
    >
      <DestinationCard values={values} warehouse={warehouse} onChangeOwner={onChangeOwner} />
      <LineFields type={type} items={items} offer={offerCategories({ ...values, shipment }, warehouse)} />
      {shipment?.booked && (
        <Card flush>
          <BookingDifference
            booked={shipment.booked}
            received={[shipment.received, shipment.repacked_away ?? [], totals].flat()}
          />
        </Card>
      )}
      <Card>
        <Segmented
          label={m.handover_condition()}
          value={condition}
          onChange={(chosen) => form.setValue("condition", chosen)}
          options={CARGO_CONDITIONS.map((value) => ({ value, label: ITEM_CONDITION_LABELS[value]() }))}
        />
        {condition === "damaged" && <DamageFields type={type} items={items} />}
        <PhotoField
          photos={photos}
          hint={type === "cars" ? m.receive_car_photos_hint() : undefined}
          onChange={setPhotos}
          busy={isShrinking}
          onBusy={setIsShrinking}
        />
        <CourierField values={values} warehouse={warehouse} />
        <div className="grid auto-cols-fr grid-flow-col gap-3">
          <TextField name="shelf" label={m.receive_shelf()} />
          {type === "cars" && <NumberField name="key_count" label={m.receive_keys()} inputMode="numeric" />}
        </div>
        <TextAreaField name="notes" label={m.label_notes()} optional />
      </Card>
      {isDiscarding && (
        <ConfirmDialog
          danger
          title={m.receive_discard_title()}
          description={m.receive_discard_hint()}
          submitLabel={m.receive_discard()}
          onSubmit={discard}
          onClose={() => setIsDiscarding(false)}
        />
      )}
    </Form>
  );
}
