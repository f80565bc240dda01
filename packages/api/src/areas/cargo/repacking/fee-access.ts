import { can } from "../../../platform/access/role.rules";
import type { UserContext } from "../../../platform/context";

/** Cancelling an invoice is a manager's act, except for a clerk's own fee on which nothing is paid. */
export function mayTakeBackFee({ user }: UserContext, authorId: string, fee: { amount_paid: bigint }): boolean {
  return (authorId === user.id && fee.amount_paid === 0n) || can(user.role, "invoices:cancel");
}
