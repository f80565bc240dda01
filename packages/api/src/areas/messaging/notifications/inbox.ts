import type { Notification, Prisma } from "@tallyship/db/client";
import { given, rowsOf } from "@tallyship/db/reads";
import type { Locale } from "@tallyship/i18n/locales";
import { isTeamRole } from "../../../platform/access/role.rules";
import type { UserContext } from "../../../platform/context";
import { countUpToCap, readPage } from "../../../platform/paging/read-page";
import { MAX_EXACT_TOTAL, type Page } from "../../../platform/schemas/lists";
import { refusal } from "../errors";
import type { Details, Kind } from "./kinds.rules";
import { pathOf } from "./paths";
import type { ListNotificationsInput, NotificationView } from "./schemas";
import { word } from "./wording";

type ReaderContext = UserContext & { locale: Locale };

const UNREAD = { read_at: null, archived_at: null };

/** Row-level security filters by tenant and customer but not by user, so every query here takes one of these. */
function ownersFor({ user }: UserContext): Partial<Pick<Notification, "user_id" | "customer_id" | "type">>[] {
  if (isTeamRole(user.role)) return [{ user_id: user.id }];
  // A former team member who is now a customer must not see the team's notifications about other customers.
  const personal = { user_id: user.id, type: "security" } as const;
  return user.customer_id ? [personal, { customer_id: user.customer_id }] : [personal];
}

const own = (ctx: UserContext): Prisma.NotificationWhereInput => ({ shown: true, OR: ownersFor(ctx) });

const shownView = rowsOf("notifications").where("shown", "=", true);

function inboxOf(ctx: UserContext): typeof shownView {
  return shownView.where((eb) => eb.or(ownersFor(ctx).map((owner) => eb.and(owner))));
}

function present({ locale, user }: ReaderContext, row: Notification): NotificationView {
  const [kind, details] = [row.kind as Kind, row.details as Details];
  const { title, body } = word(locale, kind, details);
  const withdrawn = details.records.every(({ ended }) => ended === "mistaken");
  const path = withdrawn ? null : pathOf(kind, details, isTeamRole(user.role) ? "team" : "customer");
  const marks = { withdrawn, read: row.read_at !== null, archived: row.archived_at !== null };
  return { ...row, ...marks, title, message: body, path };
}

export async function listNotifications(
  ctx: ReaderContext,
  input: ListNotificationsInput,
): Promise<Page & { notifications: NotificationView[]; unread_count: number }> {
  const notifications = inboxOf(ctx)
    .where((eb) => eb.and(given({ type: input.type, priority: input.priority })))
    .where("archived_at", input.archived ? "is not" : "is", null)
    .$if(input.unread != null, (rows) => rows.where("read_at", input.unread ? "is" : "is not", null));
  const [{ rows, page }, unread_count] = await Promise.all([readPage(ctx, input, notifications), countUnread(ctx)]);
  return { ...page, notifications: rows.map((row) => present(ctx, row)), unread_count };
}

/** Newest first, with the archived ones last. */
export async function allNotifications(ctx: ReaderContext): Promise<NotificationView[]> {
  const all = inboxOf(ctx)
    .orderBy((eb) => eb("archived_at", "is not", null))
    .orderBy("created_at", "desc")
    .orderBy("id", "desc");
  return (await ctx.read(all)).map((row) => present(ctx, row));
}

export async function countUnread(ctx: UserContext): Promise<number> {
  const unread = inboxOf(ctx)
    .clearSelect()
    .select("created_at")
    .where((eb) => eb.and(UNREAD));
  return Math.min(await countUpToCap(ctx, unread.orderBy("created_at", "desc")), MAX_EXACT_TOTAL);
}

export async function markNotification(
  ctx: ReaderContext,
  id: string,
  data: Partial<Pick<Notification, "read_at" | "archived_at">>,
): Promise<NotificationView> {
  const [row] = await ctx.db.notification.updateManyAndReturn({ where: { ...own(ctx), id }, data });
  if (!row) throw refusal("not_found");
  return present(ctx, row);
}

export async function markAllRead(ctx: UserContext): Promise<void> {
  await ctx.db.notification.updateMany({ where: { ...own(ctx), ...UNREAD }, data: { read_at: ctx.now } });
}
