import type { Tariff } from "@tallyship/api/areas/billing/tariffs/schemas";
import { TARIFF_UNIT_LABELS } from "@tallyship/api/areas/billing/tariffs/terms.schemas";
import { spellExtras } from "@tallyship/api/areas/billing/tariffs/wording.rules";
import { SHIPMENT_TYPE_LABELS, SHIPMENT_TYPES } from "@tallyship/api/lib/freight/shipment-types";
import { m } from "@tallyship/i18n/messages";
import { FileText, Plus, Tags } from "lucide-react";
import type { ReactNode } from "react";
import type { Columns } from "@/components/data-table/columns";
import { DataTable } from "@/components/data-table/data-table";
import { FilterSelect, pickerFilter } from "@/components/data-table/toolbar";
import { useListState } from "@/components/data-table/use-list-state";
import { usePage } from "@/components/data-table/use-page";
import { periodOf, ValidityBadge, validityOf } from "@/components/dates/validity";
import { EmptyState } from "@/components/empty-state";
import { DeleteDialog } from "@/components/form/delete-dialog";
import { RouteName } from "@/components/journey";
import { Page } from "@/components/page";
import { Button } from "@/components/ui/button";
import { optionsFrom } from "@/components/ui/input";
import { RowMenu } from "@/components/ui/menu";
import { Tabs } from "@/components/ui/tabs";
import { RoutePicker } from "@/features/company/routes/route-picker";
import { useCan } from "@/lib/auth";
import { format } from "@/lib/format";
import { currentLocale } from "@/lib/locale";
import { trpc, trpcClient } from "@/lib/trpc";
import { oneOf, useDialog } from "@/lib/url-state";
import { Categories } from "./categories";
import { PriceListDialog } from "./price-list-dialog";
import { QuoteCalculator } from "./quote-calculator";
import { EditTariffDialog, TariffDialog } from "./tariff-dialog";

export function TariffsPage(): ReactNode {
  const canWrite = useCan("tariffs:write");
  const dialog = useDialog<"new" | "edit" | "price-list">();
  const newButton = canWrite && (
    <Button variant="primary" onClick={() => dialog.open("new")}>
      <Plus />
      {m.tariff_new()}
    </Button>
  );
  return (
    <Page
      title={m.tariff_title()}
      actions={
        <>
          <Button onClick={() => dialog.open("price-list")}>
            <FileText />
            {m.price_list()}
          </Button>
          {newButton}
        </>
      }
    >
      <Tabs
        tabs={[
          { id: "tariffs", label: m.tariff_title(), content: <TariffsTable newButton={newButton} /> },
          { id: "categories", label: m.categories_title(), content: <Categories /> },
          { id: "quote", label: m.quote_title(), content: <QuoteCalculator /> },
        ]}
      />
      {dialog.name === "price-list" && <PriceListDialog onClose={dialog.close} />}
      {canWrite && dialog.name === "new" && <TariffDialog onClose={dialog.close} />}
      {canWrite && dialog.name === "edit" && dialog.record && (
        <EditTariffDialog id={dialog.record} onClose={dialog.close} />
      )}
    </Page>
  );
}

const MOST_RATES_SHOWN = 6;

function Extras({ tariff }: { tariff: Tariff }): ReactNode {
  const { rates, surcharges } = spellExtras(tariff, currentLocale());
  const line = ([name, price]: [string, string], sign = ""): ReactNode => (
    <li key={sign + name}>
      {sign}
      <bdi>{name}</bdi> <bdi className="text-foreground">{price}</bdi>
    </li>
  );
  if (rates.length + surcharges.length === 0) return null;
  return (
    <ul className="mt-0.5 whitespace-normal text-muted text-xs">
      {rates.slice(0, MOST_RATES_SHOWN).map((rate) => line(rate))}
      {rates.length > MOST_RATES_SHOWN && <li>{m.rates_more({ count: rates.length - MOST_RATES_SHOWN })}</li>}
      {surcharges.map((surcharge) => line(surcharge, "+ "))}
    </ul>
  );
}

