import type { Database } from "@tallyship/db/database";
import type { TenantTransaction } from "@tallyship/db/with-tenant";
import type { Locale } from "@tallyship/i18n/locales";
import type { RenderRequest } from "@tallyship/pdf/props/request";
import type { CalendarDate } from "../lib/calendar";
import type { LoadPlan, LoadRequest } from "../lib/packing/plan";
import type { Role } from "./access/role.rules";
import type { DomainEvent } from "./jobs/events";
import type { JobQueue } from "./jobs/jobs";
import type { Mailer, Texter } from "./providers";
import type { Sealer } from "./sessions/sealing";
import type { Tenant } from "./tenancy/schemas";

export interface Logger {
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
  error(fields: object, message: string): void;
}

export interface FileKey {
  tenant_id: string;
  id: string;
}

/** Holds bytes and nothing else. A file never changes: a new version gets a new id. */
export interface FileStore {
  put(key: FileKey, bytes: Uint8Array): Promise<void>;
  /** Fails with the code ENOENT if there is none. */
  get(key: FileKey): Promise<Buffer>;
  /** Succeeds if it is already gone. */
  remove(key: FileKey): Promise<void>;
  /** For a store that has folders: removes those of a deleted company, unless they still hold files. */
  removeFolders?(tenantId: string): Promise<void>;
}

export interface RenderOptions {
  /** No request is waiting for this document, so it must not delay documents that a request is waiting for. */
  background?: boolean;
  /** From 0 to 1. */
  onProgress?(share: number): void;
}

export interface Renderer {
  render(tenantId: string, request: RenderRequest, options?: RenderOptions): Promise<Uint8Array>;
}

export interface LoadPlanner {
  /** Runs outside this thread. */
  plan(tenantId: string, request: LoadRequest): Promise<LoadPlan>;
}

/** What the server gives the API at start-up. A feature that needs more augments this interface. */
export interface Services {
  database: Database;
  jobs: JobQueue;
  files: FileStore;
  renderer: Renderer;
  planner: LoadPlanner;
  mailer?: Mailer;
  texter: Texter;
  logger: Logger;
  clock(): Date;
  secretKey: string;
  /** Where people reach the server, without a final slash, if the operator has said. Never guessed, nor taken from a request. */
  publicUrl?: string;
  /** `<slug>.<baseHost>` selects a tenant. */
  baseHost: string;
}

export interface Upload {
  name: string;
  bytes: Buffer;
}

/** One request, before anything in it is trusted. */
export interface RequestContext {
  services: Services;
  requestId: string;
  locale: Locale;
  clientAddress: string;
  userAgent?: string;
  token?: string;
  tenantSlug?: string;
  host?: string;
  /** The address that was called. Anyone can set it, so it goes only into the reply to this caller. */
  origin?: string;
  idempotencyKey?: string;
  upload?: Upload;
}

/** Inside one tenant's transaction. Whatever is done through it commits together or not at all. */
export interface TenantContext extends Sealer, Pick<TenantTransaction, "db" | "read" | "readSql"> {
  tenant: Tenant;
  now: Date;
  /** The time zone of the caller's branch, or else the company's. */
  timezone: string;
  /** Today in `timezone`. It dates documents and their numbers. */
  today: CalendarDate;
  /** Today in the company's time zone, for what must agree across branches: which prices apply, and what is overdue. */
  companyToday: CalendarDate;
  hasMailServer: boolean;
  publicUrl: string | undefined;
  /** The full address of one of the company's pages, for a QR code or a message. Undefined without `publicUrl`. */
  link(path: `/${string}`): string | undefined;
  /** Queues the event in this transaction, so subscribers hear of it only if it commits. */
  publish(event: DomainEvent, notBefore?: Date): Promise<void>;
  /** The same for bulk work, whose events are queued at once and not held until its end. */
  publishAll(events: DomainEvent[]): Promise<void>;
  /** Bulk work calls it before each statement, so that other companies' requests get the processor first. */
  giveWay(): Promise<void>;
}

export interface Actor {
  id: string;
  name: string;
  role: Role;
  require_password_reset: boolean;
  customer_id: string | null;
  branch_id?: string | null;
  branch_timezone?: string | null;
  is_api_key?: boolean;
  /** True for an unconfirmed customer. */
  is_stranger?: boolean;
}

export interface UserContext extends TenantContext {
  user: Actor;
}

/** A record's primary key, for Prisma's `where`. */
export function keyOf(ctx: TenantContext, id: string): { tenant_id_id: { tenant_id: string; id: string } } {
  return { tenant_id_id: { tenant_id: ctx.tenant.id, id } };
}
