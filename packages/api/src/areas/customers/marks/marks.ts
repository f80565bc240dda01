import type { Customer } from "@tallyship/db/client";
import { only, reads } from "@tallyship/db/reads";
import { m } from "@tallyship/i18n/messages";
import { type RawBuilder, sql } from "kysely";
import { bareKey } from "../../../lib/bare-key";
import { invalidFields } from "../../../lib/refusals";
import { keyOf, type TenantContext } from "../../../platform/context";
import { refusal } from "../errors";
import { isWritable, MAX_MARK_LENGTH, markOf, variantOf, withoutMarks } from "./rules";

// A mark, present or former, leads to one customer, whatever its case and separators.

type MarkColumns = Pick<Customer, "shipping_mark" | "former_marks">;

/** For a view of customers. */
export const SHIPPING_MARK = sql<string>`coalesce(customers.shipping_mark, customers.code)`;

/** The id of the customer whose mark this is or was. */
export const holderOf = (mark: string): RawBuilder<string | null> => sql`customer_with_mark(${mark})`;

async function isFree(ctx: TenantContext, mark: string, forCustomer?: string): Promise<boolean> {
  const { holder } = only(await ctx.read(reads.selectNoFrom(holderOf(mark).as("holder"))));
  return bareKey(mark) !== "" && (holder === null || holder === forCustomer);
}

/** The `shipping_mark` of a customer who has chosen none: null, unless their code is someone else's mark. */
export async function defaultMark(ctx: TenantContext, code: string, forCustomer?: string): Promise<string | null> {
  let mark = code;
  while (!(await isFree(ctx, mark, forCustomer))) mark = variantOf(code);
  return mark === code ? null : mark;
}

export async function chosenMark(ctx: TenantContext, typed: string, forCustomer?: string): Promise<string> {
  if (!isWritable(typed)) throw invalidFields({ shipping_mark: m.invalid_mark({ max: MAX_MARK_LENGTH }) });
  if (!(await isFree(ctx, typed, forCustomer))) throw refusal("mark_taken").on("shipping_mark");
  return typed.toUpperCase();
}

interface MarkChanges {
  code: string;
  shipping_mark?: string | null;
  released_marks?: string[];
}

async function nextMark(ctx: TenantContext, customer: Customer, sent: MarkChanges): Promise<string | null> {
  const { code, shipping_mark: typed } = sent;
  if (typed === null) {
    if (!(await isFree(ctx, code, customer.id))) throw refusal("mark_taken").on("shipping_mark");
    return null;
  }
  // A form or a program may send back the mark that it read.
  if (typed && typed !== markOf(customer)) return chosenMark(ctx, typed, customer.id);
  if (customer.shipping_mark || code === customer.code) return customer.shipping_mark;
  return (await isFree(ctx, code, customer.id)) ? null : customer.code;
}

/** A mark that is replaced, also by a change of code, becomes a former one. */
export async function changedMarks(ctx: TenantContext, customer: Customer, sent: MarkChanges): Promise<MarkColumns> {
  const shipping_mark = await nextMark(ctx, customer, sent);
  const ended = [shipping_mark ?? sent.code, ...(sent.released_marks ?? [])];
  return { shipping_mark, former_marks: withoutMarks([...customer.former_marks, markOf(customer)], ended) };
}

async function setFormerMarks(ctx: TenantContext, id: string, former_marks: string[]): Promise<void> {
  await ctx.db.customer.update({ where: keyOf(ctx, id), data: { former_marks } });
}

const allMarksOf = (customer: Customer): string[] => [markOf(customer), ...customer.former_marks];

export function passMarksOn(ctx: TenantContext, merged: Customer, survivor: Customer): Promise<void> {
  return setFormerMarks(ctx, survivor.id, [...survivor.former_marks, ...allMarksOf(merged)]);
}

/** For undoing a merge. Returns the merged customer's marks, without any that has since become someone else's. */
export async function takeMarksBack(ctx: TenantContext, merged: Customer, survivor: Customer): Promise<MarkColumns> {
  await setFormerMarks(ctx, survivor.id, withoutMarks(survivor.former_marks, allMarksOf(merged)));
  const free = await Promise.all(merged.former_marks.map((mark) => isFree(ctx, mark)));
  return {
    shipping_mark: (await isFree(ctx, markOf(merged))) ? merged.shipping_mark : await defaultMark(ctx, merged.code),
    former_marks: merged.former_marks.filter((_, index) => free[index]),
  };
}
