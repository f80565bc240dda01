import { m } from "@tallyship/i18n/messages";

export const CATEGORIES_ERRORS = {
  category_not_found: [404, m.error_category_not_found],
  category_name_taken: [409, m.error_category_name_taken],
  category_in_use: [409, m.error_category_in_use],
} as const;
