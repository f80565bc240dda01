import { createHmac } from "node:crypto";
import { z } from "zod";
import type { RequestContext, UserContext } from "../context";
import { refusal } from "../errors/errors";
import { withoutSecrets } from "../sessions/secrets";
import { execute, queryRows } from "./query";

export type Claim = { replay: unknown } | { remember(response: unknown): Promise<void> };

const MAX_KEY_LENGTH = 255;

const keyRow = z.object({ key: z.string() });

/**
 * The key is inserted in the request's transaction. A concurrent duplicate waits on that row, then replays the reply if
 * this request committed, or does the work itself if it did not.
 */
export async function claimIdempotencyKey(
  ctx: UserContext,
  request: RequestContext,
  procedure: string,
  input: unknown,
): Promise<Claim> {
  const key = request.idempotencyKey;
  if (key === undefined) return { remember: async () => {} };
  if (key === "" || key.length > MAX_KEY_LENGTH) throw refusal("idempotency_key_invalid");

  const user_id = ctx.user.id;
  // An HMAC, because a body may hold a password, and a plain hash of that could be brute-forced offline.
  const request_hash = createHmac("sha256", request.services.secretKey).update(canonicalJson(input)).digest("hex");
  const [claimed] = await queryRows(ctx, keyRow)`
    INSERT INTO idempotency_keys (user_id, procedure, key, request_hash)
    VALUES (${user_id}, ${procedure}, ${key}, ${request_hash}) ON CONFLICT DO NOTHING RETURNING key`;

  if (claimed) {
    return {
      remember: (response) => execute(ctx)`
        UPDATE idempotency_keys SET response = ${withoutSecrets(response)}
        WHERE user_id = ${user_id} AND procedure = ${procedure} AND key = ${key}`,
    };
  }
  const first = await ctx.db.idempotencyKey.findFirstOrThrow({ where: { user_id, procedure, key } });
  if (first.request_hash !== request_hash) throw refusal("idempotency_key_reused");
  if (first.response === null) throw refusal("reply_erased");
  return { replay: JSON.parse(first.response) };
}

export function canonicalJson(input: unknown): string {
  return JSON.stringify(input ?? {}, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
