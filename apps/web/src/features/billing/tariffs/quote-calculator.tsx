import type { Quote } from "@tallyship/api/areas/billing/tariffs/schemas";
import { quoteInput } from "@tallyship/api/areas/cargo/quotes/schemas";
import { SHIPMENT_TYPE_LABELS } from "@tallyship/api/lib/freight/shipment-types";
import { id, optional } from "@tallyship/api/platform/schemas/fields";
import { m } from "@tallyship/i18n/messages";
import { Calculator, Plus, Tags } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useFieldArray } from "react-hook-form";
import type { z } from "zod";
import { EmptyState } from "@/components/empty-state";
import { CheckboxField, Field, SelectField } from "@/components/form/field";
import { FieldRow, Form, SubmitButton } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { RemoveLineButton } from "@/components/form/remove-line-button";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { optionsFrom } from "@/components/ui/input";
import { BLANK_ITEM } from "@/features/cargo/shipments/item-values";
import { VolumeField } from "@/features/cargo/shipments/volume-field";
import { RoutePicker } from "@/features/company/routes/route-picker";
import { CustomerPicker } from "@/features/customers/records/customer-picker";
import { describeFailure } from "@/lib/api-error";
import { useCan, useUser } from "@/lib/auth";
import { trpcClient } from "@/lib/trpc";
import { CategoryField } from "./category-field";
import { QuoteResult } from "./quote-result";
import { TariffDialog } from "./tariff-dialog";

const calculatorInput = quoteInput
  .pick({ items: true, type: true, insured: true })
  .extend({ route_id: id(m.invalid_route_required), customer_id: optional(id()) });
type Values = z.input<typeof calculatorInput>;

/** A description does not change the price, so it is not asked for. */
const blankItem = (): Values["items"][number] => ({ ...BLANK_ITEM, description: m.shipment_items() });

type Answer = { quote: Quote } | { noTariff: string };

async function price({ route_id, customer_id, ...cargo }: Values): Promise<Answer> {
  const { origin_port, destination_port } = await trpcClient.routes.get.query({ id: route_id });
  const input = { ...cargo, origin_port, destination_port };
  try {
    const { get, forCustomer } = trpcClient.quotes;
    return { quote: await (customer_id ? forCustomer.query({ ...input, id: customer_id }) : get.query(input)) };
  } catch (error) {
    const { code, error: sentence } = describeFailure(error);
    if (code === "no_tariff") return { noTariff: sentence };
    throw error;
  }
}

export function QuoteCalculator(): ReactNode {
  const form = useSchemaForm(calculatorInput, { route_id: "", type: "goods", insured: false, items: [blankItem()] });
  const [last, setLast] = useState<{ asked: string; answer: Answer }>();
  const [addingTariff, setAddingTariff] = useState(false);
  const canWrite = useCan("tariffs:write");
  const typed = form.watch();
  // A price is shown only beside the figures that it was worked out from.
  const answer = last?.asked === JSON.stringify(typed) ? last.answer : undefined;

  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (last) panel.current?.scrollIntoView({ block: "nearest" });
  }, [last]);

  async function calculate(values: Values): Promise<void> {
    const asked = JSON.stringify(form.getValues());
    setLast({ asked, answer: await price(values) });
  }

  return (
    <div className="grid grid-cols-1 items-start gap-5 xl:grid-cols-[minmax(0,1fr)_24rem]">
      <Card>
        <Form
          form={form}
          unguarded
          onSubmit={calculate}
          footer={<SubmitButton className="max-sm:w-full">{m.quote_calculate()}</SubmitButton>}
        >
          <FieldRow>
            <Field name="route_id" label={m.label_route()}>
              {(control) => <RoutePicker {...control} />}
            </Field>
            <SelectField name="type" label={m.label_type()} options={optionsFrom(SHIPMENT_TYPE_LABELS)} />
            <Field name="customer_id" label={m.quote_price_for()}>
              {(control) => <CustomerPicker {...control} anyLabel={m.quote_any_customer()} />}
            </Field>
          </FieldRow>
          <CargoLines />
          <CheckboxField name="insured" label={m.shipment_insured()} />
        </Form>
      </Card>
      <div ref={panel} aria-live="polite">
        <Card title={m.quote_result()}>
          {!answer && <EmptyState icon={Calculator} title={m.quote_none()} text={m.quote_none_hint()} />}
          {answer && "quote" in answer && <QuoteResult quote={answer.quote} />}
          {answer && "noTariff" in answer && (
            <EmptyState
              icon={Tags}
              title={m.quote_no_tariff()}
              text={answer.noTariff}
              action={canWrite && <Button onClick={() => setAddingTariff(true)}>{m.quote_add_tariff()}</Button>}
            />
          )}
        </Card>
      </div>
      {addingTariff && (
        <TariffDialog
          scope={{ route_id: typed.route_id, shipment_type: typed.type ?? "goods" }}
          onClose={() => {
            setAddingTariff(false);
            setLast(undefined);
          }}
        />
      )}
    </div>
  );
}

function CargoLines(): ReactNode {
  const { fields, append, remove } = useFieldArray({ name: "items", keyName: "key" });
  const { currency } = useUser().tenant;
  const labels = {
    quantity: m.label_quantity(),
    weight_kg: m.item_weight(),
    value: m.item_value({ currency }),
    length_cm: m.item_length(),
    width_cm: m.item_width(),
    height_cm: m.item_height(),
  };
  return (
    <>
      {fields.map(({ key }, index) => (
        <fieldset
          key={key}
          aria-label={m.item_number({ number: index + 1 })}
          className="flex min-w-0 gap-2 border-t pt-4"
        >
          <div className="grid min-w-0 flex-1 grid-cols-2 gap-3 sm:grid-cols-3">
            {Object.entries(labels).map(([name, label]) => (
              <NumberField key={name} name={`items.${index}.${name}`} label={label} />
            ))}
            <VolumeField index={index} />
            <CategoryField name={`items.${index}.category_id`} />
          </div>
          {fields.length > 1 && (
            <RemoveLineButton label={m.item_remove({ number: index + 1 })} onClick={() => remove(index)} />
          )}
        </fieldset>
      ))}
      <div className="flex flex-wrap items-center gap-3 border-b pb-4">
        <Button onClick={() => append(blankItem())}>
          <Plus />
          {m.item_add()}
        </Button>
        <p className="text-[13px] text-muted">{m.item_hint()}</p>
      </div>
    </>
  );
}
