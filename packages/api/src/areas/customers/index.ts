// All that other areas may use.

export { type Addresses, addressesOf, type Person } from "./addresses/change-address";
export * from "./browser";
export {
  findGrant,
  getLink,
  listLinks,
  openLink,
  revokeFormerGuests,
  revokeLink,
  saveGuestChoices,
  spendLink,
} from "./links/links";
export { createLink, guestLinkFor, renew } from "./links/new-links";
export { type Link, linkView, presentLink, renewalView } from "./links/view";
export { holderOf, SHIPPING_MARK } from "./marks/marks";
export { moving, type RecordMove } from "./merging/merge-records";
export { mergedInto } from "./merging/merged-customers";
export { requireActiveCustomer } from "./records/active-customer";
export { buyerParty } from "./records/buyer-party";
export { confirmIfUnmistakable } from "./records/contacts";
export { eraseCustomer } from "./records/erase-customer";
export { customersExport } from "./records/exports";
export { linkUser } from "./records/link-user";
export { customerSaver, type ImportedCustomer, removeImportedCustomers } from "./records/save-imported";
export { customerSummary } from "./records/summary";
export { convertBasePrices, createContact } from "./records/write-customer";
