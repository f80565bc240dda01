import { thinTracks } from "@tallyship/api/areas/cargo/vessels/thin-tracks.as-owner";
import { finishDeletingTenants } from "@tallyship/api/areas/company/installation/delete-tenant.as-owner";
import type { Logger, Services } from "@tallyship/api/platform/context";
import { sweepFiles } from "@tallyship/api/platform/files/sweep";
import type { JobQueue, Subscriber } from "@tallyship/api/platform/jobs/jobs";
import { ownerRows } from "@tallyship/api/platform/transactions/query";
import { purgeExpired } from "@tallyship/api/retention";
import { ADVISORY_LOCKS, holdingLock } from "@tallyship/db/connections";
import type { Database, OpenDatabase } from "@tallyship/db/database";
import { REQUEST_ROLE } from "@tallyship/db/tenant-scope";
import PgBoss from "pg-boss";
import { z } from "zod";
import { indexJobsByCompany } from "./jobs/job-table";
import { JOB_LIMIT_SECONDS, runWorkers, type Workers } from "./jobs/workers";

export interface RunningJobQueue extends JobQueue {
  startWorkers(services: Services): Promise<void>;
  stop(): Promise<void>;
}

const PURGE_QUEUE = "purge-expired";
const STOP_GRACE_MS = 10_000;
const WAKE_AFTER_MS = 50;
const RETRIES = { retryLimit: 10, retryDelay: 5, retryBackoff: true, expireInSeconds: JOB_LIMIT_SECONDS };
/** pg-boss applies these every two minutes. */
export const RETENTION = { archiveCompletedAfterSeconds: 12 * 3600, deleteAfterDays: 7 };

// Requests may add jobs but not read them.
const LET_REQUESTS_ENQUEUE = `
  GRANT USAGE ON SCHEMA pgboss TO ${REQUEST_ROLE};
  GRANT INSERT, SELECT (id) ON pgboss.job TO ${REQUEST_ROLE};
  GRANT SELECT ON pgboss.queue TO ${REQUEST_ROLE}`;

export async function openJobQueue(
  database: OpenDatabase,
  subscribers: Subscriber<Services>[],
  logger: Logger,
): Promise<RunningJobQueue> {
  const boss = new PgBoss({ ...RETENTION, db: { executeSql: database.queryAsOwner } });
  boss.on("error", (err) => logger.error({ err }, "job queue failed"));
  // pg-boss fails when two servers install its tables at once.
  await holdingLock(database.pool, ADVISORY_LOCKS.jobQueue, async () => {
    await boss.start();
    for (const name of [PURGE_QUEUE, ...subscribers.map((subscriber) => subscriber.name)]) await boss.createQueue(name);
    await database.queryAsOwner(LET_REQUESTS_ENQUEUE);
    await indexJobsByCompany(database);
  });

  let workers: Workers | undefined;

  return {
    async enqueue(transaction, events, startAfter) {
      const jobsOf = async ({ name, wants, neededAmong }: Subscriber<Services>) => {
        const wanted = [events].flat().filter(({ event }) => wants(event));
        const needed = neededAmong && wanted.length > 0 ? await neededAmong(transaction, wanted) : wanted;
        return needed.map((data) => ({ ...RETRIES, name, data, startAfter }));
      };
      const jobs = (await Promise.all(subscribers.map(jobsOf))).flat();
      if (jobs.length === 0) return;
      // One statement however many subscribers there are, so that adding one slows no request.
      await boss.insert(jobs, { db: { executeSql: transaction.query } });
      if (startAfter) return;
      // Only a hint: a worker that looks before the commit, or runs on another server, finds the job at its next poll.
      for (const { name, data } of jobs) setTimeout(() => workers?.wake(name, data.tenant_id), WAKE_AFTER_MS).unref();
    },

    async startWorkers(services) {
      workers = runWorkers(boss, services, subscribers);
      await boss.work(PURGE_QUEUE, { pollingIntervalSeconds: 60 }, async () => {
        await purgeExpired(database);
        await sweepFiles(services);
        await thinTracks(database, services.clock());
        await finishDeletingTenants(services);
      });
      await boss.schedule(PURGE_QUEUE, "17 * * * *");
    },

    async stop() {
      await Promise.all([workers?.stop(STOP_GRACE_MS), boss.stop({ wait: true, timeout: STOP_GRACE_MS })]);
    },
  };
}

const backlogRow = z.object({ queue: z.string(), due: z.int(), seconds: z.number() });

/** For each queue, how many jobs are due and how long the oldest has waited. */
export function readBacklog(database: Database): Promise<z.output<typeof backlogRow>[]> {
  return ownerRows(
    database,
    backlogRow,
    `SELECT q.name AS queue, count(j.id)::int AS due,
       coalesce(extract(epoch FROM now() - min(j.start_after)), 0)::float8 AS seconds
     FROM pgboss.queue q LEFT JOIN pgboss.job j ON j.name = q.name AND j.state < 'active' AND j.start_after <= now()
     WHERE NOT starts_with(q.name, '__') GROUP BY 1`,
  );
}
