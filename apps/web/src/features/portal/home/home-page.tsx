import type { Balance } from "@tallyship/api/areas/billing/statements/schemas";
import type { Collectable } from "@tallyship/api/areas/portal/home/schemas";
import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import { CircleCheck, Ship } from "lucide-react";
import type { ReactNode } from "react";
import { Banner } from "@/components/backdrop";
import { RECORD_LINK } from "@/components/code";
import { EmptyState } from "@/components/empty-state";
import { AreaShipmentLink } from "@/components/links/area-links";
import { Loaded } from "@/components/loaded";
import { isPositive } from "@/components/money/amounts";
import { Converted } from "@/components/money/converted";
import { Page } from "@/components/page";
import { ShipmentStatusBadge } from "@/components/status-badges";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { HowToPay } from "@/features/billing/invoices/how-to-pay";
import { PickupBadge, PickupTime } from "@/features/cargo/pickups/pickup-facts";
import { useUser } from "@/lib/auth";
import { useBranding } from "@/lib/branding";
import { format } from "@/lib/format";
import { isolate } from "@/lib/locale";
import { ALWAYS_FRESH, trpc } from "@/lib/trpc";
import { Readiness, ShipmentJourney } from "./cargo-state";
import { MyMark } from "./my-mark";

/** A phone's browser keeps the tab for days, so the data is refetched when the tab regains focus. */
const LIVE = { ...ALWAYS_FRESH, refetchOnWindowFocus: true };

export function HomePage(): ReactNode {
  const { name, tenant, customer_id } = useUser();
  const background = useBranding()?.background;
  const dashboard = trpc.portal.dashboard.useQuery(undefined, LIVE);
  const collectable = trpc.portal.collectable.useQuery({}, LIVE);
  return (
    <Page title={m.portal_home()} heading={m.portal_hello({ name: isolate(name) })}>
      <Loaded query={dashboard}>
        {({ shipments, shipments_on_the_way, balances }) => (
          <div className="grid grid-cols-1 items-start gap-5 xl:grid-cols-[minmax(0,1fr)_22rem] xl:grid-rows-[auto_1fr]">
            <div className="xl:col-start-2">
              <Owed balances={balances} />
            </div>
            <div className="space-y-5 xl:col-start-1 xl:row-span-2 xl:row-start-1">
              <Loaded query={collectable} lines={1}>
                {(arrived) => arrived.shipments.length > 0 && <ToCollect shipments={arrived.shipments} />}
              </Loaded>
              <Card
                flush
                title={m.portal_on_the_way()}
                actions={
                  <Link to="/customer/shipments" className={RECORD_LINK}>
                    {shipments_on_the_way > shipments.length
                      ? m.portal_view_all_count({ number: format.number(shipments_on_the_way) })
                      : m.action_view_all()}
                  </Link>
                }
              >
                {shipments.length === 0 && (
                  <EmptyState icon={Ship} title={m.portal_nothing_on_the_way()} text={m.portal_none_hint()} />
                )}
                <ul className="divide-y">
                  {shipments.map((shipment) => (
                    <li key={shipment.id} className="space-y-3 p-4">
                      <div className="flex flex-wrap items-center justify-between gap-2">
                        <AreaShipmentLink {...shipment} />
                        <ShipmentStatusBadge status={shipment.status} />
                      </div>
                      <ShipmentJourney {...shipment} />
                    </li>
                  ))}
                </ul>
              </Card>
            </div>
            <div className="space-y-5 empty:hidden">
              {balances.some(({ amount_due }) => isPositive(amount_due)) && <HowToPay />}
              {customer_id && <MyMark customer_id={customer_id} />}
              {background && (
                <Banner image={background}>
                  <bdi>{tenant.name}</bdi>
                </Banner>
              )}
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Owed({ balances }: { balances: Balance[] }): ReactNode {
  const owes = balances.some(({ amount_due }) => isPositive(amount_due));
  return (
    <Card
      title={m.portal_you_owe()}
      actions={
        owes && (
          <Link to="/customer/invoices" search={{ status: "open" }} className={RECORD_LINK}>
            {m.portal_see_invoices()}
          </Link>
        )
      }
    >
      {!owes && (
        <p className="flex items-center gap-2 font-medium text-success">
          <CircleCheck className="size-4 shrink-0" />
          {m.account_settled()}
        </p>
      )}
      {balances.map(({ currency, amount_due, overdue, credit }) => (
        <div key={currency}>
          {isPositive(amount_due) && (
            <p className="font-semibold text-2xl tabular-nums">
              {format.money(amount_due, currency)}
              <Converted amount={amount_due} currency={currency} />
            </p>
          )}
          {isPositive(overdue) && (
            <p className="text-danger">{m.portal_overdue({ amount: format.money(overdue, currency) })}</p>
          )}
          {isPositive(credit) && (
            <p className="text-muted">{m.portal_credit({ amount: format.money(credit, currency) })}</p>
          )}
        </div>
      ))}
    </Card>
  );
}

function ToCollect({ shipments }: { shipments: Collectable[] }): ReactNode {
  const requests = trpc.pickups.list.useQuery({ open: true, side: "destination", limit: 1000, total: false }, LIVE).data
    ?.pickups;
  return (
    <Card flush title={m.portal_to_collect()}>
      <ul className="divide-y">
        {shipments.map((shipment) => {
          const pickup = requests?.find(({ shipment_id }) => shipment_id === shipment.id);
          return (
            <li key={shipment.id} className="space-y-3 p-4">
              <div className="flex flex-wrap items-center justify-between gap-2">
                <AreaShipmentLink {...shipment} />
                <ShipmentStatusBadge status={shipment.status} />
              </div>
              <Readiness {...shipment} />
              {pickup ? (
                <p className="flex flex-wrap items-center justify-between gap-2">
                  <span>
                    <PickupTime {...pickup} />
                  </span>
                  <PickupBadge {...pickup} />
                </p>
              ) : (
                requests && (
                  <Button asChild className="max-sm:w-full">
                    <Link to="/customer/shipments/$id" params={{ id: shipment.id }} search={{ dialog: "pickup" }}>
                      {m.pickup_schedule()}
                    </Link>
                  </Button>
                )
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
