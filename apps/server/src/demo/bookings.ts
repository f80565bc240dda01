import { listCategoryChoices } from "@tallyship/api/areas/billing/categories/queries";
import { bookShipment } from "@tallyship/api/areas/cargo/bookings/book-shipment";
import { confirmBooking } from "@tallyship/api/areas/cargo/bookings/change-booking";
import type { Equipment } from "@tallyship/api/areas/cargo/bookings/rules";
import { createShipmentInput } from "@tallyship/api/areas/cargo/shipments/input.schemas";
import { createContact } from "@tallyship/api/areas/customers/records/write-customer";
import type { UserContext } from "@tallyship/api/platform/context";
import { sampleCar, sampleGoods } from "./cargo";
import { nth, sampleCustomer } from "./people";
import { APPLIANCES, SUVS } from "./prices";
import type { Sailings } from "./sailings";
import { daysAgo } from "./timeline";

interface SampleBooking {
  source: "portal" | "public";
  equipment?: Equipment;
  ago: number;
}

/** Needs the tariffs. The first customer, who has the login, books twice. One of two visitors is a customer already. */
export async function createBookings(staff: UserContext, { routes }: Sailings, customerIds: string[]): Promise<void> {
  const book = (fields: object, { ago, ...plan }: SampleBooking): Promise<string> => {
    const { user, ...nobody } = daysAgo(staff, ago);
    return bookShipment(nobody, createShipmentInput.parse(fields), plan);
  };
  const customer_id = nth(customerIds, 0);
  const categories = await listCategoryChoices(staff);
  const inCategory = (name: string, items: object[]): object[] =>
    items.map((item) => ({ ...item, category_id: categories.find((category) => category.name === name)?.id }));

  const id = await book(
    { ...routes.douala, customer_id, items: inCategory(APPLIANCES, sampleGoods(2, 2)) },
    { source: "portal", ago: 2 },
  );
  await confirmBooking(daysAgo(staff, 1.8), { id });
  await book(
    { ...routes.dakar, customer_id, type: "cars", items: inCategory(SUVS, sampleCar(1)) },
    { source: "portal", ago: 0.6 },
  );

  const { name, phone } = sampleCustomer(6);
  const regular = await createContact(daysAgo(staff, 0.3), { name, phone, language: "fr" });
  await book({ ...routes.douala, customer_id: regular, items: sampleGoods(5, 1) }, { source: "public", ago: 0.3 });

  const stranger = await createContact(daysAgo(staff, 0.1), { name: "Sample Visitor", email: "visitor@example.com" });
  await book(
    { ...routes.casablanca, customer_id: stranger, items: [{ description: "Dates", quantity: 40, weight_kg: 400 }] },
    { source: "public", equipment: "reefer", ago: 0.1 },
  );
}
