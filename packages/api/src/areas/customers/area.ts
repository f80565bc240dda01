import type { Area } from "../../platform/areas";
import { older } from "../../platform/as-owner/retention";
import { customerAuthRouter } from "./accounts/router";
import { profileAddressRouter, userAddressRouter } from "./addresses/router";
import { refusal } from "./errors";
import { moveGuestLinks } from "./links/links";
import { marksRouter } from "./marks/router";
import { withSurvivors } from "./merging/merged-customers";
import { followLanguage, leaveCustomer } from "./records/link-user";
import { customersRouter } from "./records/router";
import "./events";
import "./hooks";

export const customersRouters = {
  customers: customersRouter,
  marks: marksRouter,
  auth: customerAuthRouter,
  users: userAddressRouter,
  profile: profileAddressRouter,
};

export const customers: Area = {
  hooks: {
    resolveInput: withSurvivors,
    eraseUser: leaveCustomer,
    changeSide: leaveCustomer,
    chooseLanguage: followLanguage,
    moveCustomerRecords: moveGuestLinks,
  },
  duplicates: {
    customers_code_key: () => refusal("customer_exists").on("code"),
    customers_mark_key: () => refusal("mark_taken").on("shipping_mark"),
    customers_email_key: () => refusal("customer_exists").on("email"),
    customers_tenant_id_user_id_key: () => refusal("user_already_linked").on("user_id"),
  },
  expiredRows: {
    access_links: [
      // Only unused renewals expire this soon, since a customer can request a new link with a used one.
      `renews_id IS NOT NULL AND used_at IS NULL AND ${older("expires_at", "30 days")}`,
      older("least(expires_at, revoked_at)", "1 year"),
    ],
  },
};
