import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import { ScanLine } from "lucide-react";
import type { ReactNode } from "react";
import { Page } from "@/components/page";
import { Button } from "@/components/ui/button";
import { Tabs } from "@/components/ui/tabs";
import { ParcelsTable } from "@/features/cargo/parcels/parcels-table";
import { useCan } from "@/lib/auth";
import { MissingTable } from "./missing-table";
import { UnclaimedTable } from "./unclaimed-table";

export function WarehousePage(): ReactNode {
  const scanner = useCan("shipments:write") && (
    <Button asChild variant="primary">
      <Link to="/admin/scanner">
        <ScanLine />
        {m.receive_nav_scanner()}
      </Link>
    </Button>
  );
  return (
    <Page title={m.receive_nav_warehouse()} actions={scanner}>
      <Tabs
        tabs={[
          { id: "unclaimed", label: m.receive_unclaimed(), content: <UnclaimedTable /> },
          { id: "missing", label: m.receive_missing(), content: <MissingTable /> },
          { id: "parcels", label: m.parcels_title(), content: <ParcelsTable /> },
        ]}
      />
    </Page>
  );
}
