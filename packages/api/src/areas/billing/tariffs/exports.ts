import { m } from "@tallyship/i18n/messages";
import { getLocale } from "@tallyship/i18n/runtime";
import { SHIPMENT_TYPE_LABELS } from "../../../lib/freight/shipment-types";
import { CURRENCY, day, exact, PORTS, yesNo } from "../../../platform/exports/cells";
import { listOf } from "../../../platform/exports/list-export";
import { percentage } from "../../company";
import { listTariffsInput, type Tariff, tariffListOut } from "./schemas";
import { listTariffs } from "./tariffs";
import { TARIFF_BASIS_LABELS } from "./terms.schemas";
import { spellExtras } from "./wording.rules";

function listed(tariff: Tariff, extras: "rates" | "surcharges"): string {
  return spellExtras(tariff, getLocale())
    [extras].map((pair) => pair.join(": "))
    .join("; ");
}

export const tariffsExport = listOf({
  permission: "records:read",
  input: listTariffsInput,
  query: listTariffs,
  output: tariffListOut,
  rows: (page) => page.tariffs,
}).columns([
  ...PORTS,
  [m.label_type, (row) => SHIPMENT_TYPE_LABELS[row.shipment_type]()],
  [m.tariff_basis, (row) => TARIFF_BASIS_LABELS[row.basis]()],
  CURRENCY,
  [m.tariff_rate, (row) => exact(row.rate)],
  [m.tariff_minimum, (row) => exact(String(row.minimum_units))],
  [m.charge_documentation, (row) => exact(row.documentation_fee)],
  [m.charge_handling, (row) => exact(row.handling_fee)],
  [m.charge_insurance, (row) => percentage(row.insurance_percent)],
  [m.tariff_valid_from, (row) => day(row.valid_from)],
  [m.tariff_valid_until, (row) => day(row.valid_until)],
  [m.validity_in_force, (row) => yesNo(row.in_force)],
  [m.rates_title, (row) => listed(row, "rates")],
  [m.surcharges_title, (row) => listed(row, "surcharges")],
]);
