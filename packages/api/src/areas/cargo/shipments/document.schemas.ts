import type { z } from "zod";
import { documentInput, option } from "../../../platform/documents/schemas";
import { id, optional, wholeNumber } from "../../../platform/schemas/fields";
import { MAX_PIECES } from "./input.schemas";

export const CONTAINER_FORMATS = ["pdf", "xlsx"] as const;
export type ContainerFormat = (typeof CONTAINER_FORMATS)[number];

export const containerDocumentInput = documentInput.extend({ format: option(CONTAINER_FORMATS) });
export type ContainerDocumentInput = z.output<typeof containerDocumentInput>;

/** A PDF is laid out whole, in memory. A spreadsheet has no such limit. */
export const MAX_PDF_LINES = 5000;

export const MAX_LABELS = 500;

const pieceNumber = optional(wholeNumber(1, MAX_PIECES));

export const labelsInput = documentInput.extend({
  from: pieceNumber.meta({ description: `The first piece's number. A file holds up to ${MAX_LABELS} labels` }),
  to: pieceNumber.meta({ description: "The last piece's number" }),
  item_id: optional(id()).meta({ description: "Only the pieces of this item" }),
  repacking_id: optional(id()).meta({ description: "Only the pieces that this repacking made" }),
});
export type LabelsInput = z.output<typeof labelsInput>;

export const billOfLadingInput = documentInput.extend({
  container_id: optional(id()).meta({ description: "For a split shipment: only the pieces in this container" }),
});
export type BillOfLadingInput = z.output<typeof billOfLadingInput>;
