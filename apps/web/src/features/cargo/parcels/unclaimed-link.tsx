import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { isolate } from "@/lib/locale";
import { unclaimedPage } from "@/lib/record-pages";

export function UnclaimedLink({ id, reference }: { id: string; reference: string }): ReactNode {
  return (
    <Link {...unclaimedPage(id)} className="relative z-10 inline-block min-h-6 font-medium underline">
      {m.parcel_lies_unclaimed({ reference: isolate(reference) })}
    </Link>
  );
}
