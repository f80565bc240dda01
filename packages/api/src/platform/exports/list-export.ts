import { setImmediate } from "node:timers/promises";
import type { Value } from "@tallyship/pdf/props/workbook";
import { streamCsv } from "@tallyship/pdf/sheets/csv";
import { streamWorkbook } from "@tallyship/pdf/sheets/stream-workbook";
import { z } from "zod";
import { assertCan } from "../access/guards";
import { can, type Permission } from "../access/role.rules";
import type { UserContext } from "../context";
import type { ExportRequest } from "../paging/read-page";
import { streamed } from "../procedures/trpc";
import { MAX_PAGE_SIZE, type Page } from "../schemas/lists";
import type { Tenant } from "../tenancy/schemas";
import { EXPORTED_LISTS, type ExportedList, slugOf } from "./lists.rules";
import { readSnapshot } from "./snapshot";
import { type ExportContext, exportProcedure, readAgain, type StreamedFile, streamedOut } from "./streamed-file";
import { TABLE_FORMATS, type TableFormat } from "./table.rules";

export const ROWS_PER_PAGE = MAX_PAGE_SIZE;

type Column<Row> = [heading: (tenant: Tenant) => string, cell: (row: Row, tenant: Tenant) => Value];

/** The first four fields are as in the list's own procedure, unless the export has a narrower view. */
interface List<Input extends z.ZodObject, Output extends z.ZodType<Page>, Row> {
  permission: Permission;
  input: Input;
  query(ctx: UserContext, input: z.output<Input>): Promise<z.input<Output>>;
  output: Output;
  rows(page: z.output<Output>, ctx: UserContext): Row[] | Promise<Row[]>;
}

type Part = ExportRequest & { cursor?: string };

interface SheetPage {
  rows: Value[][];
  next: string | null;
}

export interface Sheet {
  permission: Permission;
  filters: z.ZodObject;
  headings(tenant: Tenant): string[];
  read(ctx: UserContext, filters: object, part?: Part): Promise<SheetPage>;
}

export function listOf<Input extends z.ZodObject, Output extends z.ZodType<Page>, Row>(
  list: List<Input, Output, Row>,
): { columns(columns: Column<Row>[]): Sheet } {
  return { columns: (columns) => sheetOf(list, columns) };
}

function sheetOf<Input extends z.ZodObject, Output extends z.ZodType<Page>, Row>(
  list: List<Input, Output, Row>,
  columns: Column<Row>[],
): Sheet {
  const { limit, offset, cursor, total: _, ...filters } = list.input.shape;
  const paging = z.object({ limit, offset, cursor });
  let output: Output | undefined;
  return {
    permission: list.permission,
    filters: z.object(filters),
    headings: (tenant) => columns.map(([heading]) => heading(tenant)),
    async read(ctx, chosen, { cursor, ...part } = {}) {
      const input = {
        ...chosen,
        ...part,
        total: false,
        ...paging.parse({ limit: ROWS_PER_PAGE, cursor }),
      } as z.output<Input>;
      output ??= z.compile(list.output);
      const page = output.parse(await list.query(ctx, input));
      const rows = await list.rows(page, ctx);
      return { rows: rows.map((row) => columns.map(([, cell]) => cell(row, ctx.tenant))), next: page.next_cursor };
    },
  };
}

async function* pagesByCursor(
  ctx: ExportContext,
  sheet: Sheet,
  filters: object,
  first: SheetPage,
): AsyncGenerator<Value[][]> {
  let page = first;
  yield page.rows;
  while (page.next) {
    const cursor = page.next;
    page = await readAgain(ctx, (again) => sheet.read(again, filters, { cursor }));
    yield page.rows;
  }
}

const ROWS_PER_PART = 250;

/** The database reads each part while this thread formats the one before. */
async function readInParts(ctx: UserContext, sheet: Sheet, filters: object, ids: string[]): Promise<Value[][]> {
  // A list may lift a branch's limit for one of its steps, and nothing may run alongside that.
  if (ctx.user.branch_id) return (await sheet.read(ctx, filters, { ids })).rows;
  const parts = Array.from({ length: Math.ceil(ids.length / ROWS_PER_PART) }, async (_, index) => {
    // Statements of one tick would travel together, and be answered together.
    await setImmediate();
    return sheet.read(ctx, filters, { ids: ids.slice(index * ROWS_PER_PART, (index + 1) * ROWS_PER_PART) });
  });
  return (await Promise.all(parts)).flatMap(({ rows }) => rows);
}

/**
 * Snapshots the list's ids first, because a row whose sorted column changes could be skipped or repeated by a cursor.
 */
export async function* pagesById(ctx: ExportContext, sheet: Sheet, filters: object): AsyncGenerator<Value[][]> {
  const batches = readSnapshot<string[]>(ctx, (snapshot, onIds) => sheet.read(snapshot, filters, { onIds }));
  for await (const batch of batches)
    for (let start = 0; start < batch.length; start += ROWS_PER_PAGE) {
      const ids = batch.slice(start, start + ROWS_PER_PAGE);
      yield await readAgain(ctx, (again) => readInParts(again, sheet, filters, ids));
    }
}

async function startExport(
  ctx: ExportContext,
  list: ExportedList,
  sheet: Sheet,
  { format, ...filters }: { format: TableFormat },
): Promise<StreamedFile> {
  assertCan(ctx, sheet.permission);
  // The first page is read now, so that a refusal is an ordinary error and leaves no audit entry.
  const first = await sheet.read(ctx, filters);
  // The audit log is in the order of time, in which no entry ever moves.
  const staysInPlace = list === "audit";
  const pages =
    staysInPlace || !first.next ? pagesByCursor(ctx, sheet, filters, first) : pagesById(ctx, sheet, filters);

  const table = { locale: ctx.locale, headings: sheet.headings(ctx.tenant), pages };
  const title = EXPORTED_LISTS[list]();
  return {
    name: `${slugOf(list)}-${ctx.today}`,
    format,
    open: () => (format === "csv" ? streamCsv(table) : streamWorkbook(table, { title, at: ctx.now })),
  };
}

export function listExport(list: ExportedList, sheet: Sheet) {
  const slug = slugOf(list);
  const input = sheet.filters.extend({ format: z.enum(TABLE_FORMATS).default("csv") });
  return exportProcedure(can("manager", sheet.permission) ? "data:export" : sheet.permission)
    .meta(streamed(`/admin/exports/${slug}`, `Export the list of ${slug.replaceAll("-", " ")}`, [...TABLE_FORMATS]))
    .input(input as unknown as z.ZodType<{ format: TableFormat }, { format?: TableFormat }>)
    .output(streamedOut)
    .mutation(({ ctx, input }) => startExport(ctx, list, sheet, input));
}
