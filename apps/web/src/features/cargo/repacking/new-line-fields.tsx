import { kindOf } from "@tallyship/api/areas/cargo/repacking/rules";
import type { Item } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { groupBy } from "@tallyship/api/lib/collections";
import { m } from "@tallyship/i18n/messages";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useFieldArray } from "react-hook-form";
import { SelectField, TextField } from "@/components/form/field";
import { NumberField } from "@/components/form/number-field";
import { RemoveLineButton } from "@/components/form/remove-line-button";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { LiveTotals } from "@/features/cargo/shipments/item-fields";
import { BLANK_ITEM, ITEM_FIELD_LABELS } from "@/features/cargo/shipments/item-values";
import { VolumeField } from "@/features/cargo/shipments/volume-field";
import { isolate } from "@/lib/locale";

const FIGURES = {
  quantity: "col-span-2 lg:col-span-1",
  weight_kg: "col-span-4 lg:col-span-1",
  length_cm: "col-span-2 lg:col-span-1",
  width_cm: "col-span-2 lg:col-span-1",
  height_cm: "col-span-2 lg:col-span-1",
};

/** `old` are the lines that are being repacked. */
export function NewLineFields({ old, hasDamage }: { old: Item[]; hasDamage: boolean }): ReactNode {
  const { fields, append, remove } = useFieldArray({ name: "items" });
  const kinds = [...groupBy(old, kindOf).values()].map((alike) => ({
    value: alike[0].id,
    label: [alike.map(({ description }) => isolate(description)).join(", "), alike[0].category_name, alike[0].hs_code]
      .filter(Boolean)
      .join(" · "),
  }));
  return (
    <Card title={m.repack_new_pieces()} flush>
      {fields.map(({ id }, index) => {
        const [name, number] = [`items.${index}`, index + 1];
        return (
          <fieldset
            key={id}
            aria-label={m.item_number({ number })}
            className="grid min-w-0 grid-cols-6 gap-3 border-b p-4"
          >
            <div className="col-span-6 flex gap-2">
              <TextField name={`${name}.description`} label={m.label_description()} className="flex-1" />
              {fields.length > 1 && (
                <RemoveLineButton label={m.item_remove({ number })} onClick={() => remove(index)} />
              )}
            </div>
            {(Object.keys(FIGURES) as (keyof typeof FIGURES)[]).map((field) => (
              <NumberField
                key={field}
                name={`${name}.${field}`}
                label={ITEM_FIELD_LABELS[field]()}
                className={FIGURES[field]}
              />
            ))}
            <VolumeField index={index} className="col-span-6 lg:col-span-1" />
            {kinds.length > 1 && (
              <SelectField
                name={`${name}.like_item_id`}
                label={m.repack_contents()}
                hint={m.repack_contents_hint()}
                options={[{ value: "", label: "" }, ...kinds]}
                className="col-span-6 md:col-span-3"
              />
            )}
            {hasDamage && (
              <NumberField
                name={`${name}.damaged_quantity`}
                label={m.repack_damaged()}
                placeholder={m.damage_all()}
                inputMode="numeric"
                className="col-span-6 md:col-span-3"
              />
            )}
          </fieldset>
        );
      })}
      <div className="flex flex-wrap items-center justify-between gap-3 p-4">
        <Button onClick={() => append(BLANK_ITEM)}>
          <Plus />
          {m.item_add()}
        </Button>
        <LiveTotals />
      </div>
    </Card>
  );
}
