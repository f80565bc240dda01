import { createFileRoute } from "@tanstack/react-router";
import { QuotePage } from "@/features/cargo/quote-page/quote-page";
import { localised } from "@/lib/locale";

export const Route = createFileRoute("/admin/bookings/quotes/$id")({ component: localised(QuotePage) });
