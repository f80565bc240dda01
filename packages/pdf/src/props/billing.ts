import type { Locale } from "@tallyship/i18n/locales";
import type { Mark, Party } from "./common";

export interface InvoiceLine {
  description: string;
  /** In small print under the description: dimensions, how the price was worked out. */
  details: string[];
  quantity: string;
  unitPrice: string;
  taxRate: string;
  amount: string;
}

export interface PaymentWays {
  bank?: string | null;
  mobileMoney?: string | null;
  /** What the payer should quote. */
  reference?: string | null;
}

interface Parties {
  locale: Locale;
  issuer: Party;
  customer: Party;
}

/** What an invoice and a credit note have in common. */
export interface Charges extends Parties {
  customerCode?: string | null;
  issueDate?: string | null;
  containerNumber?: string | null;
  trackingNumbers?: string[];
  /** A QR code for each. */
  tracking?: { url: string; number?: string }[];
  lines: InvoiceLine[];
  subtotal: string;
  /** This, `paid` and `credited` are printed as given, so they carry their minus sign. */
  discount?: string;
  /** Empty when nothing is taxed, which also leaves out the lines' tax column. */
  taxes: { rate: string; base: string; amount: string }[];
  total: string;
  /** Left out when nothing is due. */
  howToPay?: PaymentWays;
  notes?: string | null;
  /** The company's standing terms. */
  conditions?: string | null;
}

export interface InvoiceBalance {
  paid?: string;
  credited?: string;
  due: string;
}

export interface InvoiceProps extends Charges, InvoiceBalance {
  /** A draft has none. */
  number: string | null;
  mark?: Mark;
  dueDate?: string | null;
  terms?: string | null;
}

export interface CreditNoteProps extends Charges {
  number: string;
  mark?: Extract<Mark, "void">;
  kind: string;
  /** The credited invoice, with its balance as of `today`. */
  invoice: InvoiceBalance & { number: string; date: string; total: string; today: string };
}

export interface PaymentReceiptProps extends Parties {
  number: string;
  mark?: Extract<Mark, "pending" | "failed" | "refunded" | "void">;
  customerCode: string;
  date: string;
  /** The time at the till, with its zone. */
  recorded: string;
  /** The void receipt that this one replaces. */
  replaces?: string;
  /** The receipt that replaced this one. */
  replacedBy?: string;
  method: string;
  reference?: string | null;
  cashier: string;
  /** What was handed over. */
  amount: string;
  /** These two are for a payment in another currency than its invoices. */
  rate?: string;
  worth?: string;
  invoices: { number: string; amount: string }[];
  /** Only for a payment that was received. */
  outcome?: { applied?: string; credit?: string; discount?: string; balance?: string };
  refunded?: string;
  refunds: { number: string; date: string; amount: string }[];
}

export interface AccountEntry {
  kind: string;
  number?: string;
  date?: string;
  amount?: string;
  /** What was handed over, if in another currency. */
  paidAs?: string;
  balance: string;
}

export interface Account {
  currency: string;
  opening: string;
  entries: AccountEntry[];
  closing: string;
  /** This and the fields below are as of the statement's date. */
  ageing: [band: string, amount: string][];
  due: string;
  credit: string;
  balance: string;
}

export interface StatementProps extends Parties {
  number: string;
  customerCode: string;
  date: string;
  from?: string | null;
  to?: string | null;
  accounts: Account[];
  howToPay?: PaymentWays;
}

export interface PriceListLine {
  name: string;
  /** The size of lot, or whatever else the price depends on. */
  condition: string;
  price: string;
}

export interface PriceListProps {
  locale: Locale;
  issuer: Party;
  month: string;
  date: string;
  tariffs: { title: string; subtitle: string; lines: PriceListLine[] }[];
  notes: string[];
}

export interface BillingProps {
  invoice: InvoiceProps;
  creditNote: CreditNoteProps;
  paymentReceipt: PaymentReceiptProps;
  paymentStrip: PaymentReceiptProps;
  statement: StatementProps;
  priceList: PriceListProps;
}
