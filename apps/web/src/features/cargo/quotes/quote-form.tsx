import { SHIPMENT_TYPE_LABELS } from "@tallyship/api/lib/freight/shipment-types";
import { m } from "@tallyship/i18n/messages";
import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { CheckboxField, DateField, Field, SelectField, TextField } from "@/components/form/field";
import { FieldRow, Form, SubmitButton } from "@/components/form/form";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Segmented } from "@/components/ui/segmented";
import { CustomerPicker } from "@/features/customers/records/customer-picker";
import { companyToday, format } from "@/lib/format";
import { CargoLines } from "./cargo-lines";
import { LivePrice } from "./live-price";
import { BLANK_LINE, journeyOf, type Lane, type QuoteValues, quoteFormSchema } from "./values";

interface QuoteFormProps {
  lanes: Lane[];
  initial: QuoteValues;
  /** Shows the optional fields from the start. */
  detailed: boolean;
  /** The quote that is being corrected. */
  quote_id?: string;
  submitLabel: ReactNode;
  onSubmit(values: QuoteValues): Promise<unknown>;
}

export function QuoteForm({ lanes, initial, quote_id, submitLabel, onSubmit, ...props }: QuoteFormProps): ReactNode {
  const form = useSchemaForm(quoteFormSchema, initial);
  const [detailed, setDetailed] = useState(props.detailed);
  const [journey, type, customer_id, valid_until] = form.watch(["journey", "type", "customer_id", "valid_until"]);
  const routes = new Map(lanes.map((lane) => [journeyOf(lane), lane]));
  const onRoute = lanes.filter((lane) => journeyOf(lane) === journey);
  const types = [...new Set(onRoute.map((lane) => lane.shipment_type))].sort().reverse();
  const lane = onRoute.find((each) => each.shipment_type === type) ?? onRoute[0];
  const basis = lane?.basis ?? "wm";

  // Categories and figures mean something else for the other type of cargo.
  function chooseType(next: Lane["shipment_type"]): void {
    form.setValue("type", next);
    form.setValue("items", [BLANK_LINE]);
  }
  useEffect(() => {
    if (lane && lane.shipment_type !== type) chooseType(lane.shipment_type);
  });

  return (
    <Form
      form={form}
      onSubmit={onSubmit}
      className="max-w-5xl"
      footer={
        <div className="sticky bottom-0 flex justify-end bg-background py-3">
          <SubmitButton className="max-sm:w-full">{submitLabel}</SubmitButton>
        </div>
      }
    >
      <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <Card>
          <SelectField
            name="journey"
            label={m.label_route()}
            options={[
              { value: "", label: m.invalid_route_required() },
              ...[...routes].map(([value, route]) => ({ value, label: format.journey(route) })),
            ]}
          />
          {lane && types.length > 1 && (
            <Segmented
              label={m.booking_cargo_type()}
              value={lane.shipment_type}
              options={types.map((value) => ({ value, label: SHIPMENT_TYPE_LABELS[value]() }))}
              onChange={chooseType}
            />
          )}
          <CargoLines basis={basis} detailed={detailed} />
          {detailed ? (
            <div className="space-y-4 border-t pt-4">
              <CheckboxField name="insured" label={m.booking_insure()} />
              <FieldRow>
                <Field name="customer_id" label={m.label_customer()} hint={m.quotes_customer_hint()} optional>
                  {(control) => <CustomerPicker {...control} anyLabel={m.quotes_prospect()} />}
                </Field>
                <DateField name="valid_until" label={m.quotes_valid_until()} min={companyToday()} />
              </FieldRow>
              {!customer_id && (
                <FieldRow>
                  <TextField name="contact.name" label={m.label_name()} optional />
                  <TextField name="contact.phone" label={m.label_phone()} type="tel" dir="ltr" optional />
                </FieldRow>
              )}
            </div>
          ) : (
            <div className="flex flex-wrap items-center justify-between gap-2">
              <p className="text-muted">{valid_until && m.quotes_holds_until({ date: format.date(valid_until) })}</p>
              <Button size="small" onClick={() => setDetailed(true)}>
                <SlidersHorizontal />
                {m.quotes_more()}
              </Button>
            </div>
          )}
        </Card>
        <div aria-live="polite">
          <Card>
            <LivePrice basis={basis} quote_id={quote_id} />
          </Card>
        </div>
      </div>
    </Form>
  );
}
