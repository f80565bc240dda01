import { z } from "zod";
import { runHooks } from "../../../platform/areas";
import type { TenantContext, UserContext } from "../../../platform/context";
import { RATE_DECIMALS } from "../../../platform/schemas/money-fields";
import { queryRow } from "../../../platform/transactions/query";
import { convertBasePrices } from "../../customers";
import { refusal } from "../errors";
import { PRICE_DECIMALS } from "../tariffs/apply-terms";

const existRow = z.object({ exist: z.boolean() });

/**
 * Base prices and declared values are stored in the base currency. Nothing says whether they were meant in the old
 * currency or the new, so the caller must give an exchange rate, which may be 1.
 */
export async function convertBaseAmounts(ctx: UserContext, to: string, rate: string | null | undefined): Promise<void> {
  const { db } = ctx;
  const { exist } = await queryRow(ctx, existRow)`
    SELECT EXISTS (SELECT FROM customers WHERE base_price IS NOT NULL) OR EXISTS (SELECT FROM shipment_items WHERE value > 0)
      OR EXISTS (SELECT FROM booked_rates WHERE terms ->> 'base_price' IS NOT NULL) AS exist`;
  if (!exist) return;
  if (!rate) throw refusal("base_currency_in_use", { from: ctx.tenant.currency, to }).on("exchange_rate");

  await convertBasePrices(ctx, rate);
  await runHooks("convertBaseAmounts", ctx, to, rate);
  await db.$executeRaw`
    UPDATE booked_rates SET terms = jsonb_set(terms, '{base_price}',
      to_jsonb(trim_scale(round((terms ->> 'base_price')::numeric * ${rate}::numeric, ${PRICE_DECIMALS}::int))::text))
    WHERE terms ->> 'base_price' IS NOT NULL`;
  // A draft prices its insurance from the declared value, at a rate from the base currency.
  await db.$executeRaw`
    UPDATE invoice_shipments SET terms = jsonb_set(terms, '{value_rate}',
      to_jsonb(trim_scale(round((terms ->> 'value_rate')::numeric / ${rate}::numeric, ${RATE_DECIMALS}::int))::text))
    WHERE terms ->> 'value_rate' IS NOT NULL`;
}

declare module "../../../platform/areas" {
  interface Hooks {
    /** Converts what an area stores in the base currency into the new one. */
    convertBaseAmounts(ctx: TenantContext, currency: string, rate: string): Promise<void>;
  }
}
