import { COST_CATEGORY_LABELS } from "@tallyship/api/areas/billing/costs/schemas";
import {
  CREDIT_NOTE_KIND_LABELS,
  INVOICE_STATUS_LABELS,
  STORED_INVOICE_KIND_LABELS,
} from "@tallyship/api/areas/billing/invoices/status.rules";
import {
  PAYMENT_STATUS_LABELS,
  STORED_PAYMENT_METHOD_LABELS,
} from "@tallyship/api/areas/billing/payments/status.rules";
import { SURCHARGE_BASIS_LABELS, TARIFF_BASIS_LABELS } from "@tallyship/api/areas/billing/tariffs/terms.schemas";
import { CONTAINER_TYPE_LABELS } from "@tallyship/api/areas/cargo/containers/labels";
import { CONTAINER_STATUS_LABELS } from "@tallyship/api/areas/cargo/containers/status.rules";
import {
  PICKUP_SIDE_LABELS,
  PICKUP_STATUS_LABELS,
  TIME_WINDOW_LABELS,
} from "@tallyship/api/areas/cargo/pickups/status.rules";
import {
  ID_TYPE_LABELS,
  ITEM_CONDITION_LABELS,
  RECEIPT_STATUS_LABELS,
} from "@tallyship/api/areas/cargo/receipts/status.rules";
import { SHIPMENT_STATUS_LABELS } from "@tallyship/api/areas/cargo/shipments/status.rules";
import { VESSEL_STATUS_LABELS } from "@tallyship/api/areas/cargo/vessels/status.rules";
import { ROLE_LABELS } from "@tallyship/api/areas/identity/users/labels";
import type { AuditValue, GivenValue } from "@tallyship/api/areas/insights/audit/schemas";
import { isNumberField } from "@tallyship/api/areas/insights/audit/values.rules";
import { CHANNEL_LABELS } from "@tallyship/api/areas/messaging/outbox/labels";
import {
  TICKET_CATEGORY_LABELS,
  TICKET_PRIORITY_LABELS,
  TICKET_STATUS_LABELS,
} from "@tallyship/api/areas/portal/support/status.rules";
import { SHIPMENT_TYPE_LABELS } from "@tallyship/api/lib/freight/shipment-types";
import { isLocale, LOCALE_NAMES, type Locale } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { EQUIPMENT_LABELS, SOURCE_LABELS } from "@/features/cargo/bookings/labels";
import { CUSTOMER_TYPE_LABELS } from "@/features/customers/records/labels";
import { TYPE_LOOKS } from "@/features/messaging/notifications/looks";
import { format } from "@/lib/format";
import { IMPORT_KIND_LOOKS } from "@/lib/import-kinds";

const CHOICES: Record<string, Record<string, () => string>> = {
  "users.role": ROLE_LABELS,
  "vessels.status": VESSEL_STATUS_LABELS,
  "users.status": {
    active: m.user_status_active,
    inactive: m.user_status_inactive,
    pending_activation: m.user_status_pending,
    pending_password_reset: m.user_status_reset_pending,
  },
  "customers.type": CUSTOMER_TYPE_LABELS,
  "access_links.mode": { guest: m.access_mode_guest, magic: m.access_mode_magic, full: m.access_mode_full },
  "tariffs.shipment_type": SHIPMENT_TYPE_LABELS,
  "tariffs.basis": TARIFF_BASIS_LABELS,
  "tariff_surcharges.basis": SURCHARGE_BASIS_LABELS,
  "cargo_categories.shipment_type": SHIPMENT_TYPE_LABELS,
  "customer_rates.shipment_type": SHIPMENT_TYPE_LABELS,
  "customer_rates.basis": TARIFF_BASIS_LABELS,
  "shipments.type": SHIPMENT_TYPE_LABELS,
  "shipments.status": SHIPMENT_STATUS_LABELS,
  "bookings.source": SOURCE_LABELS,
  "bookings.equipment": EQUIPMENT_LABELS,
  "containers.type": CONTAINER_TYPE_LABELS,
  "containers.status": CONTAINER_STATUS_LABELS,
  "container_costs.category": COST_CATEGORY_LABELS,
  "invoices.kind": STORED_INVOICE_KIND_LABELS,
  "credit_notes.kind": CREDIT_NOTE_KIND_LABELS,
  "payments.method": STORED_PAYMENT_METHOD_LABELS,
  "payments.status": PAYMENT_STATUS_LABELS,
  "delivery_receipts.status": RECEIPT_STATUS_LABELS,
  "delivery_receipts.recipient_id_type": ID_TYPE_LABELS,
  "tickets.category": TICKET_CATEGORY_LABELS,
  "tickets.priority": TICKET_PRIORITY_LABELS,
  "tickets.status": TICKET_STATUS_LABELS,
};

