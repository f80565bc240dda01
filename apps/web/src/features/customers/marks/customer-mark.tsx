import { type Customer, updateCustomerInput } from "@tallyship/api/areas/customers/records/schemas";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useState } from "react";
import { CheckboxRow, CodeField } from "@/components/form/field";
import { FormDialog } from "@/components/form/form-dialog";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { Button } from "@/components/ui/button";
import { useCan } from "@/lib/auth";
import { isolate } from "@/lib/locale";
import { trpc } from "@/lib/trpc";
import { useDialog } from "@/lib/url-state";
import { MarkPanel } from "./mark-panel";

/** For the team's page of a customer. */
export function CustomerMark({ customer }: { customer: Customer }): ReactNode {
  const { id, shipping_mark, former_marks } = customer;
  const canWrite = useCan("customers:write");
  const dialog = useDialog<"mark">();
  const change = canWrite && <Button onClick={() => dialog.open("mark")}>{m.mark_change()}</Button>;
  return (
    <MarkPanel customer_id={id} shipping_mark={shipping_mark} action={change}>
      {former_marks.length > 0 && (
        <p className="text-[13px] text-muted">{[m.mark_former(), ...former_marks.map(isolate)].join(" · ")}</p>
      )}
      {canWrite && dialog.name === "mark" && <MarkDialog customer={customer} onClose={dialog.close} />}
    </MarkPanel>
  );
}

function MarkDialog({ customer, onClose }: { customer: Customer; onClose(): void }): ReactNode {
  const [{ id, version, shipping_mark, former_marks }] = useState(customer);
  const update = trpc.customers.update.useMutation();
  const form = useSchemaForm(updateCustomerInput, { id, version, shipping_mark, released_marks: [] });
  const released = form.watch("released_marks") ?? [];

  function keep(mark: string, isKept: boolean): void {
    form.setValue("released_marks", isKept ? released.filter((each) => each !== mark) : [...released, mark]);
  }

  return (
    <FormDialog
      title={m.mark_change()}
      form={form}
      submitLabel={m.action_save()}
      onSubmit={(values) => update.mutateAsync(values)}
      success={m.state_saved()}
      onClose={onClose}
    >
      <CodeField name="shipping_mark" label={m.mark_label()} hint={m.mark_change_hint()} />
      {former_marks.length > 0 && (
        <fieldset>
          <legend className="font-medium">{m.mark_former()}</legend>
          {former_marks.map((mark) => (
            <CheckboxRow
              key={mark}
              label={isolate(mark)}
              checked={!released.includes(mark)}
              onChange={(event) => keep(mark, event.target.checked)}
            />
          ))}
          <p className="text-[13px] text-muted">{m.mark_former_hint()}</p>
        </fieldset>
      )}
    </FormDialog>
  );
}
