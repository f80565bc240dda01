import { m } from "@tallyship/i18n/messages";

export const CUSTOMER_RECORDS_ERRORS = {
  branch_sign_in_address: [403, m.error_branch_sign_in_address],
  customer_not_found: [404, m.error_customer_not_found],
  customer_exists: [409, m.error_customer_exists],
  mark_taken: [409, m.error_mark_taken],
  customer_already_linked: [409, m.error_customer_already_linked],
  user_already_linked: [409, m.error_user_already_linked],
  user_not_customer: [409, m.error_user_not_customer],
  contact_email_taken: [409, m.error_contact_email_taken],
  contact_is_confirmed: [409, m.error_contact_is_confirmed],
  contact_has_history: [409, m.error_contact_has_history],
  customer_merged: [409, m.error_customer_merged],
} as const;
