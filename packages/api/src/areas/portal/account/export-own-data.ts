import { only, reads, rowsOf, type Table, type Tables } from "@tallyship/db/reads";
import type { Locale } from "@tallyship/i18n/locales";
import { type SelectQueryBuilder, sql } from "kysely";
import type { z } from "zod";
import type { UserContext } from "../../../platform/context";
import type { Session } from "../../../platform/sessions/sessions";
import { seeingWholeCompany } from "../../../platform/tenancy/whole-company";
import {
  creditNoteView,
  currencySettings,
  invoiceView,
  paymentView,
  readCreditNoteViews,
  readInvoiceViews,
  readPaymentViews,
} from "../../billing";
import {
  parcelView,
  pickupView,
  presentPickups,
  presentReceipt,
  quotePresenter,
  quoteView,
  readShipmentViews,
  receiptView,
  shipmentView,
} from "../../cargo";
import { linkView, markOf, presentLink } from "../../customers";
import { generalSettings, listDevices, ownUser, privacySettings, securitySettings } from "../../identity";
import { allNotifications, getPreferences } from "../../messaging";
import { presentTicket, ticketView } from "../support/view";
import type { customerRecordsOut, ownDataOut } from "./schemas";

export async function exportOwnData(
  ctx: UserContext & { session: Session; locale: Locale },
): Promise<z.input<typeof ownDataOut>> {
  const { id, role, customer_id } = ctx.user;
  const actions = reads.selectFrom("audit_entries").select(["action", "record_id", "created_at"]);
  return {
    exported_at: ctx.now,
    company: ctx.tenant.name,
    user: { ...(await ownUser(ctx)), customer_id },
    settings: {
      general: await generalSettings(ctx),
      privacy: await privacySettings(ctx),
      security: await securitySettings(ctx),
      currency: await currencySettings(ctx),
      notifications: (await getPreferences(ctx)).preferences,
    },
    devices: await listDevices(ctx),
    recent_items: await ctx.read(rowsOf("recent_items").where("user_id", "=", id).orderBy("seen_at", "desc")),
    notifications: await allNotifications(ctx),
    actions: await seeingWholeCompany(ctx, () => ctx.read(actions.where("user_id", "=", id).orderBy("created_at"))),
    customer: role === "customer" && customer_id ? await customerRecords(ctx, customer_id) : null,
  };
}

/** As the portal shows them: row-level security and the presenters keep drafts and internal notes out. */
async function customerRecords(ctx: UserContext, id: string): Promise<z.input<typeof customerRecordsOut>> {
  const own = <Name extends Table, Row>(view: SelectQueryBuilder<Tables, Name, Row>): typeof view =>
    view.where(sql<boolean>`customer_id = ${id}`).orderBy(sql`created_at, id`);
  const [customers, quotes] = await Promise.all([
    ctx.read(rowsOf("customers").where("id", "=", id)),
    ctx.read(own(quoteView(ctx))),
  ]);
  const customer = only(customers);
  return {
    ...customer,
    shipping_mark: markOf(customer),
    quotes: quotes.map(await quotePresenter(ctx, quotes)),
    shipments: await readShipmentViews(ctx, own(shipmentView)),
    invoices: await readInvoiceViews(ctx, own(invoiceView)),
    credit_notes: await readCreditNoteViews(ctx, own(creditNoteView)),
    payments: await readPaymentViews(ctx, own(paymentView)),
    delivery_receipts: (await ctx.read(own(receiptView))).map((receipt) => presentReceipt(ctx, receipt)),
    pickup_requests: await presentPickups(ctx, await ctx.read(own(pickupView))),
    parcels: await ctx.read(own(parcelView)),
    tickets: (await ctx.read(own(ticketView))).map((ticket) => presentTicket(ctx, ticket)),
    access_links: (await ctx.read(own(linkView))).map((link) => presentLink(ctx, link)),
    messages: await ctx.read(own(rowsOf("messages"))),
  };
}
