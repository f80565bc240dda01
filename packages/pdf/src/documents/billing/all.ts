import { CreditNote } from "./credit-note";
import { Invoice } from "./invoice";
import { PaymentReceipt } from "./payment-receipt";
import { PaymentStrip } from "./payment-strip";
import { PriceList } from "./price-list";
import { Statement } from "./statement";

export const BILLING_DOCUMENTS = {
  invoice: Invoice,
  creditNote: CreditNote,
  paymentReceipt: PaymentReceipt,
  paymentStrip: PaymentStrip,
  statement: Statement,
  priceList: PriceList,
};
