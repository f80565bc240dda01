import { type Category, createCategoryInput } from "@tallyship/api/areas/billing/categories/schemas";
import { SHIPMENT_TYPE_LABELS } from "@tallyship/api/lib/freight/shipment-types";
import { MAX_PAGE_SIZE } from "@tallyship/api/platform/schemas/lists";
import { m } from "@tallyship/i18n/messages";
import { Plus, Shapes } from "lucide-react";
import { type ReactNode, useState } from "react";
import { periodOf } from "@/components/dates/validity";
import { EmptyState } from "@/components/empty-state";
import { DeleteDialog } from "@/components/form/delete-dialog";
import { SelectField, TextField } from "@/components/form/field";
import { ConfirmDialog, FormDialog } from "@/components/form/form-dialog";
import { useSchemaForm } from "@/components/form/use-schema-form";
import { RouteName } from "@/components/journey";
import { Loaded } from "@/components/loaded";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { optionsFrom } from "@/components/ui/input";
import { RowMenu } from "@/components/ui/menu";
import { useCan } from "@/lib/auth";
import { ALWAYS_FRESH, trpc, trpcClient } from "@/lib/trpc";
import { useDialog } from "@/lib/url-state";

export function Categories(): ReactNode {
  const canWrite = useCan("tariffs:write");
  const query = trpc.cargoCategories.list.useQuery({ limit: MAX_PAGE_SIZE });
  const archived =
    trpc.cargoCategories.list.useQuery({ limit: MAX_PAGE_SIZE, archived: true }).data?.cargo_categories ?? [];
  const update = trpc.cargoCategories.update.useMutation();
  const dialog = useDialog<`category-${"new" | "edit" | "delete" | "restore"}`>();
  const chosen = [...(query.data?.cargo_categories ?? []), ...archived].find(({ id }) => id === dialog.record);

  const newButton = canWrite && (
    <Button onClick={() => dialog.open("category-new")}>
      <Plus />
      {m.categories_new()}
    </Button>
  );
  const menu = ({ id }: Category): ReactNode =>
    canWrite && (
      <RowMenu onEdit={() => dialog.open("category-edit", id)} onDelete={() => dialog.open("category-delete", id)} />
    );
  const restoreButton = ({ id }: Category): ReactNode =>
    canWrite && (
      <Button size="small" onClick={() => dialog.open("category-restore", id)}>
        {m.categories_restore()}
      </Button>
    );

  return (
    <div className="max-w-3xl space-y-4">
      <Card title={m.categories_title()} actions={newButton} flush>
        <Loaded query={query}>
          {({ cargo_categories }) =>
            cargo_categories.length > 0 ? (
              <CategoryList categories={cargo_categories} action={menu} />
            ) : (
              <EmptyState icon={Shapes} title={m.categories_none()} text={m.categories_none_hint()} />
            )
          }
        </Loaded>
      </Card>
      {archived.length > 0 && (
        <Card title={m.label_archived()} flush>
          <CategoryList categories={archived} action={restoreButton} />
        </Card>
      )}
      {canWrite && dialog.name === "category-new" && <CategoryDialog onClose={dialog.close} />}
      {canWrite && chosen && dialog.name === "category-edit" && (
        <CategoryDialog category={chosen} onClose={dialog.close} />
      )}
      {canWrite && chosen && dialog.name === "category-delete" && (
        <DeleteDialog
          name={chosen.name}
          consequence={m.categories_delete_hint()}
          remove={() => trpcClient.cargoCategories.delete.mutate({ id: chosen.id })}
          leave={dialog.close}
          onClose={dialog.close}
        >
          <TariffsWithRate category_id={chosen.id} />
        </DeleteDialog>
      )}
      {canWrite && chosen && dialog.name === "category-restore" && (
        <ConfirmDialog
          title={m.categories_restore()}
          description={<bdi>{chosen.name}</bdi>}
          submitLabel={m.categories_restore()}
          onSubmit={() => update.mutateAsync({ id: chosen.id, archived: false })}
          success={m.state_saved()}
          onClose={dialog.close}
        />
      )}
    </div>
  );
}

function TariffsWithRate({ category_id }: { category_id: string }): ReactNode {
  const query = trpc.tariffs.list.useQuery({ category_id, limit: MAX_PAGE_SIZE }, ALWAYS_FRESH);
  return (
    <Loaded query={query} lines={1}>
      {({ tariffs }) =>
        tariffs.length > 0 && (
          <Alert tone="warning">
            <p>{m.categories_delete_tariffs()}</p>
            <ul className="mt-1 space-y-1">
              {tariffs.map((tariff) => (
                <li key={tariff.id}>
                  <RouteName {...tariff} /> ·{" "}
                  {[SHIPMENT_TYPE_LABELS[tariff.shipment_type](), periodOf(tariff)].filter(Boolean).join(" · ")}
                </li>
              ))}
            </ul>
          </Alert>
        )
      }
    </Loaded>
  );
}

function CategoryList(props: { categories: Category[]; action(category: Category): ReactNode }): ReactNode {
  return (
    <ul className="divide-y">
      {props.categories.map((category) => (
        <li key={category.id} className="flex min-h-12 items-center gap-3 px-4 py-1.5">
          <span className="wrap-anywhere min-w-0 flex-1 font-medium">
            <bdi>{category.name}</bdi>
          </span>
          <span className="text-muted">
            {category.shipment_type ? SHIPMENT_TYPE_LABELS[category.shipment_type]() : m.categories_both_types()}
          </span>
          {props.action(category)}
        </li>
      ))}
    </ul>
  );
}

function CategoryDialog({ onClose, ...props }: { category?: Category; onClose(): void }): ReactNode {
  const [category] = useState(props.category);
  const create = trpc.cargoCategories.create.useMutation();
  const update = trpc.cargoCategories.update.useMutation();
  const form = useSchemaForm(createCategoryInput, category ?? { name: "", shipment_type: "goods" });
  return (
    <FormDialog
      form={form}
      title={category ? m.categories_edit() : m.categories_new()}
      submitLabel={m.action_save()}
      onSubmit={(values) =>
        category
          ? update.mutateAsync({ ...values, id: category.id, version: category.version })
          : create.mutateAsync(values)
      }
      success={m.state_saved()}
      onClose={onClose}
    >
      <TextField name="name" label={m.label_name()} hint={m.categories_name_hint()} />
      <SelectField
        name="shipment_type"
        label={m.label_type()}
        options={[...optionsFrom(SHIPMENT_TYPE_LABELS), { value: "", label: m.categories_both_types() }]}
      />
    </FormDialog>
  );
}
