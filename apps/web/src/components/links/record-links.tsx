import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { Code, RECORD_LINK } from "../code";

export function ShipmentLink({ id, tracking_number }: { id: string; tracking_number: string }): ReactNode {
  return (
    <Link to="/admin/shipments/$id" params={{ id }} className={RECORD_LINK}>
      <Code>{tracking_number}</Code>
    </Link>
  );
}

export function ContainerLink({ id, container_number }: { id: string; container_number: string }): ReactNode {
  return (
    <Link to="/admin/containers/$id" params={{ id }} className={RECORD_LINK}>
      <Code>{container_number}</Code>
    </Link>
  );
}

export function QuoteLink({ id, quote_number }: { id: string; quote_number: string }): ReactNode {
  return (
    <Link to="/admin/bookings/quotes/$id" params={{ id }} className={RECORD_LINK}>
      <Code>{quote_number}</Code>
    </Link>
  );
}

export function CustomerLink({ id, name }: { id: string; name: string }): ReactNode {
  return (
    <Link to="/admin/customers/$id" params={{ id }} className={RECORD_LINK}>
      <bdi>{name}</bdi>
    </Link>
  );
}
