import { MAX_RATES, MAX_SURCHARGES, type Tariff } from "@tallyship/api/areas/billing/tariffs/schemas";
import { SURCHARGE_BASIS_LABELS, TARIFF_UNIT_LABELS } from "@tallyship/api/areas/billing/tariffs/terms.schemas";
import { m } from "@tallyship/i18n/messages";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useFieldArray, useWatch } from "react-hook-form";
import { SelectField, TextField } from "@/components/form/field";
import { FieldRow } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { RemoveLineButton } from "@/components/form/remove-line-button";
import { Button } from "@/components/ui/button";
import { optionsFrom } from "@/components/ui/input";
import { CategoryField } from "./category-field";

type Scope = Pick<Tariff, "shipment_type" | "basis" | "currency">;

interface LinesProps {
  name: "rates" | "surcharges";
  title: string;
  hint: string;
  addLabel: string;
  blank: object;
  max: number;
  lineLabel(inputs: { number: number }): string;
  children(path: string): ReactNode;
}

function Lines({ name, title, hint, addLabel, blank, max, lineLabel, children }: LinesProps): ReactNode {
  const { fields, append, remove } = useFieldArray({ name });
  return (
    <section className="space-y-3 border-t pt-4">
      <div>
        <h3 className="font-semibold">{title}</h3>
        <p className="text-[13px] text-muted">{hint}</p>
      </div>
      {fields.map(({ id }, index) => {
        const line = lineLabel({ number: index + 1 });
        return (
          <fieldset key={id} aria-label={line} className="flex min-w-0 gap-2 max-sm:border-b max-sm:pb-3">
            <div className="min-w-0 flex-1">
              <FieldRow>{children(`${name}.${index}`)}</FieldRow>
            </div>
            <RemoveLineButton label={m.rates_remove_line({ line })} onClick={() => remove(index)} />
          </fieldset>
        );
      })}
      {fields.length < max && (
        <Button onClick={() => append(blank)}>
          <Plus />
          {addLabel}
        </Button>
      )}
    </section>
  );
}

export function RateLines({ shipment_type, basis, currency }: Scope): ReactNode {
  const unit = TARIFF_UNIT_LABELS[basis]();
  return (
    <Lines
      name="rates"
      title={m.rates_title()}
      hint={m.rates_hint()}
      addLabel={m.rates_add()}
      blank={{ category_id: "", from_units: "", rate: "" }}
      max={MAX_RATES}
      lineLabel={m.rates_line}
    >
      {(path) => (
        <>
          <CategoryField name={`${path}.category_id`} type={shipment_type} />
          <NumberField name={`${path}.from_units`} label={m.rates_from({ unit })} placeholder={m.rate_any_size()} />
          <NumberField name={`${path}.rate`} isPrice currency={currency} label={m.tariff_rate_in({ currency, unit })} />
        </>
      )}
    </Lines>
  );
}

export function SurchargeLines(scope: Scope): ReactNode {
  return (
    <Lines
      name="surcharges"
      title={m.surcharges_title()}
      hint={m.surcharges_hint()}
      addLabel={m.surcharges_add()}
      blank={{ name: "", basis: "unit", amount: "" }}
      max={MAX_SURCHARGES}
      lineLabel={m.surcharges_line}
    >
      {(path) => <SurchargeFields path={path} {...scope} />}
    </Lines>
  );
}

function SurchargeFields({ path, basis, currency }: Scope & { path: string }): ReactNode {
  const charged: Tariff["surcharges"][number]["basis"] = useWatch({ name: `${path}.basis` });
  const amounts = {
    unit: { label: m.tariff_rate_in({ currency, unit: TARIFF_UNIT_LABELS[basis]() }), currency, isPrice: true },
    lot: { label: `${m.pdf_amount()} (${currency})`, currency },
    percent: { label: m.surcharges_percent() },
  };
  return (
    <>
      <TextField name={`${path}.name`} label={m.label_name()} />
      <SelectField
        name={`${path}.basis`}
        label={m.surcharges_charged()}
        options={optionsFrom(SURCHARGE_BASIS_LABELS)}
      />
      <NumberField name={`${path}.amount`} {...amounts[charged]} />
    </>
  );
}
