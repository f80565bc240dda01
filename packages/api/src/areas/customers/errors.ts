import { refusalsOf } from "../../lib/refusals";
import { PLATFORM_ERRORS } from "../../platform/errors/errors";
import { COMPANY_ERRORS } from "../company/browser";
import { IDENTITY_ERRORS } from "../identity/browser";
import { ACCOUNTS_ERRORS } from "./accounts/errors";
import { LINKS_ERRORS } from "./links/errors";
import { MERGING_ERRORS } from "./merging/errors";
import { CUSTOMER_RECORDS_ERRORS } from "./records/errors";

export const CUSTOMERS_ERRORS = { ...ACCOUNTS_ERRORS, ...LINKS_ERRORS, ...MERGING_ERRORS, ...CUSTOMER_RECORDS_ERRORS };

export const refusal = refusalsOf({ ...PLATFORM_ERRORS, ...COMPANY_ERRORS, ...IDENTITY_ERRORS, ...CUSTOMERS_ERRORS });
