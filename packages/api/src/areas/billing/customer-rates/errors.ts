import { m } from "@tallyship/i18n/messages";

export const CUSTOMER_RATES_ERRORS = {
  customer_rate_not_found: [404, m.error_customer_rate_not_found],
  customer_rate_exists: [409, m.error_customer_rate_exists],
} as const;
