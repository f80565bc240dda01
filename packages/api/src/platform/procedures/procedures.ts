import type { Precondition } from "@tallyship/db/tenant-scope";
import { withLocale } from "@tallyship/i18n/request-locale";
import type { z } from "zod";
import { assertKeyMayCall } from "../access/api-keys";
import { assertCan } from "../access/guards";
import type { Permission } from "../access/role.rules";
import { runHooks } from "../areas";
import { findTenant } from "../as-owner/tenants";
import { aboutToDelete, writeAudit } from "../audit/audit";
import type { Actor, RequestContext, Services, TenantContext, UserContext } from "../context";
import { refusal } from "../errors/errors";
import { assertRoomFor, assertWithinQuota } from "../files/quota";
import { maxUploadMb, readUpload, type UploadKind } from "../files/read-upload";
import { sha256, withStoredFile } from "../files/store";
import { removeUnusedFiles } from "../files/sweep";
import { withCaller } from "../sessions/known-callers";
import { authenticate, type SignedIn, tenantOfToken } from "../sessions/sessions";
import type { Tenant } from "../tenancy/schemas";
import { claimIdempotencyKey } from "../transactions/idempotency";
import { asUser, inTenant } from "../transactions/transaction";
import { assertBounded } from "./bounded-input";
import { keptWith } from "./kept-refusals";
import { chargeStranger, holderOf, tryChargeStranger } from "./stranger-quota";
import { type ProcedureMeta, trpc } from "./trpc";

/** Stands for a customer's user who is linked to no customer, and so reaches no records. */
const NO_CUSTOMER = "00000000-0000-0000-0000-000000000000";

const baseProcedure = trpc.procedure.use(({ ctx, next, getRawInput }) =>
  withLocale(ctx.locale, async () => {
    assertBounded(await getRawInput());
    return next();
  }),
);

/** For anyone, before there is a tenant. */
export const openProcedure = baseProcedure.meta({ public: true });

/** For signing in, which must not depend on a token left over from another company. */
export const signInProcedure = openProcedure.use(async ({ ctx, next }) =>
  next({ ctx: { tenant: await findTenant(ctx) } }),
);

/**
 * For anyone: in the tenant of a valid token, or else the one that the request names. It opens its own transactions
 * with `inTenant`, because it counts failed attempts, and a rollback must not forget those.
 */
export const publicProcedure = openProcedure.use(async ({ ctx, next }) =>
  next({ ctx: { tenant: (await tenantOfToken(ctx)) ?? (await findTenant(ctx)) } }),
);

interface Call {
  type: string;
  path: string;
  input: unknown;
  meta?: ProcedureMeta;
  /** Throws if the user may not make the call. */
  authorise?(user: Actor): void;
  preconditions?: Precondition[];
}

type SignedInContext = TenantContext & Omit<SignedIn, "tenant">;

/** Runs a call in the tenant's transaction, with its idempotency key and its audit entry. */
function transact<Result extends { ok: true; data: unknown } | { ok: false; error: unknown }>(
  request: RequestContext,
  { user, tenant, session }: SignedIn,
  { type, path, input, meta, authorise, preconditions }: Call,
  next: (ctx: SignedInContext) => Promise<Result>,
): Promise<Result> {
  const readOnly = type === "query";
  const customerId = user.role === "customer" ? (user.customer_id ?? NO_CUSTOMER) : undefined;
  const branchId = user.branch_id ?? undefined;
  const changeId = readOnly ? undefined : crypto.randomUUID();
  const scope = { readOnly, customerId, branchId, changeId, preconditions };

  return inTenant(request.services, tenant, scope, async (transaction) => {
    authorise?.(user);
    assertKeyMayCall(user, { type, path });
    const ctx = Object.assign(asUser(transaction, user), { session });
    const run = async () => {
      const result = await next(ctx);
      // `next` returns a failure instead of throwing it, and returning would commit.
      if (!result.ok) throw result.error;
      return result as Result & { ok: true };
    };
    if (readOnly) return run();

    const deleted = meta?.openapi?.method === "DELETE" ? await aboutToDelete(ctx, meta.openapi.path, input) : undefined;
    const audit = (sent: unknown, output: unknown): Promise<void> =>
      writeAudit(ctx, { id: changeId, action: path, input: sent, output, requestId: request.requestId, deleted });
    const isAlwaysOpen = meta?.pastQuota !== undefined;
    if (user.is_stranger && isAlwaysOpen && (await tryChargeStranger(ctx, holderOf(user), { input }))) {
      const result = await run();
      if (meta?.pastQuota === "audited") await audit({}, result.data);
      return result;
    }

    const claim = await claimIdempotencyKey(ctx, request, path, input);
    if ("replay" in claim) return { ok: true, data: claim.replay } as Result;
    const result = await run();
    await Promise.all([audit(input, result.data), claim.remember(result.data)]);
    if (user.is_stranger && !isAlwaysOpen)
      await chargeStranger(ctx, holderOf(user), { input, reply: request.idempotencyKey && result.data });
    return result;
  });
}

