import { m } from "@tallyship/i18n/messages";

export const PARCELS_ERRORS = {
  parcel_not_found: [404, m.error_parcel_not_found],
  parcel_exists: [409, m.error_parcel_exists],
  parcel_arrived: [409, m.error_parcel_arrived],
  too_many_parcels: [409, m.error_too_many_parcels],
} as const;
