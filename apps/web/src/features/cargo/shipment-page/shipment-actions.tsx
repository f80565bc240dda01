import type { Shipment } from "@tallyship/api/areas/cargo/shipments/output.schemas";
import { isLoadable } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { trackingPath } from "@tallyship/api/lib/links";
import { m } from "@tallyship/i18n/messages";
import { useNavigate } from "@tanstack/react-router";
import {
  ArchiveRestore,
  Link2,
  PackageMinus,
  PackageOpen,
  Pencil,
  Share2,
  Ship,
  Trash2,
  UserRoundPen,
} from "lucide-react";
import type { ReactNode } from "react";
import { DeleteDialog } from "@/components/form/delete-dialog";
import { ConfirmDialog } from "@/components/form/form-dialog";
import { useCopyLink } from "@/components/links/copy-link";
import { Button } from "@/components/ui/button";
import { ActionMenu } from "@/components/ui/menu";
import { InvoiceShipmentButton } from "@/features/billing/invoices/invoice-buttons";
import { HandOverButton } from "@/features/cargo/receipts/hand-over-button";
import { AssignDialog, UnassignDialog } from "@/features/cargo/shipments/assign-dialogs";
import { AccessDialog } from "@/features/portal/access/access-dialog";
import { useCan } from "@/lib/auth";
import { trpc, trpcClient } from "@/lib/trpc";
import { useDialog } from "@/lib/url-state";
import { ChangeCustomerDialog } from "./change-customer-dialog";
import { CorrectCargoDialog, sailedContainersOf } from "./correct-cargo-dialog";
import { ShipmentDocuments } from "./shipment-documents";
import { StatusDialog, useStatusChoices } from "./status-dialog";

export function ShipmentActions({ shipment }: { shipment: Shipment }): ReactNode {
  const { id, tracking_number, placement, containers, archived_at } = shipment;
  const navigate = useNavigate();
  const copyLink = useCopyLink();
  const dialog = useDialog<
    "status" | "assign" | "unassign" | "delete" | "access" | "customer" | "sailed" | "not-sailed" | "restore"
  >();
  const canWrite = useCan("shipments:write") && !archived_at;
  const mayDelete = useCan("records:delete");
  const canDelete = mayDelete && !archived_at;
  const canCorrect = useCan("records:correct") && !archived_at;
  const restore = trpc.shipments.restore.useMutation();
  const canInvite = useCan("access_links:write") && !archived_at && shipment.status !== "delivered";
  const hasStatusChoices = useStatusChoices(shipment).length > 0;
  const assignment = { shipment_ids: [id], name: tracking_number, onClose: dialog.close };

  return (
    <>
      <ActionMenu
        items={[
          canWrite && {
            label: m.action_edit(),
            icon: Pencil,
            onSelect: () => navigate({ to: "/admin/shipments/$id/edit", params: { id } }),
          },
          canWrite &&
            shipment.type !== "cars" &&
            placement.some(isLoadable) && {
              label: m.repack_action(),
              icon: PackageOpen,
              onSelect: () => navigate({ to: "/admin/shipments/$id/repack", params: { id } }),
            },
          {
            label: m.shipment_copy_link(),
            icon: Link2,
            onSelect: () => copyLink(trackingPath(tracking_number)),
          },
          canInvite && { label: m.access_send_guest_link(), icon: Share2, onSelect: () => dialog.open("access") },
          canWrite &&
            containers.some(({ status }) => status === "loading") && {
              label: m.shipment_unassign(),
              icon: PackageMinus,
              onSelect: () => dialog.open("unassign"),
            },
          canCorrect && { label: m.owner_change(), icon: UserRoundPen, onSelect: () => dialog.open("customer") },
          canCorrect &&
            placement.some(isLoadable) && {
              label: m.aboard_did_sail(),
              icon: Ship,
              onSelect: () => dialog.open("sailed"),
            },
          canCorrect &&
            shipment.status !== "delivered" &&
            sailedContainersOf(shipment).length > 0 && {
              label: m.aboard_did_not_sail(),
              icon: PackageMinus,
              onSelect: () => dialog.open("not-sailed"),
            },
          mayDelete &&
            !!archived_at && {
              label: m.shipment_restore(),
              icon: ArchiveRestore,
              onSelect: () => dialog.open("restore"),
            },
          canDelete && { label: m.action_delete(), icon: Trash2, danger: true, onSelect: () => dialog.open("delete") },
        ]}
      />
      <ShipmentDocuments shipment={shipment} />
      {canWrite && hasStatusChoices && (
        <Button onClick={() => dialog.open("status")}>{m.shipment_update_status()}</Button>
      )}
      <InvoiceShipmentButton shipment={shipment} />
      <HandOverButton shipment={shipment} />
      {canWrite && placement.some(isLoadable) && (
        <Button variant="primary" onClick={() => dialog.open("assign")}>
          {m.shipment_assign()}
        </Button>
      )}

      {canWrite && dialog.name === "status" && <StatusDialog shipment={shipment} onClose={dialog.close} />}
      {canWrite && dialog.name === "assign" && (
        <AssignDialog {...assignment} destination_port={shipment.destination_port} />
      )}
      {canWrite && dialog.name === "unassign" && <UnassignDialog {...assignment} />}
      {canInvite && dialog.name === "access" && (
        <AccessDialog customer_id={shipment.customer_id} shipment={shipment} onClose={dialog.close} />
      )}
      {canCorrect && dialog.name === "customer" && <ChangeCustomerDialog shipment={shipment} onClose={dialog.close} />}
      {canCorrect && (dialog.name === "sailed" || dialog.name === "not-sailed") && (
        <CorrectCargoDialog
          shipment={shipment}
          action={dialog.name === "sailed" ? "load" : "unload"}
          onClose={dialog.close}
        />
      )}
      {mayDelete && dialog.name === "restore" && (
        <ConfirmDialog
          title={m.shipment_restore()}
          description={<bdi>{tracking_number}</bdi>}
          submitLabel={m.shipment_restore()}
          onSubmit={() => restore.mutateAsync({ id })}
          success={m.state_saved()}
          onClose={dialog.close}
        />
      )}
      {canDelete && dialog.name === "delete" && (
        <DeleteDialog
          name={tracking_number}
          consequence={m.shipment_delete_hint()}
          remove={() => trpcClient.shipments.delete.mutate({ id })}
          leave={() => navigate({ to: "/admin/shipments", replace: true })}
          onClose={dialog.close}
        />
      )}
    </>
  );
}