const labelsOf = (looks: Record<string, { label(): string }>): Record<string, () => string> =>
  Object.fromEntries(Object.entries(looks).map(([value, { label }]) => [value, label]));

/** For an input value, which belongs to no table. */
const GIVEN_CHOICES: Record<string, Record<string, () => string>> = {
  action: {
    load: m.audit_choice_load,
    unload: m.audit_choice_unload,
    activate: m.member_activate,
    deactivate: m.member_deactivate,
    change_role: m.member_change_role,
    delete: m.action_delete,
  },
  channel: CHANNEL_LABELS,
  channels: CHANNEL_LABELS,
  condition: ITEM_CONDITION_LABELS,
  kind: { late: m.news_vessel_late_title, reached_port: m.news_vessel_in_port_title, ...labelsOf(IMPORT_KIND_LOOKS) },
  profile_visibility: {
    public: m.audit_choice_public,
    contacts_only: m.audit_choice_contacts,
    private: m.audit_choice_private,
  },
  side: PICKUP_SIDE_LABELS,
  status: { ...INVOICE_STATUS_LABELS, ...PICKUP_STATUS_LABELS },
  time_window: TIME_WINDOW_LABELS,
  type: labelsOf(TYPE_LOOKS),
  waiting: { all: m.audit_choice_all, origin: m.audit_choice_origin, none: m.audit_choice_none },
};

const FLAG = /^(active|confirmed|insured|tax_exempt|released_unpaid|hold_unpaid_cargo|registration_open|\w+_updates)$/;
const DATE = /^(estimated_|valid_)|_date$/;

/** A recorded value in the user's language. A value with no translation is shown as it is. */
export function spellValue(table: string, field: string, { value, currency, name }: AuditValue): string {
  const choice = CHOICES[`${table}.${field}`]?.[value];
  if (choice) return choice();
  if (name) return name;
  if (currency) return format.money(value, currency);
  if (field === "logo_id" || field === "background_id") return m.audit_image();
  if (field.endsWith("_id")) return m.audit_gone();
  if (field.endsWith("_at")) return format.instant(value);
  if (field === "country") return format.country(value);
  if (field === "language") return LOCALE_NAMES[value as Locale] ?? value;
  if (value === "true" || value === "false") return value === "true" ? m.label_yes() : m.label_no();
  if (DATE.test(field)) return format.date(value);
  return isNumberField(field) ? format.number(value, 10) : value;
}

/** An input value, which may be anything: it is formatted only if it has the right shape. */
export function spellGiven(kind: string | undefined, { field, value, name }: GivenValue): string {
  const ofField = Object.keys(CHOICES).filter((column) => column.endsWith(`.${field}`));
  const choices = [CHOICES[`${kind}s.${field}`], GIVEN_CHOICES[field], ...ofField.map((column) => CHOICES[column])];
  const choice = choices.find((labels) => labels && Object.hasOwn(labels, value))?.[value];
  if (choice) return choice();
  if (name) return name;
  if (value === "true" || value === "false") return value === "true" ? m.label_yes() : m.label_no();
  if (field === "language" && isLocale(value)) return LOCALE_NAMES[value];
  if (Number.isNaN(Date.parse(value))) return value;
  if (/^\d{4}-\d\d-\d\d$/.test(value)) return format.date(value);
  return /^\d{4}-\d\d-\d\dT/.test(value) ? format.instant(value) : value;
}

/** False and zero initial values: every new record has a few, and they are not worth showing. */
export function isBlankStart(field: string, { value, currency }: AuditValue): boolean {
  if (field === "renews_id") return true;
  if (FLAG.test(field)) return value === "false" && field !== "confirmed";
  return (!!currency || isNumberField(field)) && Number(value) === 0;
}
