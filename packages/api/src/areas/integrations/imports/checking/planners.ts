import { hash } from "node:crypto";
import { formatNumber } from "@tallyship/i18n/format";
import { m } from "@tallyship/i18n/messages";
import { getLocale } from "@tallyship/i18n/runtime";
import { invalidFields } from "../../../../lib/refusals";
import { phoneCountries, WORLD_PORTS } from "../../../company";
import { refusal } from "../../errors";
import type { CompanySnapshot, JsonPages } from "../import-checker";
import { rowsIn } from "../json-pages";
import { categoryFinder } from "../reading/category-finder";
import { PORT_FIELDS } from "../reading/columns.rules";
import { currenciesMarked } from "../reading/currency-marks.rules";
import { customerFinder, type KnownCustomer } from "../reading/customer-finder";
import type { Table } from "../reading/layout/table";
import type { EarlierRecord, Fingerprinted, Line, Planner, Surroundings } from "../reading/line";
import { askIfNotCustomers } from "../reading/other-kind";
import { phoneReader } from "../reading/phone-cells";
import { placesAmong } from "../reading/places";
import { planBalances } from "../reading/plan-balances";
import { planCustomers } from "../reading/plan-customers";
import { type NewShipment, planShipments } from "../reading/plan-shipments";
import { portFinder } from "../reading/port-finder";
import type { Preparation } from "../reading/prepare-lines";
import { remarkAsker } from "../reading/remarks";
import { type ImportKind, type ImportSettings, MAX_IMPORT_PIECES } from "../schemas";

export const fingerprint = (...values: unknown[]): string =>
  hash("sha256", JSON.stringify(values), "base64url").slice(0, 22);

function surroundingsOf({ today, currency, country, routePorts }: CompanySnapshot): Surroundings {
  return {
    today,
    currency,
    readPhone: phoneReader(phoneCountries(country, routePorts), placesAmong(WORLD_PORTS.values())),
    fingerprint,
  };
}

const allRows = <Row>(pages: JsonPages): Row[] => pages.flatMap((page) => rowsIn<Row>(page));

/**
 * Joined in JavaScript, since PostgreSQL has no statistics for rows just inserted and may choose a nested-loop join.
 */
function earlierRecords<Earlier extends EarlierRecord>({ pages }: CompanySnapshot): Earlier[] {
  const records = new Map(allRows<Earlier>(pages.labels).map((record) => [record.id, record]));
  // A corrected record is matched by the fingerprints of its latest import.
  const traces = new Map(
    allRows<EarlierRecord>(pages.importedRecords).map(({ id, fingerprints }) => [id, fingerprints]),
  );
  return [...traces].flatMap(([id, fingerprints]) => {
    const record = records.get(id);
    return record ? { ...record, fingerprints } : [];
  });
}

function portFinderOf(
  { addedPorts, routePorts }: CompanySnapshot,
  defaults: ImportSettings,
): (typed: string) => string[] {
  const served = new Set([...addedPorts.map(({ code }) => code), ...routePorts]);
  const findPort = portFinder([...WORLD_PORTS.values(), ...addedPorts], served);
  for (const end of PORT_FIELDS) {
    const code = defaults[end];
    if (code && findPort(code)[0] !== code) throw invalidFields({ [end]: m.invalid_port_unknown({ code }) });
  }
  return findPort;
}

interface Knowledge extends Pick<Preparation, "isCustomer" | "isPort" | "isDefault"> {
  plannerFor(lines: Line[], table: Table): Planner<Fingerprinted>;
}

/** Builds the look-ups of the company's existing data that a file is checked against. */
export function knowledgeOf(kind: ImportKind, company: CompanySnapshot, defaults: ImportSettings): Knowledge {
  const surroundings = surroundingsOf(company);
  const known = allRows<KnownCustomer>(company.pages.customers);
  const { find: findCustomer, knows } = customerFinder(kind === "customers" ? [] : known, surroundings);
  const findPort = kind === "shipments" ? portFinderOf(company, defaults) : () => [];
  const planners: Record<ImportKind, Knowledge["plannerFor"]> = {
    customers(lines, table) {
      const codes = new Set(known.flatMap(({ code, name }) => (code === name ? [] : code.toUpperCase())));
      askIfNotCustomers(lines, table, (typed) => codes.has(typed.toUpperCase()));
      return planCustomers(surroundings, known, earlierRecords(company), lines);
    },
    opening_balances: (lines, table) =>
      planBalances(surroundings, findCustomer, earlierRecords(company), lines, remarkAsker("opening_balances", table)),
    shipments(_, table) {
      const keys = allRows<{ tracking_key: string; customer_id: string }>(company.pages.trackingKeys);
      const tracked = new Map(keys.map(({ tracking_key, customer_id }) => [tracking_key, customer_id]));
      return planShipments(
        surroundings,
        {
          findCustomer,
          findPort,
          findCategory: categoryFinder(company.categories),
          tracked,
          earlier: earlierRecords(company),
          defaults,
        },
        remarkAsker("shipments", table),
      );
    },
  };
  return {
    plannerFor: planners[kind],
    isCustomer: knows,
    isPort: (typed) => typed.length < 60 && findPort(typed).length > 0,
    isDefault: (field, text) =>
      field === "currency"
        ? currenciesMarked(text).includes(company.currency)
        : PORT_FIELDS.some((end) => end === field && findPort(text).join() === defaults[end]),
  };
}

export function assertPieceCount(shipments: NewShipment[]): void {
  const pieces = shipments.flatMap(({ items }) => items).reduce((count, { quantity }) => count + quantity, 0);
  if (pieces > MAX_IMPORT_PIECES)
    throw refusal("import_too_many_pieces", { max: formatNumber(getLocale(), MAX_IMPORT_PIECES) });
}
