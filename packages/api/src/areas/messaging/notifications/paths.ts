import { type Details, KINDS, type Kind } from "./kinds.rules";

export type Path = `/${string}`;

/** A `visitor` is a customer or a guest who cannot sign in. */
export type Reader = "team" | "customer" | "visitor";

/** The page that a notification links to, if there is one for this reader. */
export function pathOf(kind: Kind, { records, invoice_id }: Details, reader: Reader): Path | null {
  const [first] = records;
  const { topic, unlinked } = KINDS[kind];
  if (!first || unlinked) return null;
  const within = (list: Path): Path => (records.length > 1 ? list : `${list}/${first.id}`);
  const shipment = {
    customer: within("/customer/shipments"),
    visitor: `/track/${encodeURIComponent(first.code)}`,
  } as const;

  const paths: Record<typeof topic, Partial<Record<Reader, Path>>> = {
    cargo: shipment,
    booking: { ...shipment, team: "/admin/bookings" },
    pickup: { ...shipment, team: "/admin/pickups" },
    parcel: { team: `/admin/customers/${first.id}?tab=parcels` },
    invoice: { customer: within("/customer/invoices") },
    payment: {
      customer: invoice_id ? `/customer/invoices/${invoice_id}` : "/customer/invoices",
      team: within("/admin/payments"),
    },
    ticket: { customer: within("/customer/support"), team: within("/admin/tickets") },
    customer: { team: within("/admin/customers") },
    vessel: { team: "/admin/maritime" },
    account: {},
  };
  return paths[topic][reader] ?? null;
}
