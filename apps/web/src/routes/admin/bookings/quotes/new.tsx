import { createFileRoute } from "@tanstack/react-router";
import { permitted } from "@/components/permitted";
import { NewQuotePage } from "@/features/cargo/quotes/editor-pages";

export const Route = createFileRoute("/admin/bookings/quotes/new")({
  component: permitted("shipments:write", NewQuotePage),
});
