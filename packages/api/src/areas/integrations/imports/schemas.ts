import { LOCALES } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { z } from "zod";
import { ENCODINGS, MAX_SHEET_COLUMNS, SEPARATORS, SHEET_FORMATS } from "../../../lib/sheets/sheet";
import { option } from "../../../platform/documents/schemas";
import { flag, id, optional, text, version, wholeNumber } from "../../../platform/schemas/fields";
import { listInput, pageOut } from "../../../platform/schemas/lists";
import { idOut } from "../../../platform/schemas/outputs";
import { say } from "../../../platform/schemas/validation";
import { portCode } from "../../company/browser";

export const IMPORT_KINDS = ["customers", "shipments", "opening_balances"] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

export const IMPORT_STATUSES = ["preview", "committed", "undone"] as const;
export type ImportStatus = (typeof IMPORT_STATUSES)[number];

export const QUESTION_KINDS = [
  "number",
  "date",
  "encoding",
  "sheet",
  "hidden",
  "column",
  "unit",
  "currency",
  "country",
  "port",
  "blank",
  "status",
  "category",
  "row",
  "mismatch",
  "implausible",
  "total",
  "earlier",
] as const;

/** In a mapping: the column is left to its heading and the file's arithmetic. */
export const AUTO = "auto";

export const SKIP_REASONS = [
  "total",
  "heading",
  "empty",
  "exists",
  "repeated",
  "zero",
  "note",
  "hidden",
  "merged",
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** How many rows, rows in error and skipped rows a preview lists. Its counts cover the whole file. */
export const PREVIEW_ROWS = 200;
export const MAX_IMPORT_PIECES = 200_000;

/** A multipart field can only be text, so there it is written as JSON. */
function orJson<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value: z.input<Schema> | string): unknown => {
    try {
      return typeof value === "string" ? JSON.parse(value) : value;
    } catch {
      return value;
    }
  }, schema);
}

const isEachOnce = (fields: (string | null)[]): boolean =>
  fields.every((field, index) => !field || field === AUTO || fields.indexOf(field) === index);

/** What is left out or null is worked out from the file. */
export const importSettings = z.object({
  sheet: optional(wholeNumber(0, 1000)).meta({ description: "Its place in `sheets`, from 0" }),
  heading_row: optional(wholeNumber(0, 2_000_000)).meta({ description: "The row's number, or 0 if there is none" }),
  encoding: optional(z.enum(ENCODINGS)),
  separator: z.enum(SEPARATORS).nullish(),
  mapping: optional(
    orJson(
      z
        .array(optional(text(40)).transform((field) => field ?? null))
        .max(MAX_SHEET_COLUMNS)
        .refine(isEachOnce, say(m.import_field_twice)),
    ),
  ).meta({
    description: "The field of each column, in order. Null leaves a column out, and `auto` leaves it to be worked out",
  }),
  answers: optional(orJson(z.record(z.string().max(120), z.string().max(60)))).meta({
    description: "The `answer` of a reading, by the `id` of its question. They add to those already given",
  }),
  origin_port: optional(portCode).meta({ description: "For shipment rows that name none" }),
  destination_port: optional(portCode).meta({ description: "For shipment rows that name none" }),
});
export type ImportSettings = z.output<typeof importSettings>;

export const createImportInput = importSettings.extend({ kind: z.enum(IMPORT_KINDS) });
export type CreateImportInput = z.output<typeof createImportInput>;

export const updateImportInput = importSettings.extend({ id: id(), version });
export type UpdateImportInput = z.output<typeof updateImportInput>;

export const commitImportInput = z.object({
  id: id(),
  version,
  skip_errors: optional(flag).meta({ description: "Imports the other rows. Without it, one error refuses the file" }),
});
export type CommitImportInput = z.output<typeof commitImportInput>;

export const listImportsInput = listInput(["created_at"], "desc").extend({
  kind: optional(z.enum(IMPORT_KINDS)),
  status: optional(z.enum(IMPORT_STATUSES)),
});
export type ListImportsInput = z.output<typeof listImportsInput>;

const fileOptions = z.object({
  format: option(["xlsx", "csv"]).meta({ description: "xlsx by default" }),
  language: option(LOCALES).meta({ description: "That of Accept-Language by default" }),
});
export const importErrorsInput = fileOptions.extend({ id: id() });
export type ImportErrorsInput = z.output<typeof importErrorsInput>;

export const importTemplateInput = fileOptions.extend({ kind: z.enum(IMPORT_KINDS) });
export type ImportTemplateInput = z.output<typeof importTemplateInput>;

const instant = z.string().meta({ format: "date-time" });

export const importOut = z
  .object({
    id: idOut,
    version: z.int(),
    kind: z.enum(IMPORT_KINDS),
    status: z.enum(IMPORT_STATUSES),
    file_name: z.string(),
    has_file: z.boolean().meta({ description: "False once the file has expired" }),
    user_name: z.string(),
    created: z.int().meta({ description: "Customers, shipments or balances that the commit made" }),
    corrected: z.int().meta({ description: "Those of earlier imports that it replaced" }),
    skipped_rows: z.int().meta({ description: "At the commit" }),
    error_rows: z.int().meta({ description: "Left out at the commit" }),
    created_at: instant,
    committed_at: instant.nullable(),
    undone_at: instant.nullable(),
  })
  .meta({ id: "Import" });
