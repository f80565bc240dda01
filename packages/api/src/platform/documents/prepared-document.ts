import type { Branding, Image } from "@tallyship/pdf/props/common";
import type { Printable } from "@tallyship/pdf/props/request";
import { z } from "zod";
import type { DocumentFormat } from "../procedures/trpc";

export const MEDIA_TYPES: Record<DocumentFormat, string> = {
  pdf: "application/pdf",
  png: "image/png",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  csv: "text/csv; charset=utf-8",
  zip: "application/zip",
};

export type Entry = Printable & { name: string };
export type StoredImage = Omit<Image, "data"> & { id: string };

/** Everything needed to make a file, as plain data, so that rendering holds no transaction and can wait in a job. */
export interface PreparedDocument {
  tenant_id: string;
  /** Without its extension. */
  name: string;
  format: DocumentFormat;
  branding: Branding<StoredImage>;
  /** One entry, or one for each PDF in a ZIP. */
  entries: Entry[];
}

/** What a document procedure returns. The server sends the rendered file, or a job, in its place. */
export const preparedOut = z.custom<PreparedDocument>().meta({ type: "object" });
