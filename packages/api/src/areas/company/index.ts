// All that other areas may use.

export { attachmentFile, getAttachment, type Owner } from "./attachments/queries";
export { attachFile, copyPhotos, movePhotos, sharePhotosOf } from "./attachments/write-attachment";
export { assertBranchServes, assertMayGiveLogins, todayAt } from "./branches/assert-branch";
export { callersCountries, phoneCountries, readOnePhone, readPhone } from "./branches/read-phone";
export * from "./browser";
export { sellerParty, spacedPhone } from "./documents/parties";
export { prepare } from "./documents/prepare";
export { amountIn, type Fact, figure, percentage, portName, textOf } from "./documents/printed-values";
export { allWarehouses, type WarehouseView } from "./origin-warehouses/queries";
export {
  findPorts,
  type Journey,
  journeySearchText,
  type NamedEnds,
  nameEnds,
  portNamer,
  requireJourney,
  toPort,
  WORLD_PORTS,
} from "./ports/port-directory";
export { portLocator } from "./ports/port-locator";
export { setBaseCurrency } from "./profile/company";
export { currentSeller, readCompanyProfile } from "./profile/company-profile";
export { createTenant } from "./profile/create-tenant";
export { routesExport } from "./routes/exports";
