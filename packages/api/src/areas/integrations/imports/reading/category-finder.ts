import { m } from "@tallyship/i18n/messages";
import { searchText } from "../../../../lib/search-text";
import type { CategoryChoice } from "../../../billing/browser";
import { shown } from "./cell-text";
import { choicesOf, type Line } from "./line";
import { MAX_ASKED_SINGLY } from "./questions";

export type CategoryFinder = (line: Line) => CategoryChoice | undefined;

const NONE = "none";
const GENERAL = choicesOf({ [NONE]: [m.category_general] });

/** Finds a row's category by name. A category decides a price, so any other name is asked about. */
export function categoryFinder(categories: CategoryChoice[]): CategoryFinder {
  const byName = new Map(categories.map((category) => [searchText(category.name), category]));
  const asked = new Set<string>();
  return (line) => {
    const column = line.column("category");
    if (categories.length === 0) {
      // The preview then lists the column as left out.
      if (column) Object.assign(column, { field: null, meaning: undefined });
      return undefined;
    }
    const typed = line.filled("category");
    const key = searchText(typed).replace(/\s+/g, " ");
    if (!typed || byName.has(key) || GENERAL.has(key)) return byName.get(key);

    if (asked.size < MAX_ASKED_SINGLY) asked.add(key);
    const isSingle = asked.has(key);
    const answer = line.ask("category", isSingle ? `category:${key.slice(0, 60)}` : "category", () => ({
      kind: "category",
      text: isSingle ? m.import_ask_category({ name: shown(typed) }) : m.import_ask_categories(),
      example: shown(typed),
      readings: [
        { answer: NONE, label: m.category_general() },
        ...(isSingle ? categories.map(({ id, name }) => ({ answer: id, label: name })) : []),
      ],
    }));
    return categories.find(({ id }) => id === answer);
  };
}
