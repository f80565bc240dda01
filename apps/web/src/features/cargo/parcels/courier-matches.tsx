import { couldBeCourierNumber } from "@tallyship/api/areas/cargo/parcels/rules";
import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { isolate } from "@/lib/locale";
import { parcelPage } from "@/lib/record-pages";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { useUrlState } from "@/lib/url-state";
import { UnclaimedLink } from "./unclaimed-link";

/** For a list of shipments: what its search names that is on no shipment yet. */
export function CourierMatches(): ReactNode {
  const [{ search: code = "" }] = useUrlState();
  const query = trpc.warehouse.lookUp.useQuery({ code }, { ...ALWAYS_FRESH, enabled: couldBeCourierNumber(code) });
  const matches = query.data?.courier_numbers.filter(({ kind }) => kind !== "received") ?? [];
  if (matches.length === 0) return null;
  return (
    <Alert tone="accent">
      {matches.map(({ id, kind, number, customer_name, detail }) => (
        <p key={id}>
          {kind === "unclaimed" ? (
            <UnclaimedLink id={id} reference={detail ?? ""} />
          ) : (
            <Link {...parcelPage(number)} className="inline-block min-h-6 font-medium underline">
              {m.parcel_announced_by({ name: isolate(customer_name ?? "") })}
            </Link>
          )}
        </p>
      ))}
    </Alert>
  );
}
