import { m } from "@tallyship/i18n/messages";

export const REPACKING_ERRORS = {
  repacking_not_found: [404, m.error_repacking_not_found],
  piece_repacked: [409, m.error_piece_repacked],
  cars_not_repacked: [409, m.error_cars_not_repacked],
  billed_apart: [409, m.error_billed_apart],
  scan_unsettled: [409, m.error_scan_unsettled],
  repacking_undone: [409, m.error_repacking_undone],
  repacking_changed: [409, m.error_repacking_changed],
  fee_needs_manager: [403, m.error_fee_needs_manager],
} as const;
