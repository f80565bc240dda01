import { m } from "@tallyship/i18n/messages";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useFieldArray, useFormContext } from "react-hook-form";
import { TextField } from "@/components/form/field";
import { NumberField } from "@/components/form/number-field";
import { RemoveLineButton } from "@/components/form/remove-line-button";
import { Button } from "@/components/ui/button";
import { CategoryField } from "@/features/billing/tariffs/category-field";
import { ITEM_FIELD_LABELS } from "@/features/cargo/shipments/item-values";
import { VolumeField } from "@/features/cargo/shipments/volume-field";
import { useUser } from "@/lib/auth";
import { BLANK_LINE, type Lane, type QuoteValues } from "./values";

const FIGURES = ["volume_cbm", "weight_kg", "quantity", "length_cm", "width_cm", "height_cm"] as const;
type Figure = (typeof FIGURES)[number];

const CHARGED_BY: Record<Lane["basis"], Figure> = {
  wm: "volume_cbm",
  cbm: "volume_cbm",
  kg: "weight_kg",
  piece: "quantity",
};

/** A line asks for its category and the one figure that the tariff charges by. `detailed` adds the rest. */
export function CargoLines({ basis, detailed }: { basis: Lane["basis"]; detailed: boolean }): ReactNode {
  const { fields, append, remove } = useFieldArray<QuoteValues, "items", "key">({ name: "items", keyName: "key" });
  const [type = "goods", insured, items] = useFormContext<QuoteValues>().watch(["type", "insured", "items"]);
  const { currency } = useUser().tenant;
  const main = CHARGED_BY[basis];
  const others = FIGURES.filter((name) => name !== main);
  // What was typed for another route's tariff still counts, so it stays in sight.
  const typedIn = (index: number): Figure[] =>
    others.filter((name) => String(items[index]?.[name] ?? "") !== (name === "quantity" ? "1" : ""));
  const figure = (index: number, name: Figure): ReactNode =>
    name === "volume_cbm" ? (
      <VolumeField key={name} index={index} />
    ) : (
      <NumberField key={name} name={`items.${index}.${name}`} label={ITEM_FIELD_LABELS[name]()} />
    );

  return (
    <>
      {fields.map(({ key }, index) => (
        <fieldset
          key={key}
          aria-label={m.item_number({ number: index + 1 })}
          className="flex min-w-0 gap-2 border-t pt-4"
        >
          <div className="min-w-0 flex-1 space-y-4">
            <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
              <CategoryField name={`items.${index}.category_id`} type={type} />
              {[main, ...(detailed ? [] : typedIn(index))].map((name) => figure(index, name))}
            </div>
            {detailed && (
              <div className="grid grid-cols-2 items-start gap-4 sm:grid-cols-3">
                <TextField name={`items.${index}.description`} label={m.label_description()} />
                {others.map((name) => figure(index, name))}
                {insured && <NumberField name={`items.${index}.value`} label={m.item_value({ currency })} />}
              </div>
            )}
          </div>
          {fields.length > 1 && (
            <RemoveLineButton label={m.item_remove({ number: index + 1 })} onClick={() => remove(index)} />
          )}
        </fieldset>
      ))}
      {detailed && (
        <Button onClick={() => append(BLANK_LINE)}>
          <Plus />
          {m.item_add()}
        </Button>
      )}
    </>
  );
}
