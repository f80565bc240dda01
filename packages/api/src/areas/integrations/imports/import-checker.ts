import type { Locale } from "@tallyship/i18n/locales";
import type { Value } from "@tallyship/pdf/props/workbook";
import type { CalendarDate } from "../../../lib/calendar";
import type { CategoryChoice } from "../../billing";
import type { Port } from "../../company/browser";
import type { ImportKind, ImportSettings, Preview } from "./schemas";

// Large data crosses between threads as transferable bytes, which costs the HTTP thread no copying.

/** Rows as JSON arrays in UTF-8. */
export type JsonPages = Uint8Array[];

/** What the user chose and answered for one set of headings. */
export interface LayoutMemory {
  /** A hash of the headings. */
  layout: string;
  mapping: (string | null)[] | null;
  answers: Record<string, string>;
}

/** What a company already has, as far as one kind of import needs to know. */
export interface CompanySnapshot {
  today: CalendarDate;
  currency: string;
  country: string | null;
  addedPorts: Port[];
  routePorts: string[];
  categories: CategoryChoice[];
  /** Oldest first. */
  memories: LayoutMemory[];
  pages: Record<"customers" | "trackingKeys" | "labels" | "importedRecords", JsonPages>;
}

export interface ImportResults {
  preview: Preview;
  errors: { headings: string[]; rows: Value[][] };
  /** Each batch is an array of records, from `v8.serialize`. */
  records: { batches: Uint8Array[]; counts: Preview["counts"]; memory: LayoutMemory | null };
}
export type Wanted = keyof ImportResults;

export interface ImportTask<Want extends Wanted = Wanted> {
  want: Want;
  kind: ImportKind;
  settings: ImportSettings;
  /** Without this, a request for `records` is refused if any row has an error. */
  skipErrors?: boolean;
  locale: Locale;
  bytes: Uint8Array;
  company: CompanySnapshot;
}

export interface ImportChecker {
  /**
   * Reads and checks a file in a worker thread. `prepare` runs when the task reaches the front of the company's queue,
   * so only one snapshot is read at a time, and its buffers are transferred to the worker. `onProgress` gets 0 to 1.
   * A task for `records` that equals the company's latest preview may be answered with what that preview found.
   */
  check<Want extends Wanted>(
    tenantId: string,
    prepare: () => Promise<ImportTask<Want>>,
    onProgress?: (share: number) => void,
  ): Promise<ImportResults[Want]>;
}

declare module "../../../platform/context" {
  interface Services {
    importChecker: ImportChecker;
  }
}
