import { m } from "@tallyship/i18n/messages";
import { QrCode } from "lucide-react";
import type { ReactNode } from "react";
import { CopyableCode } from "@/components/code";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { useDialog } from "@/lib/url-state";
import { SupplierCard } from "./supplier-card";

interface MarkPanelProps {
  customer_id: string;
  shipping_mark: string;
  /** Shown under the mark. */
  children: ReactNode;
  /** Shown beside the button that opens the card. */
  action?: ReactNode;
}

export function MarkPanel({ customer_id, shipping_mark, children, action }: MarkPanelProps): ReactNode {
  const dialog = useDialog<"supplier-card">();
  return (
    <Card title={m.mark_label()}>
      <div className="space-y-1">
        <p className="font-semibold text-xl">
          <CopyableCode>{shipping_mark}</CopyableCode>
        </p>
        {children}
      </div>
      <div className="flex flex-wrap gap-2 *:grow">
        <Button onClick={() => dialog.open("supplier-card")}>
          <QrCode />
          {m.mark_card()}
        </Button>
        {action}
      </div>
      {dialog.name === "supplier-card" && (
        <Dialog title={m.mark_card()} description={m.mark_card_hint()} onClose={dialog.close}>
          <SupplierCard customer_id={customer_id} />
        </Dialog>
      )}
    </Card>
  );
}
