import { createFileRoute } from "@tanstack/react-router";
import { permitted } from "@/components/permitted";
import { RepackPage } from "@/features/cargo/repacking/repack-page";

export const Route = createFileRoute("/admin/shipments/$id_/repack")({
  component: permitted("shipments:write", RepackPage),
});
