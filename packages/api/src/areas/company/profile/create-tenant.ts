import { randomUUID } from "node:crypto";
import type { Services, TenantContext } from "../../../platform/context";
import { tenantOut } from "../../../platform/tenancy/schemas";
import { withContext } from "../../../platform/transactions/transaction";
import type { CreateTenantInput } from "./schemas";

export interface NewTenant extends CreateTenantInput {
  is_demo?: boolean;
}

/** Creates a tenant and lets `populate` fill it in the same transaction, so that none exists without its admin. */
export function createTenant<T>(
  services: Services,
  { name, slug, currency, timezone, country, is_demo }: NewTenant,
  populate: (ctx: TenantContext) => Promise<T>,
): Promise<T> {
  const id = randomUUID();
  return services.database.withTenant({ tenantId: id }, async (transaction) => {
    const tenant = await transaction.db.tenant.create({
      data: { id, name, slug, currency, timezone, country, is_demo },
    });
    await transaction.db.companyProfile.createMany({ data: {} });
    return withContext(services, tenantOut.parse(tenant), transaction, populate);
  });
}
