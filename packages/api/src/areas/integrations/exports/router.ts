import { listExport, type Sheet } from "../../../platform/exports/list-export";
import type { ExportedList } from "../../../platform/exports/lists.rules";
import { exportProcedure, streamedOut } from "../../../platform/exports/streamed-file";
import { router, streamed } from "../../../platform/procedures/trpc";
import { creditNotesExport, exchangeRatesExport, invoicesExport, paymentsExport, tariffsExport } from "../../billing";
import {
  bookingsExport,
  containersExport,
  deliveryReceiptsExport,
  floorExport,
  missingPiecesExport,
  parcelsExport,
  pickupsExport,
  quotesExport,
  shipmentsExport,
  unclaimedCargoExport,
  vesselsExport,
} from "../../cargo";
import { routesExport } from "../../company";
import { customersExport } from "../../customers";
import { apiKeysExport, colleaguesExport, usersExport } from "../../identity";
import { auditExport, moneyEntriesExport } from "../../insights";
import { messagesExport, optOutsExport } from "../../messaging";
import { ticketsExport } from "../../portal";
import { webhookDeliveriesExport } from "../webhooks/exports";
import { exportCompany } from "./company-export";

export const SHEETS: Record<ExportedList, Sheet> = {
  containers: containersExport,
  bookings: bookingsExport,
  quotes: quotesExport,
  pickups: pickupsExport,
  parcels: parcelsExport,
  deliveryReceipts: deliveryReceiptsExport,
  floor: floorExport,
  unclaimedCargo: unclaimedCargoExport,
  missingPieces: missingPiecesExport,
  routes: routesExport,
  vessels: vesselsExport,
  shipments: shipmentsExport,
  payments: paymentsExport,
  moneyEntries: moneyEntriesExport,
  tariffs: tariffsExport,
  exchangeRates: exchangeRatesExport,
  invoices: invoicesExport,
  creditNotes: creditNotesExport,
  tickets: ticketsExport,
  users: usersExport,
  colleagues: colleaguesExport,
  messages: messagesExport,
  optOuts: optOutsExport,
  customers: customersExport,
  apiKeys: apiKeysExport,
  webhookDeliveries: webhookDeliveriesExport,
  audit: auditExport,
};

const lists = Object.fromEntries(
  Object.entries(SHEETS).map(([list, sheet]) => [list, listExport(list as ExportedList, sheet)]),
) as Record<ExportedList, ReturnType<typeof listExport>>;

export const exportsRouter = router({
  ...lists,

  company: exportProcedure("company:manage")
    .meta(streamed("/admin/exports/company", "Export all of the company's records and files", ["zip"]))
    .output(streamedOut)
    .mutation(({ ctx }) => exportCompany(ctx)),
});
