import { m } from "@tallyship/i18n/messages";

export const QUOTES_ERRORS = {
  quote_not_found: [404, m.error_quote_not_found],
  quote_not_open: [409, m.error_quote_not_open],
  quote_changed: [409, m.error_quote_changed],
  quote_already_accepted: [409, m.error_quote_already_accepted],
  quote_booked: [409, m.error_quote_booked],
} as const;
