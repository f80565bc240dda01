import { createFileRoute } from "@tanstack/react-router";
import { permitted } from "@/components/permitted";
import { EditQuotePage } from "@/features/cargo/quotes/editor-pages";

export const Route = createFileRoute("/admin/bookings/quotes/$id_/edit")({
  component: permitted("shipments:write", EditQuotePage),
});
