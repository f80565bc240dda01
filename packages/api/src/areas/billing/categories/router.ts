import { publicProcedure, userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { byIdInput } from "../../../platform/schemas/fields";
import { deletedOut } from "../../../platform/schemas/outputs";
import { inTenant } from "../../../platform/transactions/transaction";
import { getCategory, listCategories, listCategoryChoices } from "./queries";
import {
  categoryChoicesInput,
  categoryChoicesOut,
  categoryListOut,
  categoryOut,
  createCategoryInput,
  listCategoriesInput,
  updateCategoryInput,
} from "./schemas";
import { createCategory, deleteCategory, updateCategory } from "./write-category";

export const cargoCategoriesRouter = router({
  choices: publicProcedure
    .meta(rest("GET", "/cargo-categories", "The categories that an item can be given"))
    .input(categoryChoicesInput)
    .output(categoryChoicesOut)
    .query(({ ctx: { services, tenant }, input }) =>
      inTenant(services, tenant, { readOnly: true }, async (ctx) => ({
        cargo_categories: await listCategoryChoices(ctx, input.with_archived),
      })),
    ),

  list: userProcedure("records:read")
    .meta(rest("GET", "/admin/cargo-categories", "List cargo categories"))
    .input(listCategoriesInput)
    .output(categoryListOut)
    .query(({ ctx, input }) => listCategories(ctx, input)),

  get: userProcedure("records:read")
    .meta(rest("GET", "/admin/cargo-categories/{id}", "Get a cargo category"))
    .input(byIdInput)
    .output(categoryOut)
    .query(({ ctx, input }) => getCategory(ctx, input.id)),

  create: userProcedure("tariffs:write")
    .meta(rest("POST", "/admin/cargo-categories", "Create a cargo category", 201))
    .input(createCategoryInput)
    .output(categoryOut)
    .mutation(async ({ ctx, input }) => getCategory(ctx, await createCategory(ctx, input))),

  update: userProcedure("tariffs:write")
    .meta(rest("PUT", "/admin/cargo-categories/{id}", "Change, archive or restore a cargo category"))
    .input(updateCategoryInput)
    .output(categoryOut)
    .mutation(async ({ ctx, input }) => {
      await updateCategory(ctx, input);
      return getCategory(ctx, input.id);
    }),

  delete: userProcedure("tariffs:write")
    .meta(rest("DELETE", "/admin/cargo-categories/{id}", "Delete a cargo category, or archive one that is in use"))
    .input(byIdInput)
    .output(deletedOut)
    .mutation(({ ctx, input }) => deleteCategory(ctx, input.id)),
});