export type Import = z.output<typeof importOut>;

export const importListOut = pageOut.extend({ imports: z.array(importOut) });

const valuesOut = z.record(z.string(), z.union([z.string(), z.number(), z.null()]));
export type RowValues = z.output<typeof valuesOut>;

const cellErrorOut = z.object({
  row: z.int().meta({ description: "As a spreadsheet program numbers it" }),
  column: z.string().meta({ description: "The field", example: "phone" }),
  column_index: z.int().nullable().meta({ description: "Null when no column holds the field" }),
  error: z.string(),
});
export type CellError = z.output<typeof cellErrorOut>;

const questionOut = z.object({
  id: z.string().meta({ description: "Its key in `answers`. For a number or a date, the column's index" }),
  kind: z.enum(QUESTION_KINDS),
  text: z.string(),
  column: z.string().nullable().meta({ description: "The field, if it is about one column" }),
  column_index: z.int().nullable(),
  rows: z.array(z.int()).meta({ description: "The first 200 that it is about, if it is about some only" }),
  example: z.string().meta({ description: "The first cell in doubt, or empty" }),
  readings: z.array(
    z.object({
      answer: z.string(),
      label: z.string(),
      value: z.string().meta({ description: "What the example or the file comes to if it is read so, or empty" }),
    }),
  ),
  proposed: z.string().nullable().meta({
    description: "The preview follows it until there is an answer. Without one, the cells in doubt are errors",
  }),
  answer: z.string().nullable().meta({ description: "Null while the question is open" }),
  remembered: z.boolean().meta({ description: "The answer is that for the last file with the same headings" }),
});
export type Question = z.output<typeof questionOut>;

const totalOut = z.object({
  field: z.enum(["customers", "quantity", "weight_kg", "volume_cbm", "amount"]),
  currency: z.string().nullable(),
  value: z.string().meta({ description: "Of the rows that would be saved" }),
  not_imported: z.string().meta({ description: "Of the rows that are skipped or in error, where they can be read" }),
  file_value: z.string().nullable().meta({ description: "As the file's own total rows give it" }),
  agrees: z.boolean().nullable().meta({ description: "Whether the rows add up to those. Null if there are none" }),
});
export type Total = z.output<typeof totalOut>;

const leftOutOut = z.object({
  kind: z.enum(["sheet", "column"]),
  index: z.int(),
  name: z.string(),
  message: z.string(),
  needs_look: z.boolean().meta({ description: "A sheet, or figures that nothing accounts for" }),
});
export type LeftOut = z.output<typeof leftOutOut>;

const previewOut = z.object({
  format: z.enum(SHEET_FORMATS).nullable(),
  encoding: z.enum(ENCODINGS).nullable(),
  separator: z.enum(SEPARATORS).nullable(),
  sheets: z.array(z.object({ name: z.string(), row_count: z.int() })),
  sheet: z.int(),
  heading_row: z.int(),
  origin_port: z.string().nullable(),
  destination_port: z.string().nullable(),
  columns: z.array(
    z.object({
      heading: z.string(),
      field: z.string().nullable(),
      chosen: z.boolean().meta({ description: "By a `mapping`, now or for the last such file" }),
      examples: z.array(z.string()),
    }),
  ),
  missing_fields: z.array(z.string()).meta({ description: "Needed, and in no column. No row is read without them" }),
  rows: z.array(valuesOut).meta({
    description: "The first 200 as they would be saved, with those in error or already there. A bad cell is null",
  }),
  row_numbers: z.array(z.int()).meta({ description: "Of `rows`, in the same order" }),
  cells: z.array(z.object({ row: z.int(), cells: z.array(z.string()) })).meta({
    description: "As in the file with merged cells filled in, for each row in `rows`, `errors` or `skipped`",
  }),
  errors: z.array(cellErrorOut).meta({ description: "Those of the first 200 rows in error" }),
  questions: z.array(questionOut).meta({ description: "Every doubt. A commit is refused while one has no answer" }),
  totals: z.array(totalOut),
  left_out: z
    .array(leftOutOut)
    .meta({ description: "Sheets and filled columns that are not read. Rows are in `skipped`" }),
  notes: z.array(z.string()).meta({ description: "What was taken from outside the columns, or assumed" }),
  all_clear: z.boolean().meta({
    description: "No error and no open question, the totals agree, and no sheet or unexplained figures are left out",
  }),
  skipped: z.array(z.object({ row: z.int(), reason: z.enum(SKIP_REASONS), message: z.string() })),
  counts: z.object({
    rows: z.int().meta({ description: "Below the headings: ready + errors + skipped" }),
    ready: z.int(),
    errors: z.int(),
    skipped: z.int(),
    records: z.int().meta({ description: "What the ready rows would create" }),
    corrections: z.int().meta({ description: "Records of earlier imports that they would replace" }),
  }),
});
export type Preview = z.output<typeof previewOut>;

/** The preview's lists are empty once the import is committed. */
export const importPreviewOut = importOut.extend(previewOut.shape).meta({ id: "ImportPreview" });
export type ImportPreview = z.output<typeof importPreviewOut>;

export const importProgressOut = z.object({
  phase: z.enum(["idle", "reading", "checking", "saving"]).meta({ description: "Idle before and after a commit" }),
  progress: z.int().meta({ description: "Of the whole commit, from 0 to 100" }),
});
export type ImportProgress = z.output<typeof importProgressOut>;
