import { uploadProcedure, userProcedure } from "../../../platform/procedures/procedures";
import { rest, router } from "../../../platform/procedures/trpc";
import { byIdInput } from "../../../platform/schemas/fields";
import { attachmentOut, getAttachment } from "../../company";
import { ownLabelWarnings } from "../parcels/own-labels";
import { claimCargo } from "./claim-cargo";
import { listDropOffs } from "./drop-offs";
import {
  changesInput,
  claimInput,
  conditionInput,
  createUnclaimedInput,
  disposeInput,
  finishStrippingInput,
  listMissingInput,
  listUnclaimedInput,
  lookUpInput,
  photoInput,
  pieceNoteInput,
  receiveInput,
  scanInput,
  settleScansInput,
  writeOffInput,
} from "./input.schemas";
import { loadingCheck, settleRefusedScans } from "./loading-check";
import { lookUp } from "./look-up";
import { markFound, markMissing, writeOff } from "./lose-and-find";
import { latestLoss, listMissing } from "./missing-pieces";
import {
  changesOut,
  dropOffListOut,
  loadingCheckOut,
  lookUpOut,
  missingListOut,
  missingPieceOut,
  partlyAboardOut,
  receivedOut,
  scanOut,
  snapshotOut,
  strippingOut,
  unclaimedListOut,
  unclaimedOut,
  warehousePieceOut,
} from "./output.schemas";
import { partlyAboard } from "./partly-aboard";
import { addDropOffPhoto, addPiecePhoto, addUnclaimedPhoto } from "./photos";
import { receiveCargo } from "./receive-cargo";
import { getReceived } from "./received";
import { changeCondition } from "./report-condition";
import { scanPiece } from "./scan-piece";
import { presentScan } from "./scans";
import { takeSnapshot } from "./snapshot";
import { snapshotChanges } from "./snapshot-changes";
import { finishStripping } from "./strip-container";
import { strippingReport } from "./stripping";
import { createUnclaimed, disposeOfUnclaimed, getUnclaimed, listUnclaimed, reopenUnclaimed } from "./unclaimed";

