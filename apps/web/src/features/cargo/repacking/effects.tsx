import type { Effects, RepackedTotals } from "@tallyship/api/areas/cargo/repacking/schemas";
import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { isPositive } from "@/components/money/amounts";
import { Sums } from "@/components/money/sums";
import { Warnings } from "@/components/ui/alert";
import { ChangesPanel } from "@/features/billing/differences/billing-changes";
import { totalsText } from "@/features/cargo/warehouse/booking-difference";
import { format } from "@/lib/format";

const inWords = (totals: RepackedTotals): string => totalsText({ ...totals, volume_cbm: totals.volume_cbm ?? 0 });

/** What a repacking, or its undoing, is about to change and issue. */
export function EffectsPanel({ before, after, billing_changes, fee_change: fee, warnings }: Effects): ReactNode {
  const isBilled = !!fee && isPositive(fee.amount);
  return (
    <>
      <Sums
        className="rounded-lg bg-subtle/60 p-4"
        sums={[
          { label: m.repack_before(), value: inWords(before) },
          { label: m.repack_after(), value: inWords(after) },
        ]}
      />
      <Warnings warnings={warnings} />
      {billing_changes.length > 0 && (
        <div className="space-y-1.5">
          <ChangesPanel changes={billing_changes} />
          <p className="text-[13px] text-muted">{m.difference_hint()}</p>
        </div>
      )}
      {fee && (
        <div className="space-y-1.5">
          <Sums
            className="rounded-lg bg-subtle/60 p-4 font-semibold"
            sums={[
              {
                label: isBilled ? m.repack_fee_invoice() : m.repack_fee_credited(),
                value: format.money(fee.amount.replace("-", ""), fee.currency),
              },
            ]}
          />
          <p className="text-[13px] text-muted">{isBilled ? m.repack_fee_holds() : m.repack_fee_credited_hint()}</p>
        </div>
      )}
      {billing_changes.length === 0 && !fee && (
        <p className="rounded-lg bg-subtle/60 p-4">{m.owner_nothing_issued()}</p>
      )}
    </>
  );
}
