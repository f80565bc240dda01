import { formatMonth } from "@tallyship/i18n/format";
import { m } from "@tallyship/i18n/messages";
import { type ReactNode, useState } from "react";
import { DocumentDialog } from "@/components/files/document-dialog";
import { FieldFrame } from "@/components/form/field-frame";
import { type Option, Select } from "@/components/ui/input";
import { RoutePicker } from "@/features/company/routes/route-picker";
import { companyToday } from "@/lib/format";
import { currentLocale } from "@/lib/locale";

/** Last month, this one and the ten after it. */
function monthOptions(): Option[] {
  const today = new Date(companyToday());
  return Array.from({ length: 12 }, (_, index) => {
    const value = new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + index - 1)).toISOString().slice(0, 7);
    return { value, label: formatMonth(currentLocale(), value) };
  });
}

export function PriceListDialog({ onClose }: { onClose(): void }): ReactNode {
  const [month, setMonth] = useState(companyToday().slice(0, 7));
  const [route_id, setRoute] = useState("");
  return (
    <DocumentDialog
      title={m.price_list()}
      path="/api/admin/price-list"
      options={{ month, ...(route_id && { route_id }) }}
      onClose={onClose}
    >
      <FieldFrame name="month" label={m.price_list_month()} error={undefined} binding={{ value: month }}>
        {(control) => (
          <Select {...control} options={monthOptions()} onChange={({ target }) => setMonth(target.value)} />
        )}
      </FieldFrame>
      <FieldFrame
        name="route_id"
        label={m.label_route()}
        hint={m.price_list_hint()}
        error={undefined}
        binding={{ value: route_id, onChange: setRoute }}
      >
        {(control) => <RoutePicker {...control} anyLabel={m.route_all()} />}
      </FieldFrame>
    </DocumentDialog>
  );
}