export const warehouseRouter = router({
  snapshot: userProcedure("records:read")
    .meta(rest("GET", "/admin/warehouse/snapshot", "What a scanner needs to work offline"))
    .output(snapshotOut)
    .query(({ ctx }) => takeSnapshot(ctx)),

  changes: userProcedure("records:read")
    .meta(rest("POST", "/admin/warehouse/changes", "How a scanner's copy of the snapshot differs, saving nothing"))
    .input(changesInput)
    .output(changesOut)
    .query(({ ctx, input }) => snapshotChanges(ctx, input.sketch)),

  lookUp: userProcedure("records:read")
    .meta(rest("GET", "/admin/warehouse/look-up", "Say what a barcode, tracking number, mark or courier number is"))
    .input(lookUpInput)
    .output(lookUpOut)
    .query(({ ctx, input }) => lookUp(ctx, input.code)),

  receive: userProcedure("shipments:write")
    .meta(rest("POST", "/admin/drop-offs", "Receive cargo, on a booking, an unsailed shipment or a new one", 201))
    .input(receiveInput)
    .output(receivedOut)
    .mutation(async ({ ctx, input }) => getReceived(ctx, await receiveCargo(ctx, input), input)),

  dropOff: userProcedure("records:read")
    .meta(rest("GET", "/admin/drop-offs/{id}", "Get a drop-off"))
    .input(byIdInput)
    .output(receivedOut)
    .query(({ ctx, input }) => getReceived(ctx, input.id)),

  dropOffs: userProcedure("records:read")
    .meta(
      rest(
        "GET",
        "/admin/shipments/{id}/drop-offs",
        "List a shipment's drop-offs, and the difference from its booking",
      ),
    )
    .input(byIdInput)
    .output(dropOffListOut)
    .query(({ ctx, input }) => listDropOffs(ctx, input.id)),

  addDropOffPhoto: uploadProcedure("photo", "attachments:write")
    .meta(rest("POST", "/admin/drop-offs/{id}/photos", "Add a photo to a drop-off", 201))
    .input(photoInput)
    .output(attachmentOut)
    .mutation(async ({ ctx, input }) => getAttachment(ctx, await addDropOffPhoto(ctx, input, ctx.file))),

  listUnclaimed: userProcedure("records:read")
    .meta(rest("GET", "/admin/unclaimed-cargo", "List cargo that came with no known owner"))
    .input(listUnclaimedInput)
    .output(unclaimedListOut)
    .query(({ ctx, input }) => listUnclaimed(ctx, input)),

  getUnclaimed: userProcedure("records:read")
    .meta(rest("GET", "/admin/unclaimed-cargo/{id}", "Get unclaimed cargo"))
    .input(byIdInput)
    .output(unclaimedOut)
    .query(({ ctx, input }) => getUnclaimed(ctx, input.id)),

  createUnclaimed: userProcedure("shipments:write")
    .meta(rest("POST", "/admin/unclaimed-cargo", "Receive cargo that has no known owner", 201))
    .input(createUnclaimedInput)
    .output(unclaimedOut)
    .mutation(async ({ ctx, input }) => {
      const lot = await getUnclaimed(ctx, await createUnclaimed(ctx, input));
      return { ...lot, warnings: [...lot.warnings, ...ownLabelWarnings(input, lot)] };
    }),

  addUnclaimedPhoto: uploadProcedure("photo", "attachments:write")
    .meta(rest("POST", "/admin/unclaimed-cargo/{id}/photos", "Add a photo to unclaimed cargo", 201))
    .input(photoInput)
    .output(attachmentOut)
    .mutation(async ({ ctx, input }) => getAttachment(ctx, await addUnclaimedPhoto(ctx, input, ctx.file))),

  claim: userProcedure("shipments:write")
    .meta(
      rest("POST", "/admin/unclaimed-cargo/{id}/claim", "Make it a drop-off that keeps its barcodes, photos and time"),
    )
    .input(claimInput)
    .output(receivedOut)
    .mutation(async ({ ctx, input }) => getReceived(ctx, await claimCargo(ctx, input), input)),

  dispose: userProcedure("records:delete")
    .meta(rest("POST", "/admin/unclaimed-cargo/{id}/dispose", "Record that it was returned, sold or destroyed"))
    .input(disposeInput)
    .output(unclaimedOut)
    .mutation(async ({ ctx, input }) => {
      await disposeOfUnclaimed(ctx, input);
      return getUnclaimed(ctx, input.id);
    }),

  reopen: userProcedure("records:delete")
    .meta(rest("POST", "/admin/unclaimed-cargo/{id}/reopen", "Take back a disposal"))
    .input(byIdInput)
    .output(unclaimedOut)
    .mutation(async ({ ctx, input }) => {
      await reopenUnclaimed(ctx, input.id);
      return getUnclaimed(ctx, input.id);
    }),

  scan: userProcedure("containers:operate")
    .meta(rest("POST", "/admin/containers/{id}/scans", "Scan a piece into or out of a container"))
    .input(scanInput)
    .output(scanOut)
    .mutation(async ({ ctx, input }) => presentScan(ctx, await scanPiece(ctx, input))),

  partlyAboard: userProcedure("records:read")
    .meta(rest("GET", "/admin/containers/{id}/partly-aboard", "List the shipments that are only partly aboard"))
    .input(byIdInput)
    .output(partlyAboardOut)
    .query(({ ctx, input }) => partlyAboard(ctx, input.id)),

  loadingCheck: userProcedure("records:read")
    .meta(rest("GET", "/admin/containers/{id}/loading-check", "What was never scanned in, and scans that were refused"))
    .input(byIdInput)
    .output(loadingCheckOut)
    .query(({ ctx, input }) => loadingCheck(ctx, input.id)),

  settleScans: userProcedure("containers:operate")
    .meta(rest("POST", "/admin/containers/{id}/refused-scans", "Accept or dismiss scans that were refused"))
    .input(settleScansInput)
    .output(loadingCheckOut)
    .mutation(async ({ ctx, input }) => {
      await settleRefusedScans(ctx, input);
      return loadingCheck(ctx, input.id);
    }),

  stripping: userProcedure("records:read")
    .meta(rest("GET", "/admin/containers/{id}/stripping", "What is short, over and damaged"))
    .input(byIdInput)
    .output(strippingOut)
    .query(({ ctx, input }) => strippingReport(ctx, input.id)),

  finishStripping: userProcedure("containers:operate")
    .meta(
      rest("POST", "/admin/containers/{id}/stripping/finish", "Finish stripping: what was not scanned out is missing"),
    )
    .input(finishStrippingInput)
    .output(strippingOut)
    .mutation(async ({ ctx, input }) => {
      await finishStripping(ctx, input);
      return strippingReport(ctx, input.id);
    }),

  listMissing: userProcedure("records:read")
    .meta(rest("GET", "/admin/missing-pieces", "List pieces that are or were missing"))
    .input(listMissingInput)
    .output(missingListOut)
    .query(({ ctx, input }) => listMissing(ctx, input)),

  setCondition: userProcedure("shipments:write")
    .meta(rest("PUT", "/admin/pieces/{id}/condition", "Record that a piece is damaged, or that it is not after all"))
    .input(conditionInput)
    .output(warehousePieceOut)
    .mutation(({ ctx, input }) => changeCondition(ctx, input)),

  addPiecePhoto: uploadProcedure("photo", "attachments:write")
    .meta(rest("POST", "/admin/pieces/{id}/photos", "Add a photo of a piece", 201))
    .input(photoInput)
    .output(attachmentOut)
    .mutation(async ({ ctx, input }) => getAttachment(ctx, await addPiecePhoto(ctx, input, ctx.file))),

  markMissing: userProcedure("shipments:write")
    .meta(rest("POST", "/admin/pieces/{id}/missing", "Mark a piece missing"))
    .input(pieceNoteInput)
    .output(missingPieceOut)
    .mutation(async ({ ctx, input }) => {
      await markMissing(ctx, input);
      return latestLoss(ctx, input.id);
    }),

  markFound: userProcedure("shipments:write")
    .meta(rest("POST", "/admin/pieces/{id}/found", "Mark a piece found. One that was written off takes a manager"))
    .input(pieceNoteInput)
    .output(missingPieceOut)
    .mutation(async ({ ctx, input }) => {
      await markFound(ctx, input);
      return latestLoss(ctx, input.id);
    }),

  writeOff: userProcedure("records:correct")
    .meta(rest("POST", "/admin/pieces/{id}/write-off", "Give a missing piece up"))
    .input(writeOffInput)
    .output(missingPieceOut)
    .mutation(async ({ ctx, input }) => {
      await writeOff(ctx, input);
      return latestLoss(ctx, input.id);
    }),
});
