import { westernDigits } from "./typed-values";

/** Only a code's letters and digits, since case and separators get lost when it is read out or retyped. */
export function bareKey(code: string): string {
  return westernDigits(code.normalize("NFKC"))
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]|ـ/gu, "");
}
