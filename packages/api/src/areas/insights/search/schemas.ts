import { z } from "zod";
import { id } from "../../../platform/schemas/fields";
import { searchInput } from "../../../platform/schemas/lists";
import { idOut } from "../../../platform/schemas/outputs";

export const RECORD_KINDS = [
  "shipment",
  "container",
  "customer",
  "invoice",
  "payment",
  "receipt",
  "quote",
  "ticket",
  "vessel",
] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

export const RESULTS_PER_KIND = 5;
export const MAX_RECENT_ITEMS = 10;

export const findInput = z.object({ search: searchInput });

const recordOut = z.object({
  kind: z.enum(RECORD_KINDS),
  id: idOut,
  title: z.string().nullable().meta({ description: "Its number, or a customer's name. Null for a draft invoice" }),
  detail: z.string().nullable().meta({ description: "Such as whose it is" }),
});
export type FoundRecord = z.output<typeof recordOut>;

/** An expected parcel and unclaimed cargo have no page of their own, so they are found but never visited. */
const resultKind = z.enum([...RECORD_KINDS, "parcel", "unclaimed"]);

export const resultsOut = z.object({ results: z.array(recordOut.extend({ kind: resultKind, exact: z.boolean() })) });
export type SearchResult = z.output<typeof resultsOut>["results"][number];

export const recentItemsOut = z.object({ items: z.array(recordOut).meta({ description: "The latest first" }) });

export const visitInput = z.object({ kind: z.enum(RECORD_KINDS), id: id() });
export type VisitInput = z.output<typeof visitInput>;
