import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import { ScanLine } from "lucide-react";
import type { ReactNode } from "react";
import { Page } from "@/components/page";
import { Button } from "@/components/ui/button";
import { Tabs } from "@/components/ui/tabs";
import { Floor } from "@/features/cargo/floor/floor";
import { ParcelsTable } from "@/features/cargo/parcels/parcels-table";
import { MissingTable } from "@/features/cargo/warehouse/missing-table";
import { UnclaimedTable } from "@/features/cargo/warehouse/unclaimed-table";
import { useCan } from "@/lib/auth";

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
          { id: "floor", label: m.floor_title(), content: <Floor /> },
          { id: "unclaimed", label: m.receive_unclaimed(), content: <UnclaimedTable /> },
          { id: "missing", label: m.receive_missing(), content: <MissingTable /> },
          { id: "parcels", label: m.parcels_title(), content: <ParcelsTable /> },
        ]}
      />
    </Page>
  );
}
