import { utils, write } from "@e965/xlsx";
import { checkImport } from "@tallyship/api/areas/integrations/imports/checking/check-import";
import { pageOf } from "@tallyship/api/areas/integrations/imports/json-pages";

/** A number with a format. */
export const formatted = (v, z) => ({ t: "n", v, z });

/** Each sheet is its rows, or `{ rows, merges: ["A1:A2"], hidden: [3] }`. */
export function workbook(sheets, bookType = "xlsx") {
  const book = utils.book_new();
  for (const [name, given] of Object.entries(sheets)) {
    const { rows = given, merges = [], hidden = [] } = given;
    const sheet = utils.aoa_to_sheet(rows, { UTC: true });
    sheet["!merges"] = merges.map(utils.decode_range);
    sheet["!rows"] = rows.map((_, index) => (hidden.includes(index + 1) ? { hidden: true } : undefined));
    utils.book_append_sheet(book, sheet, name);
  }
  return write(book, { type: "buffer", bookType, compression: true, bookSST: true });
}

const CUSTOMERS = [
  ["C001", "Établissements Soleil Levant"],
  ["C002", "شركة النور للتجارة"],
  ["C003", "Total Pneus"],
].map(([code, name]) => ({ id: code, code, name, phone: null, confirmed: true, archived: false }));

/** What the worker makes of a file for a company in Dubai with three customers. It needs no server. */
export function previewOf(kind, content, settings = {}) {
  const customers = [pageOf(JSON.stringify(kind === "customers" ? [] : CUSTOMERS))];
  return checkImport({
    ...{ want: "preview", kind, settings, locale: "en" },
    bytes: Buffer.from(Array.isArray(content) ? content.join("\n") : content),
    company: {
      ...{ today: "2027-01-01", currency: "USD", country: "AE", addedPorts: [], categories: [], memories: [] },
      routePorts: ["AEJEA", "CNCAN", "CMDLA", "SNDKR"],
      pages: { customers, trackingKeys: [], labels: [], importedRecords: [] },
    },
  }).then(({ result }) => result);
}

/** The rows that a commit would save. */
export function savedRows({ rows, row_numbers, skipped, errors }) {
  return rows.filter((_, index) => ![...skipped, ...errors].some(({ row }) => row === row_numbers[index]));
}

export const openQuestions = ({ questions }) => questions.filter(({ answer }) => !answer);
