import type { TenantTransaction } from "@tallyship/db/with-tenant";
import type { DomainEvent } from "./events";

export interface PublishedEvent {
  /** The same for every subscriber and every retry, so that handlers can be idempotent. */
  id: string;
  tenant_id: string;
  /** When it happened, as an ISO instant. */
  at: string;
  event: DomainEvent;
}

export interface JobQueue {
  /** Queues each event for each of its subscribers, inside the caller's transaction. */
  enqueue(
    transaction: TenantTransaction,
    published: PublishedEvent | PublishedEvent[],
    notBefore?: Date,
  ): Promise<void>;
}

/** How many of a queue's jobs one server runs at once. `perCompany` is the smaller, so no company takes them all. */
export interface Concurrency {
  total: number;
  perCompany: number;
}

/** Work that follows a commit. Each has its own queue and retries, and may see an event more than once. */
export interface Subscriber<Services> {
  /** Also the name of its queue, so it must never change. */
  name: string;
  concurrency?: Concurrency;
  wants(event: DomainEvent): boolean;
  /** Called in the publishing transaction with the wanted events, to avoid queueing jobs that have nothing to do. */
  neededAmong?(transaction: TenantTransaction, wanted: PublishedEvent[]): Promise<PublishedEvent[]>;
  handle(services: Services, published: PublishedEvent): Promise<void>;
}
