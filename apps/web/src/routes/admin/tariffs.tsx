import { createFileRoute } from "@tanstack/react-router";
import { TariffsPage } from "@/features/billing/tariff-page/tariffs-page";
import { localised } from "@/lib/locale";

export const Route = createFileRoute("/admin/tariffs")({ component: localised(TariffsPage) });
