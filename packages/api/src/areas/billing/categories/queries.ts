import { allOf, type RowOf, reads, rowsOf } from "@tallyship/db/reads";
import { type AliasedRawBuilder, sql } from "kysely";
import type { TenantContext } from "../../../platform/context";
import { readPage } from "../../../platform/paging/read-page";
import { hasEachWord } from "../../../platform/paging/search";
import type { Page } from "../../../platform/schemas/lists";
import { refusal } from "../errors";
import type { CategoryChoice, CategoryView, ListCategoriesInput } from "./schemas";

/** The name of the category whose id is in `column`. */
export function categoryName(column: string): AliasedRawBuilder<string | null, "category_name"> {
  return sql<string | null>`(SELECT name FROM cargo_categories WHERE cargo_categories.id = ${sql.ref(column)})`.as(
    "category_name",
  );
}

export function isCategoryArchived(column: string): AliasedRawBuilder<boolean, "category_archived"> {
  return sql<boolean>`((SELECT archived_at FROM cargo_categories WHERE cargo_categories.id = ${sql.ref(column)}) IS NOT NULL)`.as(
    "category_archived",
  );
}

const categoryView = rowsOf("cargo_categories", "tenant_id", "search_text");

export const categoryChoices = reads
  .selectFrom("cargo_categories")
  .select(["id", "name", "shipment_type", sql<boolean>`archived_at IS NOT NULL`.as("archived")])
  .orderBy("search_text");

export function listCategoryChoices(ctx: TenantContext, withArchived?: boolean | null): Promise<CategoryChoice[]> {
  return ctx.read(withArchived ? categoryChoices : categoryChoices.where("archived_at", "is", null));
}

export async function getCategory(ctx: TenantContext, id: string): Promise<RowOf<typeof categoryView>> {
  const [category] = await ctx.read(categoryView.where("id", "=", id));
  if (!category) throw refusal("category_not_found");
  return category;
}

export async function listCategories(
  ctx: TenantContext,
  input: ListCategoriesInput,
): Promise<Page & { cargo_categories: CategoryView[] }> {
  const { shipment_type, archived, search } = input;
  const categories = categoryView.where((eb) =>
    allOf([
      eb("archived_at", archived ? "is not" : "is", null),
      shipment_type && eb.or([eb("shipment_type", "is", null), eb("shipment_type", "=", shipment_type)]),
      hasEachWord("cargo_categories", search),
    ]),
  );
  const { rows, page } = await readPage(ctx, input, categories);
  return { ...page, cargo_categories: rows };
}
