import type { TenantContext } from "../../../platform/context";
import { execute } from "../../../platform/transactions/query";

/** Syncs the DCSA events with these shipments' pieces and containers. The caller must have locked the shipments. */
export async function syncJourneyEvents(ctx: TenantContext, shipmentIds: string[]): Promise<void> {
  await execute(ctx)`SELECT sync_journey_events(${shipmentIds}::uuid[], ${ctx.now}::timestamptz)`;
}
