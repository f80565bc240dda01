import { refusalsOf } from "../../lib/refusals";
import { PLATFORM_ERRORS } from "../../platform/errors/errors";
import { COMPANY_ERRORS } from "../company/browser";
import { CUSTOMERS_ERRORS } from "../customers/browser";
import { IDENTITY_ERRORS } from "../identity/browser";
import { CATEGORIES_ERRORS } from "./categories/errors";
import { COSTS_ERRORS } from "./costs/errors";
import { CUSTOMER_RATES_ERRORS } from "./customer-rates/errors";
import { EXCHANGE_RATES_ERRORS } from "./exchange-rates/errors";
import { INVOICES_ERRORS } from "./invoices/errors";
import { LEDGER_ERRORS } from "./ledger/errors";
import { PAYMENTS_ERRORS } from "./payments/errors";
import { REVERSALS_ERRORS } from "./reversals/errors";
import { TARIFFS_ERRORS } from "./tariffs/errors";

export const BILLING_ERRORS = {
  ...CATEGORIES_ERRORS,
  ...COSTS_ERRORS,
  ...CUSTOMER_RATES_ERRORS,
  ...EXCHANGE_RATES_ERRORS,
  ...INVOICES_ERRORS,
  ...LEDGER_ERRORS,
  ...PAYMENTS_ERRORS,
  ...REVERSALS_ERRORS,
  ...TARIFFS_ERRORS,
};

export const refusal = refusalsOf({
  ...PLATFORM_ERRORS,
  ...COMPANY_ERRORS,
  ...IDENTITY_ERRORS,
  ...CUSTOMERS_ERRORS,
  ...BILLING_ERRORS,
});
