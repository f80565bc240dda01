import { refusalsOf } from "../../lib/refusals";
import { PLATFORM_ERRORS } from "../../platform/errors/errors";
import { BILLING_ERRORS } from "../billing/browser";
import { COMPANY_ERRORS } from "../company/browser";
import { CUSTOMERS_ERRORS } from "../customers/browser";
import { BOOKINGS_ERRORS } from "./bookings/errors";
import { CONTAINERS_ERRORS } from "./containers/errors";
import { FLOOR_ERRORS } from "./floor/errors";
import { LOAD_PLANS_ERRORS } from "./load-plans/errors";
import { PARCELS_ERRORS } from "./parcels/errors";
import { PICKUPS_ERRORS } from "./pickups/errors";
import { QUOTES_ERRORS } from "./quotes/errors";
import { RECEIPTS_ERRORS } from "./receipts/errors";
import { REPACKING_ERRORS } from "./repacking/errors";
import { SHIPMENTS_ERRORS } from "./shipments/errors";
import { VESSELS_ERRORS } from "./vessels/errors";
import { WAREHOUSE_ERRORS } from "./warehouse/errors";

export const CARGO_ERRORS = {
  ...BOOKINGS_ERRORS,
  ...CONTAINERS_ERRORS,
  ...FLOOR_ERRORS,
  ...LOAD_PLANS_ERRORS,
  ...PARCELS_ERRORS,
  ...PICKUPS_ERRORS,
  ...QUOTES_ERRORS,
  ...RECEIPTS_ERRORS,
  ...REPACKING_ERRORS,
  ...SHIPMENTS_ERRORS,
  ...VESSELS_ERRORS,
  ...WAREHOUSE_ERRORS,
};

export const refusal = refusalsOf({
  ...PLATFORM_ERRORS,
  ...COMPANY_ERRORS,
  ...CUSTOMERS_ERRORS,
  ...BILLING_ERRORS,
  ...CARGO_ERRORS,
});
