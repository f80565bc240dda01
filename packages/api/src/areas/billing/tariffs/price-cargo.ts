import type { Customer } from "@tallyship/db/client";
import { anyOf, reads } from "@tallyship/db/reads";
import { dayIn } from "../../../lib/calendar";
import { groupBy, unique } from "../../../lib/collections";
import { big } from "../../../lib/money";
import { AppError } from "../../../lib/refusals";
import { can } from "../../../platform/access/role.rules";
import type { UserContext } from "../../../platform/context";
import { portNamer } from "../../company";
import { refusal } from "../errors";
import { loadRates } from "../exchange-rates/exchange-rates";
import { chargesOn, nextTurn, rated } from "../invoices/billing-order";
import { applyTerms } from "./apply-terms";
import type { BilledLots } from "./billed-lots";
import type { BilledPart, CargoPart } from "./cargo-parts";
import { ratesOfCustomers, tariffFor, tariffsTo, termsOf } from "./find-tariff";
import { lacksDimensions } from "./freight";
import { type Charge, priceCargo } from "./pricing";
import { type AppliedTerms, type TariffTerms, tariffTerms } from "./terms.schemas";

/** The cargo that a new invoice covers, and what the tariff asks for it. */
export interface Cover {
  currency: string;
  /** The parts as they will be billed. A part without a tariff has no terms, and is left out of the charges. */
  parts: BilledPart[];
  charges: Charge[];
  /** The charges that this cargo would have outside its lot. */
  standalone: Charge[];
  /** Why the charges are incomplete, or why the caller may not bill them. The most serious is first. */
  problems: AppError[];
}

export type Pricer = (customer: Customer, parts: CargoPart[], currency?: string | null) => Cover;

/** Stands for the id of an invoice that is not stored yet. */
const NEW_INVOICE = "new";

/** Billing by weight alone undercharges bulky cargo, so it is a manager's decision. */
export function dimensionsProblem(ctx: UserContext, parts: BilledPart[]): AppError | undefined {
  if (can(ctx.user.role, "prices:override")) return undefined;
  const unmeasured = rated(parts).find((part) => lacksDimensions([part], part.terms));
  return unmeasured && refusal("dimensions_required", unmeasured);
}

/** Cargo from a quote may have no weight yet, and its weight may decide its price. */
function weightProblem(parts: BilledPart[]): AppError | undefined {
  const unweighed = rated(parts).find(({ weight_kg }) => big(weight_kg).eq(0));
  return unweighed && refusal("weight_required", unweighed);
}

/** Loads everything needed to price this cargo, in a number of SQL statements that does not grow with the customers. */
export async function loadPricer(ctx: UserContext, unbilled: CargoPart[], lots: BilledLots): Promise<Pricer> {
  const base = ctx.tenant.currency;
  if (unbilled.length === 0)
    return (_, __, currency) => ({ currency: currency ?? base, parts: [], charges: [], standalone: [], problems: [] });

  const shipmentIds = anyOf(unique(unbilled.map((part) => part.shipment_id)));
  const [tariffs, bookings, rateOf, named, ownRates] = await Promise.all([
    tariffsTo(
      ctx,
      unbilled.map((part) => part.destination_port),
    ),
    ctx.read(reads.selectFrom("booked_rates").select(["shipment_id", "terms"]).where("shipment_id", "=", shipmentIds)),
    loadRates(ctx),
    portNamer(ctx, unbilled),
    ratesOfCustomers(
      ctx,
      unbilled.map((part) => part.customer_id),
    ),
  ]);
  const booked = new Map(bookings.map(({ shipment_id, terms }) => [shipment_id, tariffTerms.parse(terms)]));
  const ratesOf = groupBy(ownRates, (rate) => rate.customer_id);
  const billedIn = groupBy(lots.parts, (part) => part.lot);

  const termsFor = (customer: Customer, part: CargoPart): TariffTerms | undefined => {
    const tariff =
      tariffFor(tariffs, part, ctx.companyToday) ??
      tariffFor(tariffs, part, dayIn(ctx.tenant.timezone, part.received_at));
    return booked.get(part.shipment_id) ?? (tariff && termsOf(tariff, customer, ratesOf.get(customer.id)));
  };

  return (customer, parts, wanted) => {
    const shipments = [...groupBy(parts, (part) => part.shipment_id).values()].map(([part]) => ({
      part,
      terms: termsFor(customer, part),
    }));
    const currency = wanted ?? shipments.find(({ terms }) => terms)?.terms?.currency ?? base;
    const asBilled = (terms = new Map<string, AppliedTerms>()): BilledPart[] =>
      parts.map((part) => {
        const lot = lots.lotOf(part.shipment_id);
        const invoice = { invoice_id: NEW_INVOICE, priced: true, invoiced_at: ctx.now };
        return {
          ...part,
          ...invoice,
          lot,
          turn: nextTurn(billedIn.get(lot) ?? []),
          terms: terms.get(part.shipment_id),
        };
      });

    const problems: AppError[] = [];
    try {
      const applied = new Map<string, AppliedTerms>();
      for (const { part, terms } of shipments) {
        const { origin, destination } = named(part);
        if (terms) applied.set(part.shipment_id, applyTerms(terms, currency, base, rateOf));
        else problems.push(refusal("no_tariff", { origin: origin.name, destination: destination.name }));
      }
      const own = asBilled(applied);
      const others = unique(own.map(({ lot }) => lot)).flatMap((lot) => billedIn.get(lot) ?? []);
      return {
        currency,
        parts: own,
        charges: chargesOn(NEW_INVOICE, [...own, ...others], base),
        standalone: priceCargo(rated(own), base),
        problems: [problems, weightProblem(own) ?? [], dimensionsProblem(ctx, own) ?? []].flat(),
      };
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { currency, parts: asBilled(), charges: [], standalone: [], problems: [error, ...problems] };
    }
  };
}
