import { Link, type LinkProps } from "@tanstack/react-router";
import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useTitle } from "@/lib/use-title";

interface PageProps {
  title: string;
  /** Shown in place of the title, when that is a code or needs markup. */
  heading?: ReactNode;
  badge?: ReactNode;
  subtitle?: ReactNode;
  back?: Pick<LinkProps, "to" | "params" | "search"> & { label: string };
  /** The next sensible action comes last, as the primary button. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, heading, badge, subtitle, back, actions, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <div className="space-y-5">
      <header className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 max-w-full">
          {back && (
            <Link
              to={back.to}
              params={back.params}
              search={back.search}
              className="mb-1 inline-flex min-h-6 items-center gap-0.5 text-muted hover:text-foreground"
            >
              <ChevronLeft className="size-4 rtl:rotate-180" />
              <bdi>{back.label}</bdi>
            </Link>
          )}
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <h1 className="min-w-0 font-semibold text-2xl">{heading ?? <bdi>{title}</bdi>}</h1>
            {badge}
          </div>
          {subtitle && <div className="mt-1 text-muted">{subtitle}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

/** A record's page: the main content, with details beside it on a laptop and below it on a phone. */
export function WithAside({ aside, children }: { aside: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-5 xl:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="space-y-5">{children}</div>
      <div className="space-y-5">{aside}</div>
    </div>
  );
}