function tariffColumns(): Columns<Tariff> {
  const fee = (amount: string, currency: string): ReactNode => Number(amount) > 0 && format.money(amount, currency);
  return [
    {
      header: m.label_route(),
      cell: (tariff) => (
        <span className="font-medium">
          <RouteName {...tariff} />
        </span>
      ),
    },
    { header: m.label_type(), sort: "shipment_type", cell: (tariff) => SHIPMENT_TYPE_LABELS[tariff.shipment_type]() },
    {
      header: m.tariff_rate(),
      numeric: true,
      cell: (tariff) => (
        <>
          <bdi className="font-medium">{format.money(tariff.rate, tariff.currency)}</bdi>{" "}
          <span className="text-muted">{m.tariff_per({ unit: TARIFF_UNIT_LABELS[tariff.basis]() })}</span>
          <Extras tariff={tariff} />
        </>
      ),
    },
    {
      header: m.tariff_minimum(),
      numeric: true,
      cell: ({ minimum_units, basis }) =>
        minimum_units > 0 && `${format.number(minimum_units)} ${TARIFF_UNIT_LABELS[basis]()}`,
    },
    { header: m.charge_documentation(), numeric: true, cell: (row) => fee(row.documentation_fee, row.currency) },
    { header: m.charge_handling(), numeric: true, cell: (row) => fee(row.handling_fee, row.currency) },
    {
      header: m.charge_insurance(),
      numeric: true,
      cell: ({ insurance_percent }) => insurance_percent > 0 && format.percent(insurance_percent, 4),
    },
    {
      header: m.label_status(),
      cell: (tariff) => (
        <>
          <ValidityBadge validity={validityOf(tariff)} />
          <p className="text-muted text-xs">{periodOf(tariff)}</p>
        </>
      ),
    },
  ];
}

function TariffsTable({ newButton }: { newButton: ReactNode }): ReactNode {
  const list = useListState({
    sorts: ["created_at", "shipment_type"],
    order: "desc",
    filters: ["route_id", "type", "valid"],
  });
  const { params } = list;
  const input = {
    ...list.input,
    route_id: params.route_id,
    shipment_type: oneOf(SHIPMENT_TYPES, params.type),
    valid: oneOf(["true", "false"], params.valid),
  };
  const query = usePage(trpc.tariffs.list, input);
  const canWrite = useCan("tariffs:write");
  const dialog = useDialog<"edit" | "delete">();
  const chosen = query.data?.tariffs.find(({ id }) => id === dialog.record);

  const menu = ({ id }: Tariff): ReactNode => (
    <RowMenu onEdit={() => dialog.open("edit", id)} onDelete={() => dialog.open("delete", id)} />
  );

  return (
    <>
      <DataTable
        list={list}
        query={query}
        exported={{ list: "tariffs", input }}
        rowsOf={(data) => data.tariffs}
        searchLabel={m.route_search()}
        columns={[...tariffColumns(), canWrite && { header: "", cell: menu }]}
        filters={
          <>
            <RoutePicker {...pickerFilter(list, "route_id", m.route_all())} />
            <FilterSelect
              list={list}
              name="type"
              label={m.filter_all_types()}
              options={optionsFrom(SHIPMENT_TYPE_LABELS)}
            />
            <FilterSelect
              list={list}
              name="valid"
              label={m.tariff_any_dates()}
              options={[
                { value: "true", label: m.tariff_valid_today() },
                { value: "false", label: m.tariff_not_valid_today() },
              ]}
            />
          </>
        }
        empty={<EmptyState icon={Tags} title={m.tariff_none()} text={m.tariff_none_hint()} action={newButton} />}
      />
      {canWrite && chosen && dialog.name === "delete" && (
        <DeleteDialog
          name={m.tariff_name({ route: format.journey(chosen), type: SHIPMENT_TYPE_LABELS[chosen.shipment_type]() })}
          consequence={m.tariff_change_hint()}
          remove={() => trpcClient.tariffs.delete.mutate({ id: chosen.id })}
          leave={dialog.close}
          onClose={dialog.close}
        />
      )}
    </>
  );
}
