interface Classed {
  hs_code: string | null;
  category_id: string | null;
}

/** Lines of one kind are declared and priced alike, so a new line can stand for any of them. */
export const kindOf = ({ hs_code, category_id }: Classed): string => JSON.stringify([hs_code, category_id]);
