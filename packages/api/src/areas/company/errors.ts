import { refusalsOf } from "../../lib/refusals";
import { PLATFORM_ERRORS } from "../../platform/errors/errors";
import { ATTACHMENTS_ERRORS } from "./attachments/errors";
import { BRANCHES_ERRORS } from "./branches/errors";
import { ORIGIN_WAREHOUSES_ERRORS } from "./origin-warehouses/errors";
import { PORTS_ERRORS } from "./ports/errors";
import { PROFILE_ERRORS } from "./profile/errors";
import { ROUTES_ERRORS } from "./routes/errors";

export const COMPANY_ERRORS = {
  ...ATTACHMENTS_ERRORS,
  ...BRANCHES_ERRORS,
  ...ORIGIN_WAREHOUSES_ERRORS,
  ...PORTS_ERRORS,
  ...PROFILE_ERRORS,
  ...ROUTES_ERRORS,
};

export const refusal = refusalsOf({ ...PLATFORM_ERRORS, ...COMPANY_ERRORS });
