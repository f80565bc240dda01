import { m } from "@tallyship/i18n/messages";

export const ORIGIN_WAREHOUSES_ERRORS = {
  warehouse_not_found: [404, m.error_warehouse_not_found],
} as const;
