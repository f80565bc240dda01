import { createFileRoute } from "@tanstack/react-router";
import { WarehousePage } from "@/features/cargo/warehouse-page/warehouse-page";
import { localised } from "@/lib/locale";

export const Route = createFileRoute("/admin/warehouse")({ component: localised(WarehousePage) });
