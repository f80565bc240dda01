import { createCategory } from "@tallyship/api/areas/billing/categories/write-category";
import { createCustomerRate } from "@tallyship/api/areas/billing/customer-rates/write-rate";
import { setRate } from "@tallyship/api/areas/billing/exchange-rates/exchange-rates";
import { createTariffInput } from "@tallyship/api/areas/billing/tariffs/schemas";
import { createTariff } from "@tallyship/api/areas/billing/tariffs/tariffs";
import type { ShipmentType } from "@tallyship/api/lib/freight/shipment-types";
import type { UserContext } from "@tallyship/api/platform/context";
import { nth } from "./people";
import type { Sailings } from "./sailings";
import { daysAgo } from "./timeline";

export const APPLIANCES = "Appliances";
export const SUVS = "SUVs and pick-ups";

/** Sample figures, not market ones: how many days ago, and units for one dollar. */
const RATES: [number, Record<string, string>][] = [
  [90, { XAF: "612", XOF: "612", EUR: "0.933", AED: "3.6725", MAD: "10.05" }],
  [12, { XAF: "605", XOF: "605", EUR: "0.9223" }],
];

export async function createPrices(
  manager: UserContext,
  { douala, dakar, casablanca }: Sailings["routes"],
  customerIds: string[],
): Promise<void> {
  const category = (name: string, shipment_type: ShipmentType): Promise<string> =>
    createCategory(daysAgo(manager, 90), { name, shipment_type });
  const appliances = await category(APPLIANCES, "goods");
  const batteries = await category("Batteries", "goods");
  const suv = await category(SUVS, "cars");
  const toDouala = [
    { from_units: 10, rate: 300 },
    { category_id: appliances, rate: 360 },
    { category_id: batteries, rate: 420 },
    { category_id: batteries, from_units: 10, rate: 395 },
  ];
  const surcharges = [
    { name: "Bunker adjustment (BAF)", basis: "percent", amount: 5 },
    { name: "Cargo tracking note (BESC)", basis: "lot", amount: 20 },
  ];
  const goods = { shipment_type: "goods", basis: "wm", currency: "USD", minimum_units: 0.25, insurance_percent: 1.5 };
  const cars = { shipment_type: "cars", basis: "piece", currency: "USD", documentation_fee: 60, insurance_percent: 2 };
  const tariffs = [
    { ...goods, route_id: douala.id, rate: 320, rates: toDouala, documentation_fee: 25 },
    { ...cars, route_id: douala.id, rate: 1450, rates: [{ category_id: suv, rate: 1850 }] },
    { ...goods, route_id: dakar.id, rate: 285, surcharges, documentation_fee: 25, handling_fee: 15 },
    { ...cars, route_id: dakar.id, rate: 1650, rates: [{ category_id: suv, rate: 2050 }] },
    { ...goods, route_id: casablanca.id, currency: "EUR", rate: 210, documentation_fee: 20 },
  ];
  for (const tariff of tariffs) await createTariff(daysAgo(manager, 90), createTariffInput.parse(tariff));
  await createCustomerRate(daysAgo(manager, 80), { id: nth(customerIds, 0), route_id: douala.id, rate: "305" });
  for (const [ago, rates] of RATES) {
    for (const [currency, rate] of Object.entries(rates)) await setRate(daysAgo(manager, ago), { currency, rate });
  }
}