/** One middleware does it all, since tRPC copies the call's options for each one that it passes. */
function authenticated(authorise: (user: Actor) => void) {
  return trpc.procedure.use(({ ctx: request, next, type, path, meta, getRawInput }) =>
    withLocale(request.locale, async () => {
      const { services } = request;
      const input = await getRawInput();
      assertBounded(input);
      const proceed = async (ctx: SignedInContext) => {
        const [resolved = input] = await runHooks("resolveInput", ctx, input, { type, restPath: meta?.openapi?.path });
        // tRPC takes both at once, though its types offer only one or the other.
        return next({ ctx, getRawInput: async () => resolved } as { ctx: SignedInContext });
      };
      return withCaller(request, async (signedIn, preconditions) => {
        const { tenant, user } = signedIn;
        const call = { type, path, meta, input, authorise, preconditions };
        const result = await transact(request, signedIn, call, proceed).catch(async (error) => {
          const record = keptWith(error);
          if (record) await inTenant(services, tenant, {}, (ctx) => record(asUser(ctx, user)));
          throw error;
        });
        // The change is saved whatever happens here, and the hourly sweep tries again.
        if (meta?.freesFiles)
          await removeUnusedFiles(services, { tenantId: tenant.id, ofStrangers: user.is_stranger }).catch((err) =>
            services.logger.warn({ err }, "files not swept"),
          );
        return result;
      });
    }),
  );
}

function assertAllowed(user: Actor, permission: Permission | undefined): void {
  if (user.require_password_reset) throw refusal("password_reset_required");
  if (permission) assertCan({ user }, permission);
}

/** For any signed-in user, even one who must still replace a temporary password. */
export const accountProcedure = authenticated(() => {});

/** For signed-in users whose role has `permission`, or for all of them without one. */
export function userProcedure(permission?: Permission) {
  return authenticated((user) => assertAllowed(user, permission));
}

/**
 * A dry run: performs a write and rolls it back, to report its effect. It leaves no audit entry and claims no
 * idempotency key.
 */
export function rehearsalProcedure(permission: Permission) {
  return baseProcedure.use(async ({ ctx: request, next, type, path }) => {
    const { user, tenant } = await authenticate(request);
    assertAllowed(user, permission);
    assertKeyMayCall(user, { type, path });
    return inTenant(request.services, tenant, { branchId: user.branch_id ?? undefined }, async (transaction) => {
      await transaction.db.$executeRaw`SAVEPOINT rehearsal`;
      // Events are queued when the transaction ends, after the rollback.
      const result = await next({ ctx: { ...asUser(transaction, user), publish: async () => {} } });
      if (!result.ok) throw result.error;
      await transaction.db.$executeRaw`ROLLBACK TO rehearsal`;
      return result;
    });
  });
}

/** With a token, a `userProcedure` whose transaction is `ctx.signedIn`. Without one, a `publicProcedure`. */
export function userOrVisitorProcedure(permission: Permission) {
  return openProcedure.use(async ({ ctx: request, next, type, path, getRawInput }) => {
    const proceed = (tenant: Tenant, signedIn?: UserContext) => next({ ctx: { tenant, signedIn } });
    // A bad token is a 401, so that a customer is never silently treated as an anonymous visitor.
    if (!request.token) return proceed(await findTenant(request));
    const login = await authenticate(request);
    assertAllowed(login.user, permission);
    return transact(request, login, { type, path, input: await getRawInput() }, (ctx) => proceed(ctx.tenant, ctx));
  });
}

/** A `userProcedure` for a multipart request. Its file is checked and stored before the transaction, as `ctx.file`. */
export function uploadProcedure(kind: UploadKind, permission?: Permission) {
  const upload = { maxMb: maxUploadMb(kind) };
  return baseProcedure.meta({ upload }).use(async ({ ctx: request, next, type, path, getRawInput }) => {
    const signedIn = await authenticate(request);
    assertAllowed(signedIn.user, permission);
    assertKeyMayCall(signedIn.user, { type, path });
    const content = await readUpload(request.upload, kind);
    const input = { ...((await getRawInput()) as object), file: { name: content.name, sha256: sha256(content.bytes) } };
    const { services, idempotencyKey: key } = request;
    await assertRoomFor(services, signedIn, content.bytes.length, key ? { procedure: path, key } : undefined);
    const stranger_id = signedIn.user.is_stranger ? signedIn.user.id : undefined;
    return withStoredFile(services, signedIn.tenant.id, { ...content, stranger_id }, (record) =>
      transact(request, signedIn, { type, path, input }, async (ctx) => {
        const result = await next({ ctx: { ...ctx, file: await record(ctx) } });
        if (result.ok) await assertWithinQuota(ctx);
        return result;
      }),
    );
  });
}

export interface Preparing {
  services: Services;
  tenantId: string;
  /** A short read-only transaction. */
  read<T>(work: (ctx: UserContext) => Promise<T>): Promise<T>;
}

/** A `userProcedure` that first does slow work, holding no connection. Its result is `ctx.prepared`. */
export function slowProcedure<Input extends z.ZodType, Prepared>(
  permission: Permission,
  schema: Input,
  prepare: (preparing: Preparing, input: z.output<Input>) => Promise<Prepared>,
) {
  return baseProcedure
    .use(async ({ ctx: request, next }) => {
      const signedIn = await authenticate(request);
      assertAllowed(signedIn.user, permission);
      return next({ ctx: { signedIn } });
    })
    .input(schema)
    .use(async ({ ctx: { signedIn, ...request }, next, type, path, input, getRawInput }) => {
      const read: Preparing["read"] = async (work) => {
        const call = { type: "query", path, input };
        return (await transact(request, signedIn, call, async (ctx) => ({ ok: true, data: await work(ctx) }) as const))
          .data;
      };
      const prepared = await prepare(
        { services: request.services, tenantId: signedIn.tenant.id, read },
        input as z.output<Input>,
      );
      return transact(request, signedIn, { type, path, input: await getRawInput() }, (ctx) =>
        next({ ctx: { ...ctx, prepared } }),
      );
    });
}
