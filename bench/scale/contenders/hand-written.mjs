// The least work that gives Tallyship's replies under the same policies: node:http, and one round trip to PostgreSQL.
// It validates nothing and logs nothing.
import { createServer } from "node:http";
import pg from "pg";
import { READS } from "./hand-written-reads.mjs";
import { CALLERS, callerOf, listen, POOL, REQUEST_ROLE } from "./sign-in.mjs";

const pool = new pg.Pool(POOL);

/** Finding the caller sets the scope. The role is set even for an unknown caller, whose read then finds nothing. */
const scoped = (caller) => `SELECT c.tenant, num_nulls(set_config('role', '${REQUEST_ROLE}', true),
    set_config('app.tenant', coalesce(c.tenant, '00000000-0000-0000-0000-000000000000'), true),
    set_config('app.customer', c.customer, true), set_config('app.branch', c.branch, true))
  FROM (SELECT) always LEFT JOIN (${caller}) c ON true`;
const SCOPES = { session: scoped(CALLERS.session), visitor: scoped(CALLERS.visitor) };

/** Prepared statements that share one Sync, and so one transaction and one packet each way. Each gives one value. */
function send(client, statements) {
  client.prepared ??= new Set();
  const answers = [];
  return new Promise((resolve, reject) =>
    client.query({
      submit(wire) {
        wire.stream.cork();
        for (const { name, text, values } of statements) {
          if (!client.prepared.has(name)) wire.parse({ name, text });
          client.prepared.add(name);
          wire.bind({ statement: name, values });
          wire.execute();
        }
        wire.sync();
        wire.stream.uncork();
      },
      handleDataRow: ({ fields }) => answers.push(fields[0]),
      handleCommandComplete() {},
      handleReadyForQuery: () => resolve(answers),
      handleError: reject,
    }),
  );
}

async function answer(request) {
  const read = READS.find(({ pattern }) => pattern.test(request.url));
  if (!read) return [404];
  const caller = callerOf(request, read.isPublic);
  const client = await pool.connect();
  const [tenant, rows] = await send(client, [
    { name: caller.name, text: SCOPES[caller.name], values: caller.values },
    {
      name: read.name,
      text: `SELECT json_agg(r) FROM (${read.sql}) r`,
      values: read.pattern.exec(request.url).slice(1),
    },
  ]).catch((error) => {
    client.release(true);
    throw error;
  });
  client.release();
  if (!tenant) return [401];
  const body = read.present(JSON.parse(rows ?? "[]"));
  return body ? [200, body] : [404];
}

listen(
  createServer(async (request, response) => {
    const [status, body = {}] = await answer(request).catch(({ message }) => [500, { message }]);
    const json = Buffer.from(JSON.stringify(body));
    response.writeHead(status, { "content-type": "application/json", "content-length": json.length }).end(json);
  }),
);
