import { userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { listPieces } from "../shipments/list-pieces";
import { piecesOut } from "../shipments/output.schemas";
import { listFloor, listFloorGroups, listFloorRoutes } from "./queries";
import {
  floorGroupsInput,
  floorGroupsOut,
  floorListOut,
  floorRoutesOut,
  listFloorInput,
  setShelfInput,
} from "./schemas";
import { setShelf } from "./set-shelf";

export const floorRouter = router({
  list: userProcedure("records:read")
    .meta(rest("GET", "/admin/warehouse/floor", "List received cargo in no container, by shipment and shelf"))
    .input(listFloorInput)
    .output(floorListOut)
    .query(({ ctx, input }) => listFloor(ctx, input)),

  groups: userProcedure("records:read")
    .meta(rest("GET", "/admin/warehouse/floor/groups", "Add that cargo up by destination, customer, shelf or age"))
    .input(floorGroupsInput)
    .output(floorGroupsOut)
    .query(({ ctx, input }) => listFloorGroups(ctx, input)),

  routes: userProcedure("records:read")
    .meta(rest("GET", "/admin/warehouse/floor/routes", "What waits on each route, and the room in its containers"))
    .output(floorRoutesOut)
    .query(({ ctx }) => listFloorRoutes(ctx)),

  setShelf: userProcedure("shipments:write")
    .meta(rest("PUT", "/admin/shipments/{id}/shelf", "Put some pieces on a shelf, or all that are on the floor"))
    .input(setShelfInput)
    .output(piecesOut)
    .mutation(async ({ ctx, input }) => {
      await setShelf(ctx, input);
      return listPieces(ctx, input.id);
    }),
});
