import { createFileRoute } from "@tanstack/react-router";
import { QuoteLinkPage } from "@/features/cargo/quotes/link-page";
import { localised } from "@/lib/locale";

export const Route = createFileRoute("/quote/$token")({ component: localised(QuoteLinkPage) });
