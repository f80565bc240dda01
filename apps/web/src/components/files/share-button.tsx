import { m } from "@tallyship/i18n/messages";
import { Share2 } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { describeFailure } from "@/lib/api-error";
import { Button } from "../ui/button";

interface ShareButtonProps extends Pick<ComponentProps<typeof Button>, "variant" | "disabled"> {
  type: "application/pdf" | "image/png";
  /** It is called once, so give the button a `key` that changes with the file. */
  getFile(): Promise<File | undefined>;
}

/** Opens the device's share sheet with a file. It is shown only where the browser can share files. */
export function ShareButton({ type, getFile, ...button }: ShareButtonProps): ReactNode {
  const [kept, setKept] = useState<File>();
  const [busy, setBusy] = useState(false);
  if (!navigator.canShare?.({ files: [new File([], type.replace("/", "."), { type })] })) return null;

  async function share(): Promise<void> {
    const file = kept ?? (await getFile());
    if (!file) return;
    setKept(file);
    await navigator.share({ files: [file] }).catch(({ name }: DOMException) => {
      // A browser opens the sheet only just after a tap, which a slow download outlasts.
      if (name === "NotAllowedError" && !kept) toast.info(m.document_share_again());
      // Closing the sheet rejects too, and is no failure.
      else if (name !== "AbortError") toast.error(m.document_share_failed());
    });
  }

  function press(): void {
    setBusy(true);
    share()
      .catch((error) => {
        const failure = describeFailure(error);
        toast.error(Object.values(failure.fields ?? {})[0] ?? failure.error);
      })
      .finally(() => setBusy(false));
  }

  return (
    <Button {...button} busy={busy} onClick={press}>
      {!busy && <Share2 />}
      {m.action_share()}
    </Button>
  );
}
