import { pageOf } from "@tallyship/api/areas/integrations/imports/json-pages";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { workbook } from "#tests/sheets";
import { openImportPool } from "./import-pool";

const check = (pool, bytes) =>
  pool.check("tenant", async () => ({
    ...{ want: "preview", kind: "customers", settings: {}, locale: "en", bytes },
    company: {
      ...{
        today: "2027-01-01",
        currency: "USD",
        country: "AE",
        addedPorts: [],
        categories: [],
        routePorts: [],
        memories: [],
      },
      pages: { customers: [], trackingKeys: [], labels: [], importedRecords: [] },
    },
  }));

/** Each cell of each row has a style, and the first rows have text too. */
function sheetOf(filledRows, formattedRows, letters) {
  const rows = Array.from({ length: formattedRows }, (_, index) => {
    const text = (letter) => (index === 0 && letter === "A" ? "Name" : `${letter} ${index}`);
    const cell = (letter) =>
      `<c r="${letter}${index + 1}" s="0"${index <= filledRows ? ` t="str"><v>${text(letter)}</v></c>` : "/>"}`;
    return `<row r="${index + 1}">${[...letters].map(cell).join("")}</row>`;
  });
  const sheet = strToU8(`<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`);
  return zipSync({ ...unzipSync(workbook({ A: [] })), "xl/worksheets/sheet1.xml": sheet }, { level: 1 });
}

test("a sheet that is formatted to its last row fits a small heap, and a file that does not is refused", async () => {
  const pool = openImportPool({ memoryMb: 96, seconds: 180 });
  const names = Buffer.from(`name,notes\n${"Awa,Called\n".repeat(100_000)}`);
  await expect(check(pool, names)).rejects.toMatchObject({ code: "sheet_too_heavy" });
  expect((await check(pool, sheetOf(300, 65_536, "ABCDEFGHIJKL"))).counts.ready).toBe(300);
  await pool.close();
});

test("a file that takes too long is refused", async () => {
  const pool = openImportPool({ memoryMb: 1024, seconds: 0.001 });
  await expect(check(pool, Buffer.from("name\nAwa"))).rejects.toMatchObject({ code: "sheet_too_heavy" });
  await pool.close();
});

test("a commit takes its preview's records, unless anything that they depend on has changed", async () => {
  const pool = openImportPool();
  const awa = { id: "1", code: "A1", name: "Awa", confirmed: true };
  const taskOf = ({ customers = [], today = "2027-01-01", sheet = "Code,Name\nA1,Awa", ...changes }) => ({
    ...{
      kind: "customers",
      settings: { heading_row: 1, sheet: 0 },
      locale: "en",
      bytes: Buffer.from(sheet),
      ...changes,
    },
    company: {
      ...{ today, currency: "USD", country: "AE", addedPorts: [], categories: [], routePorts: [], memories: [] },
      pages: { customers: [pageOf(JSON.stringify(customers))], trackingKeys: [], labels: [], importedRecords: [] },
    },
  });
  async function commitAfterPreview(changes, both = {}) {
    await pool.check("tenant", async () => taskOf({ want: "preview", ...both }));
    let isChecked = false;
    const task = async () => taskOf({ want: "records", ...both, ...changes });
    const { counts } = await pool.check("tenant", task, () => (isChecked = true));
    return [counts.records, isChecked];
  }
  expect(await commitAfterPreview({ settings: { sheet: 0, heading_row: 1 } })).toEqual([1, false]);
  expect((await commitAfterPreview({ customers: [awa] }))[0]).toBe(0);
  expect((await commitAfterPreview({ sheet: "Code,Name\nA1,Awa\nA2,Paul" }))[0]).toBe(2);
  await expect(commitAfterPreview({ settings: { mapping: ["code", null] } })).rejects.toMatchObject({
    code: "import_columns_missing",
  });
  const withError = { sheet: "Name,Email\nAwa,awa@example.com\nPaul,paul@" };
  await expect(commitAfterPreview({}, withError)).rejects.toMatchObject({ code: "import_has_errors" });
  expect(await commitAfterPreview({ skipErrors: true }, withError)).toEqual([1, false]);
  await pool.close();
});
