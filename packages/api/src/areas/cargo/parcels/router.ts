import { userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { byIdInput } from "../../../platform/schemas/fields";
import { deletedOut } from "../../../platform/schemas/outputs";
import { getParcel, listParcels } from "./queries";
import { announceParcelInput, listParcelsInput, parcelListOut, parcelOut, updateParcelInput } from "./schemas";
import { announceParcel, correctParcel, withdrawParcel } from "./write-parcel";

export const parcelsRouter = router({
  list: userProcedure("own_records:read")
    .meta(rest("GET", "/parcels", "List announced parcels"))
    .input(listParcelsInput)
    .output(parcelListOut)
    .query(({ ctx, input }) => listParcels(ctx, input)),

  get: userProcedure("own_records:read")
    .meta(rest("GET", "/parcels/{id}", "Get an announced parcel"))
    .input(byIdInput)
    .output(parcelOut)
    .query(({ ctx, input }) => getParcel(ctx, input.id)),

  create: userProcedure("requests:write")
    .meta(rest("POST", "/parcels", "Announce a parcel by its courier number", 201))
    .input(announceParcelInput)
    .output(parcelOut)
    .mutation(async ({ ctx, input }) => getParcel(ctx, await announceParcel(ctx, input))),

  update: userProcedure("requests:write")
    .meta(rest("PUT", "/parcels/{id}", "Correct a parcel that is still expected"))
    .input(updateParcelInput)
    .output(parcelOut)
    .mutation(async ({ ctx, input }) => {
      await correctParcel(ctx, input);
      return getParcel(ctx, input.id);
    }),

  delete: userProcedure("requests:write")
    .meta({ ...rest("DELETE", "/parcels/{id}", "Withdraw a parcel that is still expected"), pastQuota: "audited" })
    .input(byIdInput)
    .output(deletedOut)
    .mutation(({ ctx, input }) => withdrawParcel(ctx, input.id)),
});
