import { only, reads } from "@tallyship/db/reads";
import type { UserContext } from "../../../platform/context";
import { freezeQuote, type Quote } from "../../billing";
import { quotedTerms } from "../quotes/quoted-terms";

const deals = reads.selectFrom("shipments").select(["id", "customer_id", "origin_port", "destination_port", "type"]);

/** Freezes the prices of a booked shipment that has changed: its quote's while they hold, and otherwise today's. */
export async function refreeze(ctx: UserContext, id: string): Promise<Quote | null> {
  return freezeQuote(ctx, id, await quotedTerms(ctx, only(await ctx.read(deals.where("id", "=", id)))));
}
