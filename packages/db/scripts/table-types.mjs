import { writeFileSync } from "node:fs";
import { modelsIn } from "./column-values.mjs";

const SCALAR_FIELD = /^ *(\w+) +(String|Int|BigInt|Float|Decimal|Boolean|DateTime|Json|Bytes)\b/gm;

/** Describes the tables to Kysely with Prisma's own row types, so that a row is the same whichever of them read it. */
export function writeTableTypes(schemaFiles) {
  const models = modelsIn(schemaFiles);
  const columnsOf = (body) =>
    Object.fromEntries([...body.matchAll(SCALAR_FIELD)].map(([, name, type]) => [name, type]));
  const source = [
    "// Generated from prisma/schema. Do not edit.",
    'import type * as Rows from "./client.ts";',
    "export interface Tables {",
    ...models.map(({ table, model }) => `  ${table}: Rows.${model};`),
    "}",
    "export const COLUMN_TYPES: Record<string, Record<string, string>> = {",
    ...models.map(({ table, body }) => `  ${table}: ${JSON.stringify(columnsOf(body))},`),
    "};\n",
  ];
  writeFileSync(new URL("../generated/tables.ts", import.meta.url), source.join("\n"));
}
