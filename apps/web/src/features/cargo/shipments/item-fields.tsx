import { measureItems } from "@tallyship/api/lib/freight/measures";
import type { ShipmentType } from "@tallyship/api/lib/freight/shipment-types";
import { m } from "@tallyship/i18n/messages";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useFieldArray, useWatch } from "react-hook-form";
import { TextField } from "@/components/form/field";
import { NumberField } from "@/components/form/number-field";
import { RemoveLineButton } from "@/components/form/remove-line-button";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { signedInUser } from "@/lib/credentials";
import { format } from "@/lib/format";
import { HandlingFields } from "./handling-fields";
import { DetailFields } from "./item-details";
import { BLANK_ITEM, type ItemValues, readMeasures } from "./item-values";
import { VehicleFields } from "./vehicle-fields";
import { VolumeField } from "./volume-field";

/** A visitor has no signed-in user to take the company's currency from, so the caller passes it. */
export function ItemFields({ currency = signedInUser.get()?.tenant.currency ?? "" }: { currency?: string }): ReactNode {
  // A separate key name, because `id` is the item's own id.
  const { fields, append, remove } = useFieldArray({ name: "items", keyName: "key" });
  const type: ShipmentType = useWatch({ name: "type" });

  return (
    <Card title={m.shipment_items()} flush>
      {fields.map(({ key }, index) => {
        const name = (field: keyof ItemValues): string => `items.${index}.${field}`;
        return (
          <fieldset
            key={key}
            aria-label={m.item_number({ number: index + 1 })}
            className="grid min-w-0 grid-cols-6 gap-3 border-b p-4 md:grid-cols-12"
          >
            <div className="col-span-6 flex gap-2">
              <TextField name={name("description")} label={m.label_description()} className="flex-1" />
              {fields.length > 1 && (
                <RemoveLineButton label={m.item_remove({ number: index + 1 })} onClick={() => remove(index)} />
              )}
            </div>
            <NumberField
              name={name("quantity")}
              label={m.label_quantity()}
              inputMode="numeric"
              className="col-span-2 md:col-span-3"
            />
            <NumberField name={name("weight_kg")} label={m.item_weight()} className="col-span-4 md:col-span-3" />
            <NumberField name={name("length_cm")} label={m.item_length()} className="col-span-2" />
            <NumberField name={name("width_cm")} label={m.item_width()} className="col-span-2" />
            <NumberField name={name("height_cm")} label={m.item_height()} className="col-span-2" />
            <VolumeField index={index} className="col-span-6 md:col-span-3" />
            <NumberField
              name={name("value")}
              currency={currency}
              label={m.item_value({ currency })}
              className="col-span-3"
            />
            <DetailFields index={index} />
            {type !== "cars" && <HandlingFields index={index} />}
            <VehicleFields index={index} isCar={type === "cars"} />
          </fieldset>
        );
      })}
      <div className="flex flex-wrap items-center justify-between gap-3 p-4">
        <Button onClick={() => append(BLANK_ITEM)}>
          <Plus />
          {m.item_add()}
        </Button>
        <p className="me-auto text-[13px] text-muted">{m.item_hint()}</p>
        <LiveTotals />
      </div>
    </Card>
  );
}

export function LiveTotals(): ReactNode {
  const typed: ItemValues[] = useWatch({ name: "items" }) ?? [];
  const { piece_count, weight_kg, volume_cbm } = measureItems(typed.map(readMeasures));
  return (
    <output className="font-medium tabular-nums">
      {m.count_pieces({ count: piece_count })} · {format.weight(weight_kg.toNumber())} ·{" "}
      {format.volume(volume_cbm.toNumber())}
    </output>
  );
}
