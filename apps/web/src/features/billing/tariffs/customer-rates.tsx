import type { CustomerRate } from "@tallyship/api/areas/billing/customer-rates/schemas";
import { generalCategory, spellRate } from "@tallyship/api/areas/billing/tariffs/wording.rules";
import type { Customer } from "@tallyship/api/areas/customers/records/schemas";
import { SHIPMENT_TYPE_LABELS } from "@tallyship/api/lib/freight/shipment-types";
import { MAX_PAGE_SIZE } from "@tallyship/api/platform/schemas/lists";
import { m } from "@tallyship/i18n/messages";
import { Plus, Tags } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/empty-state";
import { DeleteDialog } from "@/components/form/delete-dialog";
import { RouteName } from "@/components/journey";
import { Loaded } from "@/components/loaded";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { RowMenu } from "@/components/ui/menu";
import { useCan, useUser } from "@/lib/auth";
import { format } from "@/lib/format";
import { currentLocale } from "@/lib/locale";
import { trpc, trpcClient } from "@/lib/trpc";
import { useDialog } from "@/lib/url-state";
import { useCategories } from "./category-field";
import { CustomerRateDialog } from "./customer-rate-dialog";

function cargoOf({ shipment_type, category_name }: CustomerRate, isArchived = false): string {
  const name = category_name ?? generalCategory(shipment_type);
  return `${SHIPMENT_TYPE_LABELS[shipment_type]()} · ${isArchived ? m.category_archived_name({ name }) : name}`;
}

export function CustomerRates({ customer: { id, base_price, archived_at } }: { customer: Customer }): ReactNode {
  const { currency } = useUser().tenant;
  const canWrite = useCan("customer_terms:write");
  const query = trpc.customerRates.list.useQuery({ id, limit: MAX_PAGE_SIZE });
  const archived = useCategories()?.filter((category) => category.archived);
  const dialog = useDialog<`rate-${"new" | "edit" | "delete"}`>();
  const chosen = query.data?.rates.find((rate) => rate.id === dialog.record);
  const newButton = canWrite && !archived_at && (
    <Button onClick={() => dialog.open("rate-new")}>
      <Plus />
      {m.own_rates_new()}
    </Button>
  );

  const row = (rate: CustomerRate): ReactNode => (
    <li key={rate.id} className="flex items-center gap-3 px-4 py-2.5">
      <div className="flex min-w-0 flex-1 flex-wrap items-baseline justify-between gap-x-4">
        <div className="min-w-0">
          <p className="font-medium">
            <RouteName {...rate} />
          </p>
          <p className="wrap-anywhere text-[13px] text-muted">
            {cargoOf(
              rate,
              archived?.some(({ id }) => id === rate.category_id),
            )}
          </p>
        </div>
        <p className="font-medium tabular-nums">{spellRate(rate.rate, rate, currentLocale())}</p>
        {!rate.in_force && (
          <Alert tone="warning" className="mt-2 w-full">
            {m.own_rates_unused()}
          </Alert>
        )}
      </div>
      {canWrite && (
        <RowMenu
          onEdit={() => dialog.open("rate-edit", rate.id)}
          onDelete={() => dialog.open("rate-delete", rate.id)}
        />
      )}
    </li>
  );

  return (
    <>
      {base_price && (
        <Alert tone="warning">{m.own_rates_base_price({ price: format.money(base_price, currency) })}</Alert>
      )}
      <Card title={m.own_rates_title()} actions={newButton} flush>
        <Loaded query={query}>
          {({ rates }) =>
            rates.length > 0 ? (
              <ul className="divide-y">{rates.map(row)}</ul>
            ) : (
              <EmptyState icon={Tags} title={m.own_rates_none()} text={m.own_rates_none_hint()} />
            )
          }
        </Loaded>
      </Card>
      <p className="text-[13px] text-muted">{m.own_rates_order()}</p>
      {canWrite && dialog.name === "rate-new" && <CustomerRateDialog customer_id={id} onClose={dialog.close} />}
      {canWrite && chosen && dialog.name === "rate-edit" && (
        <CustomerRateDialog customer_id={id} rate={chosen} onClose={dialog.close} />
      )}
      {canWrite && chosen && dialog.name === "rate-delete" && (
        <DeleteDialog
          name={m.own_rates_name({ route: format.journey(chosen), cargo: cargoOf(chosen) })}
          consequence={m.tariff_change_hint()}
          remove={() => trpcClient.customerRates.delete.mutate({ id, rate_id: chosen.id })}
          leave={dialog.close}
          onClose={dialog.close}
        />
      )}
    </>
  );
}
