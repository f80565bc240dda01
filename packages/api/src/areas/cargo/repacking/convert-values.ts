import { big, formatMinor, roundToMinor } from "../../../lib/money";
import { keyOf, type TenantContext } from "../../../platform/context";
import { linesIn, toStore } from "./lines";

/** For a change of the base currency, since undoing a repacking brings its declared values back. */
export async function convertRepackedValues(ctx: TenantContext, currency: string, rate: string): Promise<void> {
  const convert = (value: string): string => formatMinor(roundToMinor(big(value).times(rate), currency), currency);
  const converted = (stored: unknown) =>
    toStore(linesIn(stored).map((line) => ({ ...line, value: line.value && convert(line.value) })));
  for (const { id, old_lines, new_lines } of await ctx.db.repacking.findMany())
    await ctx.db.repacking.update({
      where: keyOf(ctx, id),
      data: { old_lines: converted(old_lines), new_lines: converted(new_lines) },
    });
}
