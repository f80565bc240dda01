import {
  createWarehouseInput,
  type OriginWarehouse,
  SUPPLIER_LANGUAGES,
} from "@tallyship/api/areas/company/origin-warehouses/schemas";
import { m } from "@tallyship/i18n/messages";
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { DeleteDialog } from "@/components/form/delete-dialog";
import { Field, SelectField, TextAreaField, TextField } from "@/components/form/field";
import { FieldRow } from "@/components/form/form";
import { FormDialog } from "@/components/form/form-dialog";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { Loaded } from "@/components/loaded";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { RowMenu } from "@/components/ui/menu";
import { PortPicker } from "@/features/company/ports/port-picker";
import { useCan } from "@/lib/auth";
import { currentLocale } from "@/lib/locale";
import { trpc, trpcClient } from "@/lib/trpc";
import { useDialog } from "@/lib/url-state";

function languageName(code: string): string {
  return new Intl.DisplayNames(currentLocale(), { type: "language" }).of(code) ?? code;
}

export function OriginWarehouses(): ReactNode {
  const query = trpc.originWarehouses.list.useQuery({ limit: 1000, total: false });
  const canWrite = useCan("routes:write");
  const dialog = useDialog<"new-warehouse" | "edit-warehouse" | "delete-warehouse">();
  const chosen = query.data?.origin_warehouses.find(({ id }) => id === dialog.record);
  if (!canWrite && !query.data?.origin_warehouses.length) return null;

  const add = canWrite && (
    <Button size="small" onClick={() => dialog.open("new-warehouse")}>
      <Plus />
      {m.origin_new()}
    </Button>
  );
  const row = ({ id, name, port_name, language, address }: OriginWarehouse): ReactNode => (
    <li key={id} className="flex items-start justify-between gap-3 py-3 first:pt-0 last:pb-0">
      <div className="min-w-0">
        <p className="font-medium">
          <bdi lang={language}>{name}</bdi>
        </p>
        <p className="whitespace-pre-line">
          <bdi lang={language}>{address}</bdi>
        </p>
        <p className="text-[13px] text-muted">
          <bdi>{port_name}</bdi> · {languageName(language)}
        </p>
      </div>
      {canWrite && (
        <RowMenu
          onEdit={() => dialog.open("edit-warehouse", id)}
          onDelete={() => dialog.open("delete-warehouse", id)}
        />
      )}
    </li>
  );
  return (
    <Card title={m.origin_warehouses()} actions={add}>
      <Loaded query={query} lines={2}>
        {({ origin_warehouses: all }) =>
          all.length > 0 ? (
            <ul className="divide-y">{all.map(row)}</ul>
          ) : (
            <p className="text-muted">{m.origin_none()}</p>
          )
        }
      </Loaded>
      {canWrite && dialog.name === "new-warehouse" && <WarehouseDialog onClose={dialog.close} />}
      {canWrite && chosen && dialog.name === "edit-warehouse" && (
        <WarehouseDialog warehouse={chosen} onClose={dialog.close} />
      )}
      {canWrite && chosen && dialog.name === "delete-warehouse" && (
        <DeleteDialog
          name={chosen.name}
          consequence={m.origin_delete_hint()}
          remove={() => trpcClient.originWarehouses.delete.mutate({ id: chosen.id })}
          leave={dialog.close}
          onClose={dialog.close}
        />
      )}
    </Card>
  );
}

function WarehouseDialog({ onClose, ...props }: { warehouse?: OriginWarehouse; onClose(): void }): ReactNode {
  const [warehouse] = useState(props.warehouse);
  const create = trpc.originWarehouses.create.useMutation();
  const update = trpc.originWarehouses.update.useMutation();
  const form = useSchemaForm(createWarehouseInput, warehouse ?? { name: "", port: "", address: "" });
  const languages = SUPPLIER_LANGUAGES.map((value) => ({ value, label: languageName(value) }));
  return (
    <FormDialog
      wide
      title={m.origin_warehouse()}
      description={m.origin_hint()}
      form={form}
      submitLabel={warehouse ? m.action_save() : m.origin_new()}
      onSubmit={(values) =>
        warehouse
          ? update.mutateAsync({ ...values, id: warehouse.id, version: warehouse.version })
          : create.mutateAsync(values)
      }
      success={m.state_saved()}
      onClose={onClose}
    >
      <TextField name="name" label={m.label_name()} />
      <FieldRow>
        <Field name="port" label={m.label_origin_port()}>
          {(control) => <PortPicker {...control} />}
        </Field>
        <SelectField name="language" label={m.origin_language()} options={[{ value: "", label: "" }, ...languages]} />
      </FieldRow>
      <TextAreaField name="address" label={m.origin_address()} />
      <FieldRow>
        <TextField name="contact_name" label={m.origin_contact()} optional />
        <TextField name="phone" label={m.label_phone()} type="tel" dir="ltr" optional />
      </FieldRow>
      <TextField name="hours" label={m.origin_hours()} optional />
      <TextAreaField name="notes" label={m.origin_notes()} optional />
    </FormDialog>
  );
}
