import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useRef } from "react";
import { type FieldValues, useForm } from "react-hook-form";
import { toast } from "sonner";
import { Dialog, DialogActions, type DialogProps, DismissButton } from "../ui/dialog";
import { Form, type FormProps, SubmitButton } from "./form";

export interface FormDialogProps<Values extends FieldValues, Result>
  extends Omit<DialogProps, "children">,
    Pick<FormProps<Values>, "form" | "unguarded" | "children"> {
  submitLabel: string;
  /** For an action that itself cancels something, where a "Cancel" button would mislead. */
  dismissLabel?: string;
  danger?: boolean;
  /** A button beside the one that submits. */
  otherAction?: ReactNode;
  onSubmit(values: Values): Promise<Result>;
  /** The toast after a success. */
  success?: string | ((result: Result) => string);
  /** What happens after a success, in place of closing. */
  onDone?(result: Result): void;
}

export function FormDialog<Values extends FieldValues, Result>(props: FormDialogProps<Values, Result>): ReactNode {
  const {
    form,
    unguarded,
    submitLabel,
    dismissLabel,
    danger,
    otherAction,
    onSubmit,
    success,
    onDone,
    children,
    ...dialog
  } = props;
  // Closing a second time, when a slow save ends, would close whichever dialog was opened since.
  const dismissedWhileSaving = useRef(false);

  function dismiss(): void {
    dismissedWhileSaving.current = true;
    dialog.onClose();
  }

  async function submit(values: Values): Promise<void> {
    dismissedWhileSaving.current = false;
    const result = await onSubmit(values);
    if (success) toast.success(typeof success === "string" ? success : success(result));
    if (onDone) onDone(result);
    else if (!dismissedWhileSaving.current) dialog.onClose();
  }

  const footer = (
    <DialogActions>
      <DismissButton>{dismissLabel ?? m.action_cancel()}</DismissButton>
      {otherAction}
      <SubmitButton danger={danger}>{submitLabel}</SubmitButton>
    </DialogActions>
  );
  return (
    <Dialog {...dialog} onClose={dismiss}>
      <Form form={form} unguarded={unguarded} onSubmit={submit} footer={footer}>
        {children}
      </Form>
    </Dialog>
  );
}

/** A confirmation dialog. Its title names what is affected, and it shows any error from the server. */
export function ConfirmDialog<Result>(props: Omit<FormDialogProps<FieldValues, Result>, "form">): ReactNode {
  return <FormDialog form={useForm()} {...props} />;
}
