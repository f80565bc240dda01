import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { Loaded } from "@/components/loaded";
import { Button } from "@/components/ui/button";
import { MarkPanel } from "@/features/customers/marks/mark-panel";
import { trpc } from "@/lib/trpc";

export function MyMark({ customer_id }: { customer_id: string }): ReactNode {
  const query = trpc.marks.get.useQuery({ id: customer_id });
  const announce = (
    <Button asChild>
      <Link to="/customer/shipments" search={{ tab: "parcels", dialog: "announce" }}>
        {m.parcel_announce()}
      </Link>
    </Button>
  );
  return (
    <Loaded query={query} lines={3}>
      {({ shipping_mark }) => (
        <MarkPanel customer_id={customer_id} shipping_mark={shipping_mark} action={announce}>
          <p className="text-muted">{m.mark_hint()}</p>
        </MarkPanel>
      )}
    </Loaded>
  );
}
