import type { Customer } from "@tallyship/api/areas/customers/records/schemas";
import { LOCALE_NAMES } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { useNavigate, useParams } from "@tanstack/react-router";
import { ArchiveRestore, Merge, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { CopyableCode, Phone } from "@/components/code";
import { Facts, Stats } from "@/components/facts";
import { DeleteDialog } from "@/components/form/delete-dialog";
import { ConfirmDialog } from "@/components/form/form-dialog";
import { Loaded } from "@/components/loaded";
import { Page, WithAside } from "@/components/page";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ActionMenu } from "@/components/ui/menu";
import { Tabs } from "@/components/ui/tabs";
import { InvoicesTable } from "@/features/billing/invoices/invoices-table";
import { PaymentsTable } from "@/features/billing/payments/payments-table";
import { TakePaymentButton } from "@/features/billing/payments/take-payment-button";
import { CustomerStatement } from "@/features/billing/statements/customer-statement";
import { CustomerRates } from "@/features/billing/tariffs/customer-rates";
import { ParcelsTable } from "@/features/cargo/parcels/parcels-table";
import { QuotesTable } from "@/features/cargo/quotes/quotes-table";
import { ReceiptsTable } from "@/features/cargo/receipts/receipts-table";
import { NewShipmentButton, ShipmentsTable } from "@/features/cargo/shipments/shipments-table";
import { CustomerLogin } from "@/features/customers/accounts/customer-login";
import { CustomerMark } from "@/features/customers/marks/customer-mark";
import { CustomerDialog } from "@/features/customers/records/customer-dialog";
import { CUSTOMER_TYPE_LABELS } from "@/features/customers/records/labels";
import { MergeDialog } from "@/features/customers/records/merge-dialog";
import { MergedCustomers } from "@/features/customers/records/merged-customers";
import { UnconfirmedNotice } from "@/features/customers/records/unconfirmed-notice";
import { useHistoryTab } from "@/features/insights/audit/record-history";
import { CustomerOptOuts } from "@/features/messaging/channels/customer-opt-outs";
import { AccessLinks } from "@/features/portal/access/access-links";
import { useCan, useUser } from "@/lib/auth";
import { format } from "@/lib/format";
import { trpc, trpcClient } from "@/lib/trpc";
import { useDialog } from "@/lib/url-state";

export function CustomerPage(): ReactNode {
  const { id } = useParams({ from: "/admin/customers/$id" });
  const query = trpc.customers.get.useQuery({ id });
  return <Loaded query={query}>{(customer) => <CustomerView customer={customer} />}</Loaded>;
}

function CustomerView({ customer }: { customer: Customer }): ReactNode {
  const canInvite = useCan("access_links:write");
  const historyTab = useHistoryTab(customer.id);
  return (
    <Page
      title={customer.name}
      badge={customer.archived_at && <Badge>{m.label_archived()}</Badge>}
      subtitle={<CopyableCode>{customer.code}</CopyableCode>}
      back={{ to: "/admin/customers", label: m.nav_customers() }}
      actions={<CustomerActions customer={customer} />}
    >
      <UnconfirmedNotice customer={customer} />
      <WithAside
        aside={
          <>
            <CustomerDetails {...customer} />
            <CustomerMark customer={customer} />
            <MergedCustomers {...customer} />
            <CustomerLogin customer={customer} />
            {canInvite && <AccessLinks customer={customer} />}
            <CustomerOptOuts customerId={customer.id} />
          </>
        }
      >
        <Stats
          stats={[
            { label: m.nav_shipments(), value: format.number(customer.shipment_count) },
            { label: m.customer_active_shipments(), value: format.number(customer.active_shipment_count) },
            { label: m.label_weight(), value: format.weight(customer.weight_kg) },
            { label: m.label_volume(), value: format.volume(customer.volume_cbm) },
          ]}
        />
        <Tabs
          tabs={[
            { id: "shipments", label: m.nav_shipments(), content: <ShipmentsTable customer_id={customer.id} /> },
            { id: "parcels", label: m.parcels_title(), content: <ParcelsTable customer_id={customer.id} /> },
            {
              id: "statement",
              label: m.customer_statement_tab(),
              content: <CustomerStatement customer_id={customer.id} />,
            },
            { id: "invoices", label: m.invoices_title(), content: <InvoicesTable customer_id={customer.id} /> },
            { id: "payments", label: m.payments_title(), content: <PaymentsTable customer_id={customer.id} /> },
            { id: "receipts", label: m.handover_receipts(), content: <ReceiptsTable customer_id={customer.id} /> },
            { id: "quotes", label: m.quotes_title(), content: <QuotesTable customer_id={customer.id} /> },
            { id: "rates", label: m.own_rates_title(), content: <CustomerRates customer={customer} /> },
            historyTab,
          ]}
        />
      </WithAside>
    </Page>
  );
}

