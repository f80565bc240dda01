import { acceptQuote } from "@tallyship/api/areas/cargo/quotes/accept-quote";
import { createQuoteInput } from "@tallyship/api/areas/cargo/quotes/input.schemas";
import { createQuote, withdrawQuote } from "@tallyship/api/areas/cargo/quotes/write-quote";
import type { UserContext } from "@tallyship/api/platform/context";
import { nth } from "./people";
import type { Sailings } from "./sailings";
import { daysAgo } from "./timeline";

/** Needs the tariffs. One quote has expired, one is withdrawn, one is won and two are open. */
export async function createQuotes(staff: UserContext, { routes }: Sailings, customerIds: string[]): Promise<void> {
  const quote = (ago: number, fields: object): Promise<string> =>
    createQuote(daysAgo(staff, ago), createQuoteInput.parse(fields), "en");
  const contact = { name: "Sample Prospect", email: "prospect@example.com" };

  await quote(24, { ...routes.dakar, contact, items: [{ volume_cbm: 1.5 }] });
  const withdrawn = await quote(6, { ...routes.douala, items: [{ volume_cbm: 12 }] });
  await withdrawQuote(daysAgo(staff, 5), { id: withdrawn });
  const furniture = { description: "Furniture", quantity: 8, volume_cbm: 3.2, weight_kg: 410 };
  const won = await quote(3, { ...routes.douala, customer_id: nth(customerIds, 3), items: [furniture] });
  await acceptQuote(daysAgo(staff, 1), { id: won }, "en");
  await quote(2, { ...routes.dakar, type: "cars", customer_id: nth(customerIds, 16), items: [{ quantity: 2 }] });
  await quote(0.2, { ...routes.douala, contact, items: [{ volume_cbm: 2 }] });
}
