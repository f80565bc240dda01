import type { Customer, Invoice } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { big } from "../../../lib/money";
import { type AppError, invalidFields } from "../../../lib/refusals";
import type { TenantContext, UserContext } from "../../../platform/context";
import { lockRows } from "../../../platform/transactions/locks";
import { requireActiveCustomer } from "../../customers";
import { type Reckoning, reckonLots, unsettled } from "../differences/plan";
import { settleDifferences } from "../differences/settle";
import { refusal } from "../errors";
import { containerExists, ownerOfShipment } from "../ledger/lock-account";
import { type BilledLots, billedLotsOf } from "../tariffs/billed-lots";
import { type CargoPart, shipmentIdsIn, unbilledInContainer, unbilledOfShipment } from "../tariffs/cargo-parts";
import { type Cover, loadPricer } from "../tariffs/price-cargo";
import {
  amountColumns,
  assertPriceable,
  assertWithinLimit,
  coverColumns,
  type Draft,
  dateColumns,
  insertDrafts,
  type Line,
  linesFor,
} from "./draft";
import type { CreateInvoiceInput, InvoiceFields } from "./input.schemas";
import { issueInvoices } from "./issue-invoices";
import { assertMayTax, typedIssueDate, usualTaxRate } from "./typed-terms";

/** Who and what an invoice bills. */
export type Subject = Pick<InvoiceFields, "customer_id" | "kind" | "container_id" | "shipment_id">;

/**
 * An invoice priced from the tariff also settles the differences on its lots' other invoices. If there is no new cargo,
 * the result is the further invoice for that difference.
 */
export async function createInvoice(
  ctx: UserContext,
  { issue, ...sent }: CreateInvoiceInput,
  origin?: Pick<Invoice, "repacking_id">,
): Promise<string> {
  const fields = { ...sent, issue_date: typedIssueDate(ctx, sent.issue_date) };
  await lockSubject(ctx, fields);
  const customer = await requireActiveCustomer(ctx, fields.customer_id);
  const typed = Boolean(fields.items);
  const { cover, lots, shipmentIds } = await coverFor(ctx, customer, fields, typed);
  const reckonings = typed ? [] : await reckonLots(ctx, lots, cover.parts);
  const settle = () => settleDifferences(ctx, reckonings, { shipmentIds, billed: [...lots.parts, ...cover.parts] });
  if (!typed && cover.parts.length === 0) {
    const [further] = big(fields.discount ?? 0).eq(0) ? await settle() : [];
    if (!further) throw nothingToBill(reckonings);
    return further.id;
  }

  const draft = draftOf(ctx, customer, fields, cover, fields.items);
  assertMayTax(ctx, customer, { ...draft.columns, lines: draft.lines });
  const invoices = await insertDrafts(ctx, [{ ...draft, columns: { ...draft.columns, ...origin } }]);
  if (issue) await issueInvoices(ctx, invoices);
  await settle();
  return invoices[0]?.id as string;
}

export function nothingToBill(reckonings: Reckoning[]): AppError {
  return unsettled(reckonings).length > 0
    ? refusal.saying("nothing_to_bill", m.error_only_difference_to_bill())
    : refusal("nothing_to_bill");
}

export async function lockSubject(
  ctx: TenantContext,
  { container_id, customer_id, shipment_id }: Subject,
): Promise<void> {
  await lockRows(ctx, "containers", container_id ? [container_id] : []);
  await lockRows(ctx, "customers", [customer_id]);
  await lockRows(ctx, "shipments", shipment_id ? [shipment_id] : []);
}

/** The unbilled cargo that an invoice would cover, with its price, and the lots of every shipment concerned. */
export async function coverFor(
  ctx: UserContext,
  customer: Customer,
  subject: Subject & Pick<InvoiceFields, "currency">,
  typed: boolean,
): Promise<{ cover: Cover; lots: BilledLots; shipmentIds: string[] }> {
  const [[parts, shipmentIds]] = await Promise.all([cargoOf(ctx, subject), assertSubject(ctx, subject)]);
  if (!typed && subject.kind === "service") throw invalidFields({ items: m.invalid_items_required() });
  const lots = await billedLotsOf(ctx, shipmentIds);
  const price = await loadPricer(ctx, parts, lots);
  const cover = price(customer, parts, subject.currency ?? (typed ? ctx.tenant.currency : undefined));
  assertPriceable(ctx, cover, typed);
  return { cover, lots, shipmentIds };
}

async function assertSubject(
  ctx: TenantContext,
  { kind, customer_id, container_id, shipment_id }: Subject,
): Promise<void> {
  const [hasContainer, owner] = await Promise.all([
    container_id && containerExists(ctx, container_id),
    shipment_id && ownerOfShipment(ctx, shipment_id),
  ]);
  if (container_id && !hasContainer) throw refusal("container_not_found").on("container_id");
  if (shipment_id && !owner) throw refusal("shipment_not_found").on("shipment_id");
  if (owner && owner !== customer_id) throw invalidFields({ shipment_id: m.invalid_shipment_other_customer() });
  if (kind === "shipment" && !shipment_id) throw invalidFields({ shipment_id: m.invalid_shipment_required() });
  if (kind === "container" && !container_id) throw invalidFields({ container_id: m.invalid_container_required() });
}

async function cargoOf(
  ctx: TenantContext,
  { kind, customer_id, container_id, shipment_id }: Subject,
): Promise<[unbilled: CargoPart[], shipmentIds: string[]]> {
  if (kind === "shipment" && shipment_id) return [await unbilledOfShipment(ctx, shipment_id), [shipment_id]];
  if (kind !== "container" || !container_id) return [[], []];
  return Promise.all([
    unbilledInContainer(ctx, container_id, [customer_id]),
    shipmentIdsIn(ctx, container_id, [customer_id]),
  ]);
}

/** Without `typed` lines, the draft gets the tariff's charges. */
export function draftOf(
  ctx: UserContext,
  customer: Customer,
  fields: InvoiceFields,
  cover: Cover,
  typed?: Line[] | null,
): Draft {
  const lines = typed ?? linesFor(cover.charges, customer.language);
  const { customer_id, kind, container_id = null, shipment_id = null, notes, payment_terms } = fields;
  const columns = {
    ...{ customer_id, kind, container_id, shipment_id, notes, payment_terms },
    ...amountColumns(ctx, cover.currency, lines, {
      ...fields,
      tax_rate: fields.tax_rate ?? usualTaxRate(ctx, customer),
    }),
    ...coverColumns(cover),
    ...dateColumns(ctx, customer, fields),
    priced: !typed,
  };
  assertWithinLimit(ctx, columns, cover.problems.length > 0);
  return { columns, lines, cover };
}
