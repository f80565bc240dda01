import type { Customer } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import { unique } from "../../../lib/collections";
import { formatAmounts } from "../../../lib/money";
import { invalidFields } from "../../../lib/refusals";
import { assertVersion } from "../../../platform/access/guards";
import type { UserContext } from "../../../platform/context";
import { lockRows } from "../../../platform/transactions/locks";
import { amountIn, billAgain, creditOf, figuresOf, findCustomer, settleLots, withdrawBilling } from "../../billing";
import { nameEnds } from "../../company";
import { requireActiveCustomer } from "../../customers";
import { refreeze } from "../bookings/refreeze";
import { updateBooking } from "../bookings/write-booking";
import { listCustomersAboard } from "../containers/container-customers";
import { refusal } from "../errors";
import { markVoid } from "../receipts/write-receipt";
import type { ChangeCustomerInput } from "./input.schemas";
import { lockCargoAndAccount } from "./lock-cargo";
import type { AccountChange } from "./output.schemas";
import { containerIdsOf, findShipments } from "./queries";
import { transferShipment } from "./update-shipment";

/** Transfers a shipment to another customer, at any stage. Returns the changes to the two customers' accounts. */
export async function changeCustomer(ctx: UserContext, input: ChangeCustomerInput): Promise<AccountChange[]> {
  const { id, customer_id, reason } = input;
  const [seen] = await findShipments(ctx, [id]);
  await lockRows(ctx, "containers", await containerIdsOf(ctx, [id]));
  await lockRows(ctx, "customers", [seen.customer_id, customer_id]);
  const { shipment, containers } = await lockCargoAndAccount(ctx, id);
  assertVersion(shipment, input.version);
  const [from, to] = [await findCustomer(ctx, shipment.customer_id), await requireActiveCustomer(ctx, customer_id)];
  if (from.id === to.id) throw invalidFields({ customer_id: m.invalid_same_customer() });
  if (shipment.archived_at) throw refusal("shipment_closed", shipment);

  const receipts = await ctx.db.deliveryReceipt.findMany({
    where: { status: { not: "void" }, items: { some: { shipment_id: id } } },
  });
  if (receipts.some(({ signed_at }) => signed_at)) throw refusal("shipment_has_receipts", shipment);
  for (const receipt of receipts) await markVoid(ctx, receipt.id, reason);

  const changesSince = await watchAccounts(ctx, [from, to]);
  const { withdrawn, neighbours } = await withdrawBilling(ctx, shipment, reason);
  const location = (await nameEnds(ctx, shipment)).origin.name;
  const notes = `${from.name} (${from.code}) → ${to.name} (${to.code})`;
  await transferShipment(ctx, shipment, to.id, { location, notes, reason });
  for (const container of containers) await listCustomersAboard(ctx, container.id);

  if (shipment.status === "booked") await updateBooking(ctx, id, { quote: await refreeze(ctx, id) });
  else if (await ctx.db.bookedRate.count({ where: { shipment_id: id } })) await refreeze(ctx, id);
  if (neighbours.length > 0) await settleLots(ctx, unique(neighbours));
  await billAgain(ctx, id, { from, to }, withdrawn);
  return changesSince();
}

async function watchAccounts(ctx: UserContext, customers: Customer[]): Promise<() => Promise<AccountChange[]>> {
  const read = async (customer: Customer): Promise<Map<string, Record<"invoiced" | "credit", bigint>>> => {
    const held = await creditOf(ctx, customer.id);
    const figures = await figuresOf(ctx, { customer_id: customer.id });
    const creditIn = (currency: string): bigint => amountIn(held.filter((part) => part.currency === currency));
    return new Map(figures.map(({ currency, invoiced }) => [currency, { invoiced, credit: creditIn(currency) }]));
  };
  const before = new Map<Customer, Awaited<ReturnType<typeof read>>>();
  for (const customer of customers) before.set(customer, await read(customer));
  return async () => {
    const changes: AccountChange[] = [];
    for (const [customer, earlier] of before) {
      for (const [currency, now] of await read(customer)) {
        const invoiced = now.invoiced - (earlier.get(currency)?.invoiced ?? 0n);
        const credit = now.credit - (earlier.get(currency)?.credit ?? 0n);
        if (invoiced || credit) changes.push({ customer, currency, ...formatAmounts({ invoiced, credit }, currency) });
      }
    }
    return changes;
  };
}
