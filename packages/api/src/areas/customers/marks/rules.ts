import { bareKey } from "../../../lib/bare-key";
import { randomCode } from "../../../lib/random-code";

export const MAX_MARK_LENGTH = 30;

export function markOf({ shipping_mark, code }: { shipping_mark: string | null; code: string }): string {
  return shipping_mark ?? code;
}

/** Any supplier can write it, and any scanner can type it. */
export function isWritable(mark: string): boolean {
  return /^[A-Z\d][A-Z\d ./&+#_-]*$/i.test(mark) && bareKey(mark).length >= 2 && mark.length <= MAX_MARK_LENGTH;
}

/** For a code that cannot be a mark itself. It gains letters, since digits could spell a later customer's code. */
export const variantOf = (code: string): string => `${code}-${randomCode(3, "ABCDEFGHJKMNPQRSTUVWXYZ")}`;

export function withoutMarks(marks: string[], removed: string[]): string[] {
  const keys = new Set(removed.map(bareKey));
  return marks.filter((mark) => !keys.has(bareKey(mark)));
}
