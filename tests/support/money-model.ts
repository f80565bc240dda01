// A forwarder's books in a few lines, sharing no code with the product. Amounts are whole minor units.

/** `rates` are by category, and then by the hundredths of a CBM that the lot must reach. */
export const LANES = {
  CMDLA: {
    ...{ currency: "USD", rate: 32_000, fee: 2500, timezone: "Africa/Douala" },
    rates: { general: { 40: 30_000, 80: 26_000 }, batteries: { 0: 42_000, 60: 39_000 }, shoes: { 50: 25_000 } },
    surcharges: { unit: 1200, lot: 1000, percent: 3.3 },
  },
  SNDKR: {
    ...{ currency: "XOF", rate: 190_000, fee: 15_000, timezone: "Africa/Dakar" },
    rates: { general: { 50: 170_000 }, shoes: { 0: 150_000 } },
    surcharges: { percent: 7.77 },
  },
};
export const CATEGORIES = ["general", "batteries", "shoes"];

/** The rates of the one customer who has their own. */
export const OWN_RATES = { CMDLA: { general: 31_000 }, SNDKR: { batteries: 230_000 } };

export const FRANCS_A_CENT = 6;

export const minorOf = (amount) => Number(amount.replace(".", ""));
export const amountOf = (minor, currency) => (currency === "USD" ? (minor / 100).toFixed(2) : String(minor));
export const total = (numbers) => numbers.reduce((all, each) => all + each, 0);

/** Every piece is 50 × 40 cm and light, so a centimetre of height is 2 litres. */
export const lineOf = (quantity, height_cm, category_id = null) => ({
  category_id,
  description: "Boxes",
  quantity,
  weight_kg: quantity,
  length_cm: 50,
  width_cm: 40,
  height_cm,
});

export function priceOfLot(port, lines, isFavoured = false) {
  if (lines.length === 0) return 0;
  const { rate, rates, surcharges, fee } = LANES[port];
  const own = isFavoured ? OWN_RATES[port] : {};
  const hundredths = CATEGORIES.map((name) =>
    Math.ceil(total(lines.map(({ quantity, height, category }) => (category === name ? quantity * height : 0))) / 5),
  );
  const size = total(hundredths);
  const listed = (name) => Object.entries(rates[name] ?? {}).findLast(([from]) => size >= Number(from))?.[1];
  const general = own.general ?? listed("general") ?? rate;
  const rateOf = (name) => (name === "general" ? general : (own[name] ?? listed(name) ?? general));
  const shortfall = Math.max(0, 25 - size);
  const freight =
    (total(CATEGORIES.map((name, index) => hundredths[index] * rateOf(name))) + shortfall * general) / 100;
  const { unit = 0, lot = 0, percent } = surcharges;
  const share = Math.round((freight * Math.round(percent * 100)) / 10_000);
  return freight + ((size + shortfall) * unit) / 100 + lot + share + fee;
}

export class Model {
  /** `{ id, customer, port, container, lines: [{ id, quantity, height, category }], invoice }`, where the last is its id once billed. */
  shipments = [];
  /** `{ id, port, sailed }`, oldest first. */
  containers = [];
  /** `{ id, customer, cashier, day, method, currency, amount, account, worth, rounding, status, refunds: [{ id, amount, worth }] }` */
  payments = [];
  /** What was given away: `{ customer, invoice, amount, source }`. */
  gifts = [];
  /** Accounts whose cargo has moved, or lost an invoice, since they were last invoiced. */
  unsettled = new Set();
  /** The customer who has `OWN_RATES`. */
  favoured;

  lotOf({ customer, port, container }) {
    const isOurs = ({ id }) => this.shipments.some((other) => other.customer === customer && other.container === id);
    return (
      container ?? this.containers.find((each) => each.port === port && !each.sailed && isOurs(each))?.id ?? "ashore"
    );
  }

  cargoOf(customer, port) {
    return this.shipments.filter((each) => each.customer === customer && each.port === port);
  }

  /** What must stand billed once the account is settled. */
  priceOf(customer, port) {
    const lots = {};
    for (const shipment of this.cargoOf(customer, port).filter(({ invoice }) => invoice)) {
      lots[this.lotOf(shipment)] ??= [];
      lots[this.lotOf(shipment)].push(...shipment.lines);
    }
    const invoices = this.cargoOf(customer, port).map(({ invoice }) => invoice);
    const given = this.gifts.filter(({ invoice }) => invoices.includes(invoice));
    return (
      total(Object.values(lots).map((lines) => priceOfLot(port, lines, customer === this.favoured))) -
      total(given.map(({ amount }) => amount))
    );
  }

  collected(currency, customer) {
    const own = this.payments.filter((each) => each.account === currency && each.status === "completed");
    const chosen = own.filter((each) => !customer || each.customer === customer);
    return total(
      chosen.map(({ worth, rounding, refunds }) => worth - rounding - total(refunds.map((refund) => refund.worth))),
    );
  }

  /** `{ "method currency": amount }`. Only the manager refunds. */
  till(cashier, day, manager) {
    const drawer = {};
    const add = ({ method, currency }, amount) => {
      drawer[`${method} ${currency}`] = (drawer[`${method} ${currency}`] ?? 0) + amount;
    };
    for (const payment of this.payments.filter(({ status }) => status === "completed" || status === "pending")) {
      if (payment.cashier === cashier && payment.day === day) add(payment, payment.amount);
      if (cashier === manager) for (const { amount } of payment.refunds) add(payment, -amount);
    }
    return drawer;
  }
}
