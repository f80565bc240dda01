import { SAMPLE_SLUG } from "@tallyship/api/areas/company/profile/schemas";
import { linkUser } from "@tallyship/api/areas/customers/records/link-user";
import { createCustomerInput } from "@tallyship/api/areas/customers/records/schemas";
import { createCustomer } from "@tallyship/api/areas/customers/records/write-customer";
import type { SampleAccount } from "@tallyship/api/areas/identity/setup/schemas";
import { createUser } from "@tallyship/api/areas/identity/users/create-user";
import { ROLES, type Role } from "@tallyship/api/platform/access/role.rules";
import type { Actor, Services, TenantContext } from "@tallyship/api/platform/context";
import { randomPassword } from "@tallyship/api/platform/sessions/passwords";
import { createAccessLinks } from "./access-links";
import { createApiKeys } from "./api-keys";
import { createAttachments } from "./attachments";
import { createAuditEntries } from "./audit";
import { createBookings } from "./bookings";
import { createBooks } from "./books";
import { createBranches } from "./branches";
import { createBrandedTenant } from "./branding";
import { createCorrections } from "./corrections";
import { createHandOvers } from "./hand-overs";
import { createImports } from "./imports";
import { createLoadPlan } from "./load-plan";
import { createNotifications } from "./notifications";
import { createOutbox } from "./outbox";
import { createParcels } from "./parcels";
import { nth, sampleCustomer } from "./people";
import { createPickups } from "./pickups";
import { createPrices } from "./prices";
import { createQuotes } from "./quotes";
import { createSailings } from "./sailings";
import { createTeam } from "./team";
import { createTickets } from "./tickets";
import { daysAgo } from "./timeline";
import { createVessels } from "./vessels";
import { createWarehouseWork } from "./warehouse";
import { createWebhooks } from "./webhooks";

const CUSTOMER_COUNT = 60;

const COMPANY = {
  slug: SAMPLE_SLUG,
  name: "Sample Freight",
  currency: "USD",
  timezone: "Asia/Dubai",
  country: "AE",
  is_demo: true,
};

/** A company with some weeks of work behind it, made by the same functions as real work, in one transaction. */
export function createSampleCompany(services: Services): Promise<{ slug: string; accounts: SampleAccount[] }> {
  return createBrandedTenant(services, COMPANY, async (company) => {
    const { accounts, users } = await createUsers(company);
    // A history that never happened must not notify anyone.
    const as = (role: Role) => ({ ...company, user: users[role], publish: async (): Promise<void> => {} });

    const customerIds: string[] = [];
    for (let index = 0; index < CUSTOMER_COUNT; index++) {
      const customer = sampleCustomer(index);
      const input = createCustomerInput.parse({
        ...customer,
        location: nth(["Douala", "Dakar", "Casablanca", "Douala"], Math.floor(index / 15)),
        credit_terms_days: customer.type === "enterprise" ? 30 : undefined,
        base_price: customer.type === "enterprise" ? 270 : undefined,
      });
      customerIds.push(await createCustomer(daysAgo(as("manager"), 88 - index * 1.2), input));
    }
    await linkUser(company, { id: nth(customerIds, 0), user_id: users.customer.id });

    const office = { manager: as("manager"), staff: as("staff") };
    const sailings = await createSailings(office.staff, customerIds);
    await createVessels(office.staff, sailings);
    await createPrices(office.manager, sailings.routes, customerIds);
    await createBooks(office, sailings);
    await createHandOvers(office, sailings.arrived);
    await createAttachments(services, office.staff, sailings);
    await createBookings(office.staff, sailings, customerIds);
    await createPickups(office.staff);
    await createTickets(services, { staff: office.staff, customer: as("customer") }, customerIds);
    await createAccessLinks(office.staff);
    await createOutbox(office.staff);
    await createNotifications(office.staff, nth(customerIds, 0));
    await createCorrections(office, sailings);
    await createWarehouseWork(office.staff, sailings, customerIds);
    await createQuotes(office.staff, sailings, customerIds);
    await createParcels(office.manager, customerIds);
    await createWebhooks(as("admin"));
    await createImports(services, office.manager);
    await createLoadPlan(office.staff, sailings.loading);
    await createTeam(office);
    await createApiKeys(as("admin"));
    await createAuditEntries(office, customerIds);
    return { slug: SAMPLE_SLUG, accounts: [...accounts, await createBranches(company)] };
  });
}

async function createUsers(ctx: TenantContext): Promise<{ accounts: SampleAccount[]; users: Record<Role, Actor> }> {
  const accounts = ROLES.map((role) => ({ role, username: role, password: randomPassword() }));
  const users = {} as Record<Role, Actor>;
  for (const { role, username, password } of accounts) {
    const name = role === "customer" ? sampleCustomer(0).name : `Sample ${role}`;
    users[role] = { ...(await createUser(ctx, { username, name, role }, password)), role };
  }
  return { accounts, users };
}
