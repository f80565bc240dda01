import type { Area } from "../../platform/areas";
import { attachmentsRouter } from "./attachments/router";
import { branchesRouter } from "./branches/router";
import { refusal } from "./errors";
import { installationRouter } from "./installation/router";
import { originWarehousesRouter } from "./origin-warehouses/router";
import { portsRouter } from "./ports/router";
import { tenantRouter } from "./profile/router";
import { routesRouter } from "./routes/router";
import { rulesRouter } from "./rules/router";
import "./hooks";

export const companyRouters = {
  tenant: tenantRouter,
  ports: portsRouter,
  routes: routesRouter,
  originWarehouses: originWarehousesRouter,
  attachments: attachmentsRouter,
  branches: branchesRouter,
  rules: rulesRouter,
  installation: installationRouter,
};

export const company: Area = {
  duplicates: {
    tenants_slug_key: () => refusal("slug_taken").on("slug"),
    attachments_pkey: () => refusal("id_reused").on("photo_id"),
    branches_name_key: () => refusal("branch_name_taken").on("name"),
  },
};
