import { countEach, given, only, reads } from "@tallyship/db/reads";
import type { z } from "zod";
import type { TenantContext, UserContext } from "../../../platform/context";
import type { Download } from "../../../platform/files/schemas";
import { readPage } from "../../../platform/paging/read-page";
import { foundBySearch } from "../../../platform/paging/search";
import { seesTallies, tallied, talliesOf } from "../../../platform/paging/tallies";
import { refusal } from "../errors";
import { TICKET_STATUSES, type TicketStatus } from "./status.rules";
import type { ListTicketsInput, replyOut, TicketFileInput, ticketListOut, ticketOut } from "./tickets.schemas";
import { fileView, presentReply, presentTicket, replyView, ticketSummaryView, ticketView } from "./view";

export async function getReply(ctx: UserContext, id: string): Promise<z.input<typeof replyOut>> {
  return presentReply(ctx, only(await ctx.read(replyView.where("id", "=", id))));
}

export async function getTicket(ctx: UserContext, id: string): Promise<z.input<typeof ticketOut>> {
  const [ticket] = await ctx.read(ticketView.where("id", "=", id));
  if (!ticket) throw refusal("ticket_not_found");
  return presentTicket(ctx, ticket);
}

export async function listTickets(ctx: TenantContext, input: ListTicketsInput): Promise<z.input<typeof ticketListOut>> {
  const { status, category, priority, customer_id, shipment_id } = input;
  const tickets = ticketSummaryView
    .where((eb) => eb.and(given({ status, category, priority, customer_id, shipment_id })))
    .where(await foundBySearch(ctx, "tickets", input.search));
  const { rows, page } = await readPage(ctx, input, tickets, { tally: "tickets" });
  return { ...page, tickets: rows };
}

const statusCounts = reads.selectFrom("tickets").select(countEach("status", TICKET_STATUSES));
const statusTallies = talliesOf("tickets").select((eb) =>
  TICKET_STATUSES.map((status) => tallied(eb("status", "=", status)).as(status)),
);

export async function countTickets(ctx: TenantContext): Promise<Record<TicketStatus, number>> {
  return only(await (seesTallies(ctx) ? ctx.read(statusTallies) : ctx.read(statusCounts)));
}

export async function ticketFile(ctx: TenantContext, { id, file_id, thumbnail }: TicketFileInput): Promise<Download> {
  const [row] = await ctx.read(fileView.where("id", "=", file_id).where("ticket_id", "=", id));
  if (!row) throw refusal("file_not_found");
  if (thumbnail && row.file.width === null) throw refusal("no_thumbnail");
  return { ...row.file, thumbnail: thumbnail === true };
}
