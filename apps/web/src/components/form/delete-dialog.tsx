import type { Deleted } from "@tallyship/api/platform/schemas/outputs";
import { m } from "@tallyship/i18n/messages";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { isolate } from "@/lib/locale";
import { ConfirmDialog } from "./form-dialog";

interface DeleteDialogProps {
  name: string;
  consequence: string;
  remove(): Promise<Deleted>;
  /** Navigates away from the deleted record. */
  leave(): unknown;
  onClose(): void;
  children?: ReactNode;
}

export function DeleteDialog({
  consequence,
  remove,
  leave,
  onClose,
  children,
  ...props
}: DeleteDialogProps): ReactNode {
  const name = isolate(props.name);
  // Navigate before the refetch, which would otherwise request the deleted record.
  const deletion = useMutation({ mutationFn: remove, onSuccess: () => leave() });
  return (
    <ConfirmDialog
      danger
      title={m.confirm_delete_title({ name })}
      description={consequence}
      submitLabel={m.action_delete()}
      onSubmit={() => deletion.mutateAsync()}
      success={({ archived }) => (archived ? m.state_archived({ name }) : m.state_deleted({ name }))}
      onDone={() => {}}
      onClose={onClose}
    >
      {children}
    </ConfirmDialog>
  );
}
