import type { Area } from "../../platform/areas";
import { cashCloseRouter } from "./cash-close/router";
import { cargoCategoriesRouter } from "./categories/router";
import { costsRouter } from "./costs/router";
import { customerRatesRouter } from "./customer-rates/router";
import { eraseCustomerRates } from "./customer-rates/write-rate";
import { moveAccount, repriceDraftsOf } from "./customer-records";
import { refusal } from "./errors";
import { exchangeRatesRouter } from "./exchange-rates/router";
import { currencySettingsRouter } from "./exchange-rates/settings-router";
import { billingDocumentsRouter } from "./invoices/documents-router";
import { creditNotesRouter, invoicesRouter } from "./invoices/router";
import { paymentsRouter } from "./payments/router";
import { statementsRouter } from "./statements/router";
import { tariffsRouter } from "./tariffs/router";
import "./events";

export const billingRouters = {
  tariffs: tariffsRouter,
  cargoCategories: cargoCategoriesRouter,
  customerRates: customerRatesRouter,
  exchangeRates: exchangeRatesRouter,
  invoices: invoicesRouter,
  creditNotes: creditNotesRouter,
  payments: paymentsRouter,
  statements: statementsRouter,
  cashClose: cashCloseRouter,
  costs: costsRouter,
  billingDocuments: billingDocumentsRouter,
  settings: currencySettingsRouter,
};

export const billing: Area = {
  hooks: { moveCustomerRecords: moveAccount, settleMerge: repriceDraftsOf, eraseCustomer: eraseCustomerRates },
  duplicates: {
    cargo_categories_tenant_id_search_text_key: () => refusal("category_name_taken").on("name"),
    customer_rates_scope_key: () => refusal("customer_rate_exists").on("route_id"),
  },
};
