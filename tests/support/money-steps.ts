import { expect } from "vitest";
import { amountOf, CATEGORIES, FRANCS_A_CENT, LANES, lineOf, minorOf, total } from "./money-model";

// Each step does one thing over REST and the same to the model. It returns a way to undo it, or true, or nothing if it
// found no record to act on. `books` is what the product showed after the step before.

const reason = "Test";
const key = ({ customer, port }) => `${customer} ${port}`;
const portOf = (currency) => Object.keys(LANES).find((port) => LANES[port].currency === currency);

export function stepsOf({ company, model, desks, customers, single, categoryIds }) {
  const { admin } = company;
  const unsailed = ({ container }) => !model.containers.find(({ id }) => id === container)?.sailed;
  const live = (books) => books.invoices.filter(({ status }) => status !== "cancelled");
  // Goodwill on cargo that shares a lot depends on which invoice pays for what, and the model does not know that.
  const mayGive = ({ id, customer_id, adjusts_invoice_id }) =>
    customer_id === single &&
    !adjusts_invoice_id &&
    total(model.gifts.filter(({ invoice }) => invoice === id).map(({ amount }) => amount)) < 3000;
  const forget = (source) => {
    model.gifts = model.gifts.filter((gift) => gift.source !== source);
  };
  const itemsOf = ({ lines }) =>
    lines.map(({ id, quantity, height, category }) => ({ id, ...lineOf(quantity, height, categoryIds[category]) }));

  async function changeLine(shipment, line, changes, books) {
    Object.assign(line, changes);
    const [path, body] = [`/shipments/${shipment.id}`, { items: itemsOf(shipment) }];
    const preview = await admin.post(`${path}/edit-preview`, body);
    const { billing_changes } = await admin.put(path, body);
    expect(billing_changes).toEqual(preview.billing_changes);
    if (books) books.promised = billing_changes;
  }

  async function editBilled({ oneOf, size }, books, changesTo) {
    const shipment = oneOf(model.shipments.filter(({ invoice }) => invoice));
    if (!shipment) return undefined;
    const line = shipment.lines[size % shipment.lines.length];
    const before = { ...line };
    await changeLine(shipment, line, changesTo(line), books);
    return model.unsettled.has(key(shipment)) || (() => changeLine(shipment, line, before));
  }

  async function voidPayment(payment) {
    await admin.post(`/payments/${payment.id}/void`, { reason });
    payment.status = "void";
    forget(payment.id);
  }

  async function movePayment(payment, customer_id, invoice_ids) {
    const moved = await admin.post(`/payments/${payment.id}/move`, {
      reason,
      customer_id,
      invoice_ids,
      keep_as_credit: true,
    });
    const copy = { ...payment, id: moved.id, customer: customer_id, rounding: 0 };
    model.payments.push(copy);
    payment.status = "void";
    forget(payment.id);
    return copy;
  }

  async function pay({ oneOf, size, flag }, books, method) {
    const invoice = oneOf(live(books).filter(({ amount_due }) => minorOf(amount_due) > 600));
    if (!invoice) return undefined;
    const { id, customer_id, currency: account } = invoice;
    const desk = desks[flag ? portOf(account) : "office"];
    const currency = size % 2 ? "USD" : "XOF";
    // A multiple of 6 converts exactly either way.
    const worth = Math.ceil((minorOf(invoice.amount_due) * [0.4, 1, 1, 1.3][size % 4]) / 6) * 6;
    const amount = currency === account ? worth : currency === "XOF" ? worth * FRANCS_A_CENT : worth / FRANCS_A_CENT;
    const discount = method === "cash" && desk === desks.office && mayGive(invoice) ? 300 : 0;
    const body = {
      method,
      currency,
      amount: amountOf(amount, currency),
      discount: amountOf(discount, account),
      keep_as_credit: true,
    };
    const made = await desk.client.post(`/invoices/${id}/payments`, body);
    if (method === "check") await desk.client.put(`/payments/${made.id}/status`, { status: "completed" });
    const payment = {
      id: made.id,
      customer: customer_id,
      cashier: desk.client.user.id,
      day: desk.day,
      status: "completed",
      refunds: [],
    };
    // A debt in francs, to the nearest cent, pays exactly that debt.
    const due = minorOf(invoice.amount_due) - discount;
    const rounding = amount < worth && amount === Math.round(due / FRANCS_A_CENT) ? worth - due : 0;
    model.payments.push(Object.assign(payment, { method, currency, amount, account, worth, rounding }));
    if (discount) model.gifts.push({ invoice: id, amount: discount, source: made.id });
    return payment;
  }

  const reversible = (method) =>
    model.payments.filter(
      (each) => each.status === "completed" && each.refunds.length === 0 && (!method || each.method === method),
    );

  return {
    async receive({ oneOf, size, flag }) {
      const customer = model.cargoOf(single, "CMDLA").length === 0 ? single : oneOf(customers);
      const port = flag || customer === single ? "CMDLA" : "SNDKR";
      const [quantity, height, category] = [2 + (size % 3), 5 + size, CATEGORIES[(size >> 1) % 3]];
      const { id, items } = await company.shipment({
        customer_id: customer,
        destination_port: port,
        items: [lineOf(quantity, height, categoryIds[category])],
      });
      return model.shipments.push({ id, customer, port, lines: [{ id: items[0].id, quantity, height, category }] }) > 0;
    },

    async load({ oneOf, flag }) {
      const shipment = oneOf(model.shipments.filter(unsailed));
      const open = model.containers.filter(
        ({ id, port, sailed }) => port === shipment?.port && !sailed && id !== shipment.container,
      );
      if (open.length === 0) return undefined;
      if (shipment.container) await admin.post(`/shipments/${shipment.id}/unassign`);
      shipment.container = open.at(flag ? 0 : -1).id;
      await admin.post(`/shipments/${shipment.id}/assign/${shipment.container}`);
      return model.unsettled.add(key(shipment)).size > 0;
    },

    async sail({ oneOf }) {
      const container = oneOf(
        model.containers.filter(({ id, sailed }) => !sailed && model.shipments.some((each) => each.container === id)),
      );
      if (!container) return undefined;
      await company.advance(container, "arrived");
      container.sailed = true;
      for (const shipment of model.shipments.filter(({ port }) => port === container.port))
        model.unsettled.add(key(shipment));
      return true;
    },

    async invoice({ oneOf, flag }) {
      const shipment = oneOf(model.shipments.filter(({ invoice }) => !invoice));
      if (!shipment) return undefined;
      const { client } = desks[flag ? shipment.port : "office"];
      const body = { customer_id: shipment.customer, kind: "shipment", shipment_id: shipment.id, issue: true };
      shipment.invoice = (await client.post("/invoices", body)).id;
      return true;
    },

    async invoiceContainer({ oneOf }) {
      const container = oneOf(
        model.containers.filter(({ id }) => model.shipments.some((each) => each.container === id)),
      );
      if (!container) return undefined;
      const preview = await admin.get(`/admin/containers/${container.id}/invoice-preview`);
      const { invoices } = await admin.post(`/admin/containers/${container.id}/invoices`, { issue: true });
      const totals = (some) => some.map((each) => each.total).sort();
      expect(totals(invoices)).toEqual(totals(preview.invoices));
      for (const { id, shipments } of invoices.filter(({ adjusts_invoice_id }) => !adjusts_invoice_id))
        for (const billed of shipments) model.shipments.find((each) => each.id === billed.id).invoice = id;
      return true;
    },

    async settle() {
      for (const shipment of model.shipments.filter((each) => model.unsettled.has(key(each))))
        await desks[shipment.port].client.post(`/shipments/${shipment.id}/billing-difference`);
      model.unsettled.clear();
      return true;
    },

    remeasure: (choice, books) => editBilled(choice, books, () => ({ height: 3 + 2 * choice.size })),

    recategorise: (choice, books) =>
      editBilled(choice, books, (line) => ({
        category: CATEGORIES.filter((name) => name !== line.category)[Number(choice.flag)],
      })),

    async split({ oneOf }) {
      const shipment = oneOf(model.shipments.filter(({ lines }) => lines[0].quantity > 1));
      if (!shipment) return undefined;
      const [line] = shipment.lines;
      const { id } = (await admin.post(`/shipments/${shipment.id}/items/${line.id}/split`, { quantity: 1 })).items.at(
        -1,
      );
      line.quantity--;
      shipment.lines.push({ ...line, id, quantity: 1 });
      return async () => {
        await admin.post(`/shipments/${shipment.id}/items/${id}/join`, { into_item_id: line.id });
        line.quantity += shipment.lines.pop().quantity;
      };
    },

    async cancel({ oneOf }, books) {
      const invoice = oneOf(live(books));
      if (!invoice) return undefined;
      await admin.put(`/invoices/${invoice.id}/status`, { status: "cancelled", keep_as_credit: true });
      for (const shipment of model.shipments) if (shipment.invoice === invoice.id) shipment.invoice = undefined;
      return model.unsettled.add(key({ customer: invoice.customer_id, port: portOf(invoice.currency) })).size > 0;
    },

    async credit({ oneOf }, books) {
      const invoice = oneOf(live(books).filter(mayGive));
      if (!invoice) return undefined;
      const { id } = await admin.post(`/invoices/${invoice.id}/credit-notes`, { amount: "7.00", reason });
      model.gifts.push({ invoice: invoice.id, amount: 700, source: id });
      return () => admin.post(`/credit-notes/${id}/void`, { reason }).then(() => forget(id));
    },

    async pay(choice, books) {
      const payment = await pay(choice, books, "cash");
      return payment && (() => voidPayment(payment));
    },

    cheque: async (choice, books) => (await pay(choice, books, "check")) && true,

    async void({ oneOf }) {
      const payment = oneOf(reversible());
      return payment && voidPayment(payment).then(() => true);
    },

    async move({ oneOf }) {
      const payment = oneOf(reversible());
      return payment && movePayment(payment, oneOf(customers), []).then(() => true);
    },

    async bounce({ oneOf }) {
      const cheque = oneOf(reversible("check"));
      if (!cheque) return undefined;
      await admin.put(`/payments/${cheque.id}/status`, { status: "failed", reason });
      cheque.status = "failed";
      return true;
    },

    async refund({ oneOf }) {
      const payment = oneOf(
        model.payments.filter(
          ({ status, worth, refunds }) => status === "completed" && worth > 600 * (refunds.length + 1),
        ),
      );
      if (!payment) return undefined;
      const amount = (600 * payment.amount) / payment.worth;
      const { refunds } = await admin.post(`/payments/${payment.id}/refund`, {
        reason,
        amount: amountOf(amount, payment.currency),
      });
      payment.refunds.push({ amount, worth: 600 });
      return () => admin.post(`/refunds/${refunds.at(-1).id}/void`, { reason }).then(() => payment.refunds.pop());
    },
  };
}
