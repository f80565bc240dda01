import { acceptQuoteInput, updateQuoteInput } from "@tallyship/api/areas/cargo/quotes/input.schemas";
import type { SavedQuote } from "@tallyship/api/areas/cargo/quotes/output.schemas";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useEffect, useState } from "react";
import { DateField, Field } from "@/components/form/field";
import { FormDialog } from "@/components/form/form-dialog";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { AcceptorFields } from "@/features/cargo/quotes/quote-parts";
import { CustomerPicker } from "@/features/customers/records/customer-picker";
import { companyToday, format } from "@/lib/format";
import { isolate } from "@/lib/locale";
import { trpc } from "@/lib/trpc";

interface Props {
  quote: SavedQuote;
  onClose(): void;
}

export function AcceptDialog({ onClose, ...props }: Props): ReactNode {
  // As it was when the dialog opened, so that a later price is not accepted unseen.
  const [{ id, version, contact, ...quote }] = useState(props.quote);
  const known = { name: contact?.name ?? "", phone: contact?.phone, email: contact?.email };
  const form = useSchemaForm(acceptQuoteInput, { id, version, contact: quote.customer_id ? null : known });
  const customer_id = form.watch("customer_id");
  const accept = trpc.savedQuotes.accept.useMutation();
  const hint = quote.customer_id || customer_id ? m.quotes_accept_hint : m.quotes_accept_contact_hint;
  useEffect(() => {
    if (!quote.customer_id) form.setValue("contact", customer_id ? null : known);
  }, [customer_id]);
  return (
    <FormDialog
      form={form}
      title={m.quotes_accept_title({ number: isolate(quote.quote_number) })}
      description={hint({ total: format.money(quote.total, quote.currency) })}
      submitLabel={m.booking_submit()}
      success={m.booking_confirmed()}
      onSubmit={(values) => accept.mutateAsync(values)}
      onClose={onClose}
    >
      {!quote.customer_id && (
        <>
          <Field name="customer_id" label={m.label_customer()}>
            {(control) => <CustomerPicker {...control} anyLabel={m.quotes_new_contact()} />}
          </Field>
          {!customer_id && <AcceptorFields />}
        </>
      )}
    </FormDialog>
  );
}

export function ExtendDialog({ quote: { id, version, valid_until }, onClose }: Props): ReactNode {
  const form = useSchemaForm(updateQuoteInput, { id, version, valid_until });
  const update = trpc.savedQuotes.update.useMutation();
  return (
    <FormDialog
      form={form}
      title={m.quotes_extend()}
      description={m.quotes_extend_hint()}
      submitLabel={m.action_save()}
      success={m.state_saved()}
      onSubmit={(values) => update.mutateAsync(values)}
      onClose={onClose}
    >
      <DateField name="valid_until" label={m.quotes_valid_until()} min={companyToday()} />
    </FormDialog>
  );
}
