import { m } from "@tallyship/i18n/messages";

export const TARIFFS_ERRORS = {
  tariff_not_found: [404, m.error_tariff_not_found],
  no_tariff: [409, m.error_no_tariff],
  weight_required: [409, m.error_weight_required],
  dimensions_required: [403, m.error_dimensions_required],
} as const;
