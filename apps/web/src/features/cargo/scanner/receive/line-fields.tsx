import { itemInput } from "@tallyship/api/areas/cargo/shipments/input.schemas";
import { passesVinCheck } from "@tallyship/api/areas/cargo/shipments/vin.rules";
import { parseScannedCode } from "@tallyship/api/areas/cargo/warehouse/scanned-code.rules";
import type { ShipmentType } from "@tallyship/api/lib/freight/shipment-types";
import { m } from "@tallyship/i18n/messages";
import { Plus, ScanLine } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useFieldArray, useFormContext } from "react-hook-form";
import { CodeField, TextField } from "@/components/form/field";
import { NumberField } from "@/components/form/number-field";
import { RemoveLineButton } from "@/components/form/remove-line-button";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { HandlingFields } from "@/features/cargo/shipments/handling-fields";
import { format } from "@/lib/format";
import { isolate } from "@/lib/locale";
import { ScanInput, signal } from "../input";
import { type CategoryOffer, chosenCategory } from "./categories";
import { TapChoice } from "./tap-choice";
import { BLANK_LINE, type Line, type ReceiveValues, readSize, totalsOf } from "./values";

export function LineFields({
  type,
  items,
  offer,
}: Pick<ReceiveValues, "type" | "items"> & { offer: CategoryOffer }): ReactNode {
  const { fields, append, remove } = useFieldArray<ReceiveValues, "items">({ name: "items" });
  const Fields = type === "cars" ? CarFields : GoodsFields;
  return (
    <Card flush>
      {fields.map(({ id }, index) => (
        <fieldset
          key={id}
          aria-label={m.item_number({ number: index + 1 })}
          className="flex min-w-0 gap-1 border-b p-4"
        >
          <div className="grid min-w-0 flex-1 grid-cols-2 gap-3">
            <CategoryChoice index={index} line={items[index] ?? BLANK_LINE} offer={offer} />
            <Fields index={index} line={items[index] ?? BLANK_LINE} />
          </div>
          {fields.length > 1 && (
            <RemoveLineButton label={m.item_remove({ number: index + 1 })} onClick={() => remove(index)} />
          )}
        </fieldset>
      ))}
      <div className="p-2">
        <Button variant="ghost" className="min-h-12 w-full text-accent" onClick={() => append(BLANK_LINE)}>
          <Plus />
          {m.item_add()}
        </Button>
      </div>
    </Card>
  );
}

interface LineProps {
  index: number;
  line: Line;
}

function CategoryChoice({ index, line, offer }: LineProps & { offer: CategoryOffer }): ReactNode {
  const { setValue } = useFormContext<ReceiveValues>();
  if (offer.options.length === 0) return null;
  const chosen = chosenCategory(line, offer);
  return (
    <TapChoice
      label={m.item_category()}
      hint={chosen === undefined ? offer.hint : undefined}
      options={offer.options}
      value={chosen ?? offer.proposed}
      onChange={(value) => setValue(`items.${index}.category_id`, value)}
      className="col-span-2"
    />
  );
}

/** Shows how the typed size was parsed. */
function sizeHint(type: ShipmentType, line: Line): string | undefined {
  const size = readSize(type, line.size);
  if ("error" in size || !line.size.trim()) return undefined;
  const pieces = m.count_pieces({ count: size.quantity });
  const { volume_cbm } = totalsOf(type, [line]);
  return `${pieces} · ${size.length_cm || volume_cbm ? format.volume(volume_cbm) : m.receive_unmeasured()}`;
}

function VolumeWithoutSides({ index, line }: LineProps): ReactNode {
  if ("length_cm" in readSize("goods", line.size)) return null;
  return <NumberField name={`items.${index}.volume_cbm`} label={m.item_volume()} className="col-span-2" optional />;
}

function GoodsFields({ index, line }: LineProps): ReactNode {
  return (
    <>
      <CodeField
        name={`items.${index}.size`}
        label={m.receive_size()}
        hint={sizeHint("goods", line) ?? m.receive_size_hint()}
        placeholder="12 x 60x40x45"
        className="col-span-2"
      />
      <NumberField name={`items.${index}.weight_kg`} label={m.item_weight()} />
      <TextField name={`items.${index}.description`} label={m.label_description()} placeholder={m.receive_cartons()} />
      <VolumeWithoutSides index={index} line={line} />
      <HandlingFields index={index} />
    </>
  );
}

function CarFields({ index, line }: LineProps): ReactNode {
  const { setValue } = useFormContext<ReceiveValues>();
  const [isScanning, setIsScanning] = useState(false);
  const vin = itemInput.shape.vin.safeParse(line.vin).data;

  function scan(text: string): void {
    // The barcode on an imported car puts an I before the VIN.
    const code = parseScannedCode(text).code.replace(/^I(?=\w{17}$)/, "");
    if (!itemInput.shape.vin.safeParse(code).data) {
      signal("wrong", m.receive_not_a_vin({ code: isolate(code) }));
      return;
    }
    signal("good", code);
    setValue(`items.${index}.vin`, code, { shouldValidate: true });
    setIsScanning(false);
  }

  return (
    <>
      <div className="col-span-2 flex items-start gap-2">
        <CodeField
          name={`items.${index}.vin`}
          label={m.item_vin()}
          autoCapitalize="characters"
          className="flex-1"
          // A scanner aimed at this field ends with Enter, which must not save the car.
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
        <Button aria-label={m.receive_scan_vin()} className="mt-6.5 size-12 px-0" onClick={() => setIsScanning(true)}>
          <ScanLine />
        </Button>
      </div>
      {vin && vin.length >= 17 && !passesVinCheck(vin) && (
        <Alert tone="warning" className="col-span-2">
          {m.receive_vin_check()}
        </Alert>
      )}
      <TextField name={`items.${index}.make`} label={m.item_make()} />
      <TextField name={`items.${index}.model`} label={m.item_model()} />
      <NumberField name={`items.${index}.year`} label={m.item_year()} inputMode="numeric" />
      <NumberField name={`items.${index}.weight_kg`} label={m.item_weight()} />
      <CodeField
        name={`items.${index}.size`}
        label={m.item_dimensions()}
        hint={sizeHint("cars", line)}
        placeholder="460x180x145"
        className="col-span-2"
        optional
      />
      <VolumeWithoutSides index={index} line={line} />
      {isScanning && (
        <Dialog title={m.receive_scan_vin()} onClose={() => setIsScanning(false)}>
          <ScanInput label={m.item_vin()} onScan={scan} />
        </Dialog>
      )}
    </>
  );
}
