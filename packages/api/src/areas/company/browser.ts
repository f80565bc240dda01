// The part of index.ts that is safe in a browser.

export { attachmentFileInput, attachmentOut } from "./attachments/schemas";
export { COMPANY_ERRORS } from "./errors";
export { originWarehouseOut, type SupplierLanguage } from "./origin-warehouses/schemas";
export { latitude, longitude } from "./ports/coordinates.rules";
export { journeyOut, type LocatedPort, locatedPortOut, type Port, portCode, portOut } from "./ports/schemas";
export { partyDetail, type Seller, sellerOut } from "./profile/company.schemas";
export { type CreateTenantInput, createTenantInput, SAMPLE_SLUG } from "./profile/schemas";
