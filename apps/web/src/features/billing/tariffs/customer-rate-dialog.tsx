import { type CustomerRate, customerRateFields } from "@tallyship/api/areas/billing/customer-rates/schemas";
import type { Tariff } from "@tallyship/api/areas/billing/tariffs/schemas";
import { TARIFF_UNIT_LABELS } from "@tallyship/api/areas/billing/tariffs/terms.schemas";
import { spellRate } from "@tallyship/api/areas/billing/tariffs/wording.rules";
import { SHIPMENT_TYPE_LABELS } from "@tallyship/api/lib/freight/shipment-types";
import { MAX_PAGE_SIZE } from "@tallyship/api/platform/schemas/lists";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useState } from "react";
import { validityOf } from "@/components/dates/validity";
import { Field, SelectField } from "@/components/form/field";
import { FieldRow } from "@/components/form/form";
import { FormDialog } from "@/components/form/form-dialog";
import { NumberField } from "@/components/form/number-field";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { Alert } from "@/components/ui/alert";
import { optionsFrom } from "@/components/ui/input";
import { RoutePicker } from "@/features/company/routes/route-picker";
import { currentLocale } from "@/lib/locale";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { CategoryField } from "./category-field";

/** Today's tariff, or else the next. */
function leading(tariffs: Tariff[]): Tariff | undefined {
  const coming = tariffs.filter((tariff) => validityOf(tariff) === "upcoming");
  const [next] = coming.sort((a, b) => String(a.valid_from).localeCompare(String(b.valid_from)));
  return tariffs.find(({ in_force }) => in_force) ?? next;
}

interface CustomerRateDialogProps {
  customer_id: string;
  rate?: CustomerRate;
  onClose(): void;
}

export function CustomerRateDialog({ customer_id: id, onClose, ...props }: CustomerRateDialogProps): ReactNode {
  const [stored] = useState(props.rate);
  const create = trpc.customerRates.create.useMutation();
  const update = trpc.customerRates.update.useMutation();
  // A figure that does not hold may be in another currency than the field's, so it is not offered again.
  const form = useSchemaForm(
    customerRateFields,
    stored
      ? { ...stored, rate: stored.in_force ? stored.rate : "" }
      : { route_id: "", shipment_type: "goods", rate: "" },
  );
  const route_id = form.watch("route_id");
  const shipment_type = form.watch("shipment_type") || "goods";
  const { data } = trpc.tariffs.list.useQuery(
    { route_id, shipment_type, limit: MAX_PAGE_SIZE },
    { ...ALWAYS_FRESH, enabled: !!route_id },
  );
  const tariff = data && leading(data.tariffs);

  return (
    <FormDialog
      form={form}
      title={stored ? m.own_rates_edit() : m.own_rates_new()}
      description={m.tariff_change_hint()}
      submitLabel={m.action_save()}
      onSubmit={(typed) => {
        const values = { ...typed, id, currency: tariff?.currency, basis: tariff?.basis };
        return stored
          ? update.mutateAsync({ ...values, rate_id: stored.id, version: stored.version })
          : create.mutateAsync(values);
      }}
      success={m.state_saved()}
      onClose={onClose}
    >
      <Field name="route_id" label={m.label_route()}>
        {(control) => <RoutePicker {...control} />}
      </Field>
      <FieldRow>
        <SelectField name="shipment_type" label={m.label_type()} options={optionsFrom(SHIPMENT_TYPE_LABELS)} />
        <CategoryField name="category_id" type={shipment_type} />
      </FieldRow>
      {data && !tariff && <Alert tone="warning">{m.error_rate_needs_tariff()}</Alert>}
      {tariff && (
        <NumberField
          name="rate"
          isPrice
          currency={tariff.currency}
          label={m.tariff_rate_in({ currency: tariff.currency, unit: TARIFF_UNIT_LABELS[tariff.basis]() })}
          hint={m.own_rates_tariff_rate({ rate: spellRate(tariff.rate, tariff, currentLocale()) })}
        />
      )}
    </FormDialog>
  );
}
