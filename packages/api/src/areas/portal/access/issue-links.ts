import type { Customer, Shipment } from "@tallyship/db/client";
import { m } from "@tallyship/i18n/messages";
import type { z } from "zod";
import { invalidFields } from "../../../lib/refusals";
import { findTenant } from "../../../platform/as-owner/tenants";
import { keyOf, type RequestContext, type TenantContext, type UserContext } from "../../../platform/context";
import { limitPublicForm } from "../../../platform/procedures/throttle";
import { linkForCaller, tenantOfLink } from "../../../platform/sessions/link-tokens";
import { inTenant } from "../../../platform/transactions/transaction";
import { assertMayGiveLogins } from "../../company";
import {
  ADDRESS_FIELDS,
  createLink,
  fieldOf,
  findGrant,
  getLink,
  hasAccount,
  INVITATION_DAYS,
  isShutOut,
  type Link,
  openLink,
  renew,
} from "../../customers";
import { availableChannels, CHANNELS, type Channel, queueMessages } from "../../messaging";
import { refusal } from "../errors";
import { linkMessage } from "./link-message";
import type { GrantAccessInput, grantedAccessOut, RequestLinkInput } from "./schemas";

const DAY_MS = 86_400_000;
const PAGES = { guest: "guest", magic: "magic", full: "invitation" };

export async function grantAccess(
  ctx: UserContext & Pick<RequestContext, "origin">,
  input: GrantAccessInput,
): Promise<z.input<typeof grantedAccessOut>> {
  const { mode } = input;
  const customer = await ctx.db.customer.findUnique({ where: keyOf(ctx, input.id), include: { user: true } });
  if (!customer) throw refusal("customer_not_found");
  if (mode !== "guest") assertMayGiveLogins(ctx, "mode");
  const shipment = mode === "guest" ? await shipmentToFollow(ctx, input) : undefined;
  if (isShutOut(customer)) throw refusal("access_closed");
  if (mode === "full" && hasAccount(customer.user)) throw refusal("customer_has_account");
  const addresses = CHANNELS.filter((channel) => input.channels?.includes(channel)).map((channel) => ({
    channel,
    recipient: addressFor(customer, channel),
  }));

  // Staff may paste a copied link into a message to either address.
  const isCopied = addresses.length === 0 || input.channels?.includes("copy");
  const sent_to = ADDRESS_FIELDS.filter((field) =>
    isCopied ? customer[field] : addresses.some(({ channel }) => fieldOf(channel) === field),
  );

  const days = input.duration_days ?? (mode === "full" ? INVITATION_DAYS : undefined);
  const expires_at = days ? new Date(ctx.now.getTime() + days * DAY_MS) : null;
  const grant = { mode, shipment_id: shipment?.id, sent_to, expires_at, author_id: ctx.user.id };
  const { id, token } = await createLink(ctx, customer, grant);
  const path = `/${PAGES[mode]}/${token}` as const;

  const message = linkMessage(ctx, customer, {
    kind: mode,
    path,
    expires_at,
    tracking_number: shipment?.tracking_number,
  });
  const deliveries = await queueMessages(
    ctx,
    addresses.map((address) => ({ ...message, ...address, author_id: ctx.user.id })),
  );
  const isHeldUp = mode === "magic" && customer.user?.require_password_reset;
  const warnings = isHeldUp ? [{ code: "temporary_password", message: m.access_temporary_password() }] : [];
  if (!ctx.publicUrl) warnings.push({ code: "no_public_url", message: m.outbox_link_local() });
  return { ...(await getLink(ctx, id)), url: linkForCaller(ctx, path), token, deliveries, warnings };
}

async function shipmentToFollow(ctx: TenantContext, { id, shipment_id }: GrantAccessInput): Promise<Shipment> {
  const shipment = shipment_id && (await ctx.db.shipment.findFirst({ where: { id: shipment_id, customer_id: id } }));
  if (!shipment) throw refusal("shipment_not_found").on("shipment_id");
  if (shipment.status === "delivered" || shipment.archived_at) throw refusal("nothing_to_follow").on("shipment_id");
  return shipment;
}

function addressFor({ email, phone }: Customer, channel: Channel): string {
  const address = channel === "email" ? email : phone;
  if (address) return address;
  throw invalidFields({ channels: channel === "email" ? m.invalid_no_email_on_file() : m.invalid_no_phone_on_file() });
}

/**
 * Sends a customer a new magic link, identified by their email or an earlier link. An unknown email is not an error.
 */
export async function requestLink(request: RequestContext, { email, token }: RequestLinkInput): Promise<void> {
  const { services } = request;
  const tenant = token ? await tenantOfLink(request, "access_link", token) : await findTenant(request);
  const grantOf = async (ctx: TenantContext): Promise<Link | undefined> =>
    token ? (await openLink(ctx, token, ["magic"])).grant : findGrant(ctx, { email: email ?? "" });

  const holder = token ? (await inTenant(services, tenant, { readOnly: true }, grantOf))?.customer : undefined;
  await limitPublicForm(request, tenant.id, "link-request", holder ? (holder.email ?? holder.phone) : email);
  await inTenant(services, tenant, {}, async (ctx) => {
    const grant = await grantOf(ctx);
    if (grant) await sendRenewal(ctx, grant);
  });
}

async function sendRenewal(ctx: TenantContext, grant: Link): Promise<void> {
  const { customer } = grant;
  const channel = await renewalChannel(ctx, customer);
  if (!channel) throw refusal("no_address_on_file");
  const message = linkMessage(ctx, customer, { kind: "renewal", path: await renew(ctx, grant, channel, 1) });
  await queueMessages(ctx, [{ ...message, channel, recipient: addressFor(customer, channel) }]);
}

/** Prefers a channel that sends automatically. Failing that, staff can still send a WhatsApp message by hand. */
async function renewalChannel(ctx: TenantContext, { email, phone }: Customer): Promise<Channel | undefined> {
  if (email && (ctx.hasMailServer || !phone)) return "email";
  if (!phone) return undefined;
  return (await availableChannels(ctx)).sms ? "sms" : "whatsapp";
}
