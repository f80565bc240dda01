import { rehearsalProcedure, userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { byIdInput } from "../../../platform/schemas/fields";
import { getRepacking, listRepackings } from "./queries";
import { repack } from "./repack";
import { previewOut, repackedOut, repackInput, repackingListOut, undoInput } from "./schemas";
import { undoRepacking } from "./undo-repacking";

export const repackingsRouter = router({
  list: userProcedure("records:read")
    .meta(rest("GET", "/admin/shipments/{id}/repackings", "List a shipment's repackings, oldest first"))
    .input(byIdInput)
    .output(repackingListOut)
    .query(async ({ ctx, input }) => ({ repackings: await listRepackings(ctx, input.id) })),

  repack: userProcedure("shipments:write")
    .meta(rest("POST", "/admin/shipments/{id}/repackings", "Repack pieces that are on the floor into new ones", 201))
    .input(repackInput)
    .output(repackedOut)
    .mutation(async ({ ctx, input }) => {
      const effects = await repack(ctx, input);
      return { ...effects, ...(await getRepacking(ctx, effects.id)) };
    }),

  previewRepack: rehearsalProcedure("shipments:write")
    .meta(rest("POST", "/admin/shipments/{id}/repacking-preview", "What that would bill or credit, saving nothing"))
    .input(repackInput)
    .output(previewOut)
    .mutation(({ ctx, input }) => repack(ctx, input)),

  undo: userProcedure("shipments:write")
    .meta(rest("POST", "/admin/repackings/{id}/undo", "Bring the old pieces back, and take back what was billed"))
    .input(undoInput)
    .output(repackedOut)
    .mutation(async ({ ctx, input }) => ({
      ...(await undoRepacking(ctx, input)),
      ...(await getRepacking(ctx, input.id)),
    })),

  previewUndo: rehearsalProcedure("shipments:write")
    .meta(rest("POST", "/admin/repackings/{id}/undo-preview", "What undoing would bill or credit, saving nothing"))
    .input(undoInput)
    .output(previewOut)
    .mutation(({ ctx, input }) => undoRepacking(ctx, input)),
});
