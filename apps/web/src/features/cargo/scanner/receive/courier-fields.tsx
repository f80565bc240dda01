import type { Snapshot } from "@tallyship/api/areas/cargo/warehouse/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { useFormContext } from "react-hook-form";
import { CodeField } from "@/components/form/field";
import { Alert } from "@/components/ui/alert";
import { isolate } from "@/lib/locale";
import { announcedContents, numbersLike } from "./match-code";
import { TapChoice } from "./tap-choice";
import { type ReceiveValues, withProposal } from "./values";
import { alreadyHere } from "./whose-card";

interface CourierProps {
  values: ReceiveValues;
  warehouse: Snapshot;
}

/** What is known of the form's courier number. Anyone can announce a number, so even a match asks for a check. */
export function CourierNotes({ values: { customer, supplier_reference }, warehouse }: CourierProps): ReactNode {
  return numbersLike(supplier_reference, warehouse)
    .slice(0, 3)
    .map((known) => {
      const { id, kind, number, customer_id, customer_name, detail } = known;
      const isOwn = kind === "announced" && customer_id === customer?.id;
      const byAnother = m.parcel_announced_by_another({ name: isolate(customer_name ?? "") });
      return (
        <Alert key={id} tone={isOwn ? "accent" : "warning"}>
          {isOwn && detail && (
            <strong className="block">{m.receive_announced_contents({ contents: isolate(detail) })}</strong>
          )}
          {isOwn
            ? m.receive_was_announced({ number: isolate(number) })
            : kind === "announced"
              ? byAnother
              : alreadyHere(known)}
        </Alert>
      );
    });
}

export function CourierField({ values, warehouse }: CourierProps): ReactNode {
  const { customer, supplier_reference, items } = values;
  const { setValue } = useFormContext<ReceiveValues>();
  const contents = announcedContents(values, warehouse);
  const proposed = useRef(contents);
  const propose = useEffectEvent(() => {
    if (contents === proposed.current) return;
    setValue("items.0.description", withProposal(items, contents, proposed.current)[0]?.description ?? "");
    proposed.current = contents;
  });
  // Only a change of number proposes again: a refreshed copy must not rewrite the form.
  useEffect(() => propose(), [supplier_reference]);

  const expected = warehouse.courier_numbers
    .filter(({ kind, customer_id }) => kind === "announced" && customer_id === customer?.id)
    .map(({ number, detail }) => ({
      value: number,
      label: detail ? `${isolate(number)} · ${isolate(detail)}` : number,
    }));
  return (
    <>
      <CodeField
        name="supplier_reference"
        label={m.receive_courier_number()}
        // A scanner aimed at this field ends with Enter, which must not save the cargo.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      {expected.length > 0 && !supplier_reference && (
        <TapChoice
          label={m.receive_which_parcel()}
          options={expected}
          value={undefined}
          onChange={(number) => setValue("supplier_reference", number)}
        />
      )}
    </>
  );
}
