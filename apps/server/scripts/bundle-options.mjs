import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../../../", import.meta.url);
const { dependencies, optionalDependencies } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

export const WORKER_ENTRIES = {
  "database-worker": "packages/db/src/engine/worker.ts",
  "import-worker": "apps/server/src/adapters/import-task.ts",
  "pdf-worker": "packages/pdf/src/render.ts",
  "planner-worker": "apps/server/src/adapters/planner-task.ts",
};

// The workspaces are bundled and the root's dependencies are not, so the root package alone can be installed and run.
export const BUNDLE_OPTIONS = {
  absWorkingDir: fileURLToPath(root),
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // Importing JSON as a module is experimental in Node 20, so the port list is bundled too.
  external: Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => name !== "sea-ports"),
  // tRPC's own build spreads objects through a polyfill, which took a twentieth of a read's time.
  alias: { "@trpc/server": "./node_modules/@trpc/server/src" },
  logLevel: "warning",
};
