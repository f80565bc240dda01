import type { Notification } from "@tallyship/api/areas/messaging/notifications/schemas";
import { m } from "@tallyship/i18n/messages";
import { Link } from "@tanstack/react-router";
import { Archive, ArchiveRestore, type LucideIcon, Mail, MailOpen } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, TONES } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/lib/cn";
import { format } from "@/lib/format";
import { parseParams } from "@/lib/url-state";
import { PRIORITY_LOOKS, TYPE_LOOKS } from "./looks";
import { useMarking } from "./use-marking";

/** Characters that fit a line on a phone. */
const MAX_UNBROKEN = 24;

export function NotificationRow({ notification }: { notification: Notification }): ReactNode {
  const { id, title, message, path, read, archived, withdrawn } = notification;
  const [to = "/", query = ""] = path?.split("?") ?? [];
  const { icon: Icon, tone, label } = TYPE_LOOKS[notification.type];
  const priority = PRIORITY_LOOKS[notification.priority];
  const reading = useMarking(id, read ? "unread" : "read");
  const archiving = useMarking(id, archived ? "unarchive" : "archive");

  return (
    <li
      className={cn(
        "relative grid grid-cols-[auto_minmax(0,1fr)_auto] gap-x-3 px-4 pt-3 pb-1 md:pb-3",
        !read && "bg-accent-soft/40",
        path && "hover:bg-subtle",
      )}
    >
      <span className={cn("row-span-2 grid size-9 place-items-center rounded-full", TONES[tone])}>
        <Icon className="size-4.5" />
      </span>
      <div className="col-span-2 md:col-span-1">
        <div className="flex flex-wrap items-center gap-x-2">
          <h2 className={cn("min-w-0 break-words", read ? "font-medium" : "font-semibold")}>
            {path ? (
              <Link
                to={to}
                search={parseParams(query) as never}
                onClick={read ? undefined : reading.run}
                className="after:absolute after:inset-0"
              >
                {title}
              </Link>
            ) : (
              title
            )}
          </h2>
          {!read && (
            <span role="img" aria-label={m.notifications_is_unread()} className="size-2 rounded-full bg-accent" />
          )}
          {withdrawn && <Badge tone="neutral">{m.notifications_withdrawn()}</Badge>}
          {!withdrawn && priority.tone && <Badge tone={priority.tone}>{priority.label()}</Badge>}
        </div>
        <p
          className={cn(
            "mt-0.5 whitespace-pre-line break-words",
            (read || withdrawn) && "text-muted",
            withdrawn && "line-through",
          )}
        >
          {withWholeCodes(message)}
        </p>
      </div>
      <p className="col-start-2 self-center text-muted text-xs md:mt-1">
        {label()} · <time dateTime={notification.created_at}>{format.instant(notification.created_at)}</time>
      </p>
      <div className="relative -me-2 flex self-center md:col-start-3 md:row-span-2 md:row-start-1">
        <Action
          {...reading}
          icon={read ? Mail : MailOpen}
          label={read ? m.notifications_mark_unread() : m.notifications_mark_read()}
        />
        <Action
          {...archiving}
          icon={archived ? ArchiveRestore : Archive}
          label={archived ? m.notifications_unarchive() : m.notifications_archive()}
        />
      </div>
    </li>
  );
}

/** A line must not break at a code's hyphens: in Arabic its halves would land at opposite ends. */
function withWholeCodes(text: string): ReactNode[] {
  return text.split(/(\w+(?:-\w+)+)/).map((part, index) =>
    index % 2 === 0 || part.length > MAX_UNBROKEN ? (
      part
    ) : (
      <span key={index} className="whitespace-nowrap">
        {part}
      </span>
    ),
  );
}

interface ActionProps {
  icon: LucideIcon;
  label: string;
  isPending: boolean;
  run(): void;
}

// Never disabled, which would drop the keyboard's focus. Pressing twice does no harm.
function Action({ icon: Icon, label, isPending, run }: ActionProps): ReactNode {
  return (
    <Button variant="ghost" size="icon" aria-label={label} title={label} aria-busy={isPending} onClick={run}>
      <Icon className={cn(isPending && "opacity-40")} />
    </Button>
  );
}
