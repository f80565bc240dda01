import type { UserContext } from "../../../platform/context";
import { assertCategoriesOffered } from "../../billing";
import { confirmIfUnmistakable, requireActiveCustomer } from "../../customers";
import { bookShipment } from "../bookings/book-shipment";
import { createShipment, insertShipment } from "./create-shipment";
import type { CreateShipmentInput } from "./input.schemas";

/** Creates a shipment, or a booking if its cargo is not received yet. */
export async function takeInShipment(ctx: UserContext, input: CreateShipmentInput): Promise<string> {
  await assertCategoriesOffered(ctx, input.items);
  if (input.status === "booked") return bookShipment(ctx, input, { source: "staff" });
  if ((await requireActiveCustomer(ctx, input.customer_id)).confirmed) return insertShipment(ctx, input);
  // This waits for the contact's lock, so they are checked again after it.
  await confirmIfUnmistakable(ctx, input.customer_id);
  return createShipment(ctx, input);
}
