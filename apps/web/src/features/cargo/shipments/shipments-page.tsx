import { m } from "@tallyship/i18n/messages";
import type { ReactNode } from "react";
import { ImportLink } from "@/components/links/import-link";
import { Page } from "@/components/page";
import { CourierMatches } from "@/features/cargo/parcels/courier-matches";
import { NewShipmentButton, ShipmentsTable } from "./shipments-table";

export function ShipmentsPage(): ReactNode {
  return (
    <Page
      title={m.nav_shipments()}
      actions={
        <>
          <ImportLink kind="shipments" />
          <NewShipmentButton />
        </>
      }
    >
      <CourierMatches />
      <ShipmentsTable />
    </Page>
  );
}
