import { firstLogin } from "./records";

/** Tables that a branch reads whole: settings, prices, and rows reached only through another or by their own user. */
export const COMPANY_WIDE = [
  ...["tenants", "company_profiles", "messaging_providers", "faqs", "container_limits", "counters"],
  ...["ports", "routes", "tariffs", "tariff_rates", "tariff_surcharges", "cargo_categories", "exchange_rates"],
  ...["port_positions", "origin_warehouses", "vessels", "vessel_positions"],
  ...["users", "sessions", "password_resets", "notification_preferences", "recent_items"],
  ...["files", "document_jobs", "idempotency_keys", "audit_entries"],
];

let serial = 0;

export const DOUALA = { name: "Douala", ports: ["CMDLA"], timezone: "Africa/Douala", cash_currency: "XAF" };

export const newBranch = ({ admin }, fields) => admin.post("/admin/branches", { ...DOUALA, ...fields });

/** A signed-in user who is limited to `branch`. */
export async function branchUser({ admin, visitor }, branch, role = "staff") {
  const username = `agent-${++serial}`;
  const user = { username, name: `${branch.name} agent`, role, branch_id: branch.id };
  const { temp_password } = await admin.post("/admin/users/create-direct", user);
  return Object.assign(await firstLogin(visitor, username, temp_password), { branch });
}
