// The part of index.ts that is safe in a browser.

export { ADDRESS_FIELDS, type AddressField, fieldOf, hintOf } from "./addresses/rules";
export { CUSTOMERS_ERRORS } from "./errors";
export { accessLinkListOut, accessLinkOut, listLinksInput } from "./links/schemas";
export {
  ACCESS_MODES,
  type AccessMode,
  endOf,
  hasAccount,
  INVITATION_DAYS,
  isShutOut,
  LIVE_STATES,
  linkState,
} from "./links/state.rules";
export { markOf } from "./marks/rules";
export { codeKey } from "./records/rules";
export {
  type Buyer,
  buyerOut,
  type CreateCustomerInput,
  CUSTOMER_TYPES,
  type CustomerStats,
  createCustomerInput,
  customerStatsOut,
  customerSummaryOut,
} from "./records/schemas";
