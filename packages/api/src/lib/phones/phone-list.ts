// A field with several phones holds them as E.164 numbers, joined as people write them.

const SEPARATOR = " / ";

export function joinPhones(numbers: (string | null | undefined)[]): string | null {
  const all = numbers.filter(Boolean).join(SEPARATOR);
  return (all.includes(SEPARATOR) ? [...new Set(phonesIn(all))].join(SEPARATOR) : all) || null;
}

export function phonesIn(list: string | null | undefined): string[] {
  return list ? list.split(SEPARATOR) : [];
}

/** A customer's messages go to one number, the first. */
export function customerPhones(list: string | null | undefined): Record<"phone" | "other_phones", string | null> {
  const [phone = null, ...others] = phonesIn(list);
  return { phone, other_phones: joinPhones(others) };
}
