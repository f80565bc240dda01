import { createTariffInput, type Tariff } from "@tallyship/api/areas/billing/tariffs/schemas";
import { TARIFF_BASIS_LABELS, TARIFF_UNIT_LABELS } from "@tallyship/api/areas/billing/tariffs/terms.schemas";
import { SHIPMENT_TYPE_LABELS } from "@tallyship/api/lib/freight/shipment-types";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useState } from "react";
import { DateField, Field, SelectField } from "@/components/form/field";
import { FieldRow } from "@/components/form/form";
import { FormDialog } from "@/components/form/form-dialog";
import { NumberField } from "@/components/form/number-field";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { CurrencyField } from "@/components/money/currency-field";
import { optionsFrom } from "@/components/ui/input";
import { WaitingDialog } from "@/components/waiting-dialog";
import { RoutePicker } from "@/features/company/routes/route-picker";
import { useUser } from "@/lib/auth";
import { tellOutcome } from "@/lib/outcome";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { RateLines, SurchargeLines } from "./tariff-lines";

/** It reads the tariff afresh: a cached copy would carry an old version, and the save would be refused. */
export function EditTariffDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const query = trpc.tariffs.get.useQuery({ id }, ALWAYS_FRESH);
  if (query.data) return <TariffDialog tariff={query.data} onClose={onClose} />;
  if (!query.error) return null;
  return <WaitingDialog title={m.tariff_edit()} onClose={onClose} query={query} />;
}

interface TariffDialogProps {
  tariff?: Tariff;
  /** What a new tariff is for, where that is known. */
  scope?: Pick<Tariff, "route_id" | "shipment_type">;
  onClose(): void;
}

/** Creates a tariff, or changes `tariff`. */
export function TariffDialog({ scope, onClose, ...props }: TariffDialogProps): ReactNode {
  const [tariff] = useState(props.tariff);
  const { tenant } = useUser();
  const create = trpc.tariffs.create.useMutation();
  const update = trpc.tariffs.update.useMutation();
  const form = useSchemaForm(
    createTariffInput,
    tariff
      ? { ...tariff, rates: tariff.rates.map((rate) => ({ ...rate, from_units: rate.from_units || "" })) }
      : {
          route_id: "",
          shipment_type: "goods",
          basis: scope?.shipment_type === "cars" ? "piece" : "wm",
          currency: tenant.currency,
          rate: "",
          kg_per_cbm: "1000",
          ...scope,
        },
  );
  const [basis, currency, shipment_type] = form.watch(["basis", "currency", "shipment_type"]);
  const unit = TARIFF_UNIT_LABELS[basis]();

  return (
    <FormDialog
      wide
      form={form}
      title={tariff ? m.tariff_edit() : m.tariff_new()}
      description={tariff && m.tariff_change_hint()}
      submitLabel={tariff ? m.action_save() : m.tariff_create()}
      onSubmit={async (values) =>
        tariff
          ? tellOutcome(
              m.state_saved(),
              await update.mutateAsync({ ...values, id: tariff.id, version: tariff.version }),
            )
          : tellOutcome(m.tariff_created(), await create.mutateAsync(values))
      }
      onClose={onClose}
    >
      <FieldRow>
        <Field name="route_id" label={m.label_route()}>
          {(control) => <RoutePicker {...control} />}
        </Field>
        <SelectField name="shipment_type" label={m.label_type()} options={optionsFrom(SHIPMENT_TYPE_LABELS)} />
      </FieldRow>
      <FieldRow>
        <SelectField
          name="basis"
          label={m.tariff_basis()}
          hint={basis === "wm" ? m.tariff_wm_hint() : undefined}
          options={optionsFrom(TARIFF_BASIS_LABELS)}
        />
        <CurrencyField name="currency" label={m.books_currency()} />
      </FieldRow>
      <FieldRow>
        <NumberField name="rate" isPrice currency={currency} label={m.tariff_rate_in({ currency, unit })} />
        <NumberField name="minimum_units" label={m.tariff_minimum_in({ unit })} optional />
        {(basis === "wm" || basis === "cbm") && <NumberField name="kg_per_cbm" label={m.tariff_kg_per_cbm()} />}
      </FieldRow>
      <FieldRow>
        <NumberField
          name="documentation_fee"
          currency={currency}
          label={`${m.charge_documentation()} (${currency})`}
          optional
        />
        <NumberField name="handling_fee" currency={currency} label={`${m.charge_handling()} (${currency})`} optional />
        <NumberField name="insurance_percent" label={m.tariff_insurance_percent()} optional />
      </FieldRow>
      <p className="text-[13px] text-muted">{m.tariff_fees_hint()}</p>
      <FieldRow>
        <DateField name="valid_from" label={m.tariff_valid_from()} optional />
        <DateField name="valid_until" label={m.tariff_valid_until()} optional />
      </FieldRow>
      <RateLines {...{ shipment_type, basis, currency }} />
      <SurchargeLines {...{ shipment_type, basis, currency }} />
    </FormDialog>
  );
}