function CustomerActions({ customer }: { customer: Customer }): ReactNode {
  const { id, name, archived_at } = customer;
  const navigate = useNavigate();
  const canWrite = useCan("customers:write");
  const canDelete = useCan("records:delete");
  const canMerge = useCan("records:correct");
  const dialog = useDialog<"edit" | "delete" | "restore" | "merge-into">();
  const update = trpc.customers.update.useMutation();
  const removal = archived_at
    ? { label: m.customer_restore(), icon: ArchiveRestore, onSelect: () => dialog.open("restore") }
    : { label: m.action_delete(), icon: Trash2, danger: true, onSelect: () => dialog.open("delete") };

  return (
    <>
      <ActionMenu
        items={[
          canMerge && { label: m.merge_into(), icon: Merge, onSelect: () => dialog.open("merge-into") },
          canDelete && removal,
        ]}
      />
      {canMerge && dialog.name === "merge-into" && (
        <MergeDialog
          id={id}
          onClose={dialog.close}
          leave={(survivor) => navigate({ to: "/admin/customers/$id", params: { id: survivor }, replace: true })}
        />
      )}
      {canWrite && <Button onClick={() => dialog.open("edit")}>{m.action_edit()}</Button>}
      <TakePaymentButton customer={customer} />
      {!archived_at && <NewShipmentButton customer_id={id} />}

      {canWrite && dialog.name === "edit" && <CustomerDialog customer={customer} onClose={dialog.close} />}
      {canDelete && dialog.name === "restore" && (
        <ConfirmDialog
          title={m.customer_restore()}
          description={<bdi>{name}</bdi>}
          submitLabel={m.customer_restore()}
          onSubmit={() => update.mutateAsync({ id, archived: false })}
          success={m.state_saved()}
          onClose={dialog.close}
        />
      )}
      {canDelete && dialog.name === "delete" && (
        <DeleteDialog
          name={name}
          consequence={m.customer_delete_hint()}
          remove={() => trpcClient.customers.delete.mutate({ id })}
          leave={() => navigate({ to: "/admin/customers", replace: true })}
          onClose={dialog.close}
        />
      )}
    </>
  );
}

function CustomerDetails(customer: Customer): ReactNode {
  const { currency } = useUser().tenant;
  const phone = customer.phone && <Phone>{customer.phone}</Phone>;
  return (
    <Card title={m.label_details()}>
      <Facts
        facts={[
          [m.label_phone(), phone],
          [m.label_other_phones(), customer.other_phones && <Phone key="others">{customer.other_phones}</Phone>],
          [m.label_email(), customer.email],
          [m.label_type(), CUSTOMER_TYPE_LABELS[customer.type]()],
          [m.customer_company(), customer.company],
          [m.company_tax_number(), customer.tax_number && <CopyableCode key="tax">{customer.tax_number}</CopyableCode>],
          [m.label_location(), customer.location],
          [m.label_address(), customer.address],
          [m.customer_language(), LOCALE_NAMES[customer.language]],
          [
            m.customer_credit_terms(),
            customer.credit_terms_days ? m.count_days({ count: customer.credit_terms_days }) : m.customer_pays_first(),
          ],
          [
            m.customer_base_price({ currency }),
            customer.base_price && m.own_rates_on_every_route({ price: format.money(customer.base_price, currency) }),
          ],
          [m.customer_tax_exempt(), customer.tax_exempt && m.label_yes()],
          [m.label_created(), format.day(customer.created_at)],
          [m.label_notes(), customer.notes],
        ]}
      />
    </Card>
  );
}
