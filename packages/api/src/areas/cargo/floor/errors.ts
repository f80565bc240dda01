import { m } from "@tallyship/i18n/messages";

export const FLOOR_ERRORS = {
  piece_not_on_floor: [409, m.error_piece_not_on_floor],
  nothing_on_floor: [409, m.error_nothing_on_floor],
} as const;
