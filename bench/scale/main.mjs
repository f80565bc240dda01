// Tallyship at scale: see "At scale" in docs/running/performance.md.
import { parseArgs } from "node:util";
import { measureManifest, measureSpreadsheets } from "./bulk.mjs";
import { measureContainerWork } from "./container-work.mjs";
import { measureFirstLoad } from "./first-load.mjs";
import { measureIdleScanner } from "./idle-scanner.mjs";
import { measureMemory } from "./memory.mjs";
import { measureNewcomer } from "./newcomer.mjs";
import { measureReads } from "./reads/measure.mjs";
import { figures, heading, row, saveFigures, timed } from "./report.mjs";
import { openSides } from "./sides.mjs";
import { printTargets } from "./targets.mjs";
import { measureThroughput } from "./throughput.mjs";
import { measureEmbeddedWrites, measureWrites } from "./writes.mjs";

const { values: flags } = parseArgs({
  options: {
    only: { type: "string", multiple: true },
    matching: { type: "string", default: "" },
    shipments: { type: "string", default: "1000000" },
    "one-size": { type: "boolean" },
    "without-release": { type: "boolean" },
    keep: { type: "boolean" },
    "upgrade-again": { type: "boolean" },
    samples: { type: "string", default: "100" },
    "budget-ms": { type: "string", default: "250" },
    "timeout-ms": { type: "string", default: "5000" },
    seconds: { type: "string", default: "4" },
    minutes: { type: "string", default: "10" },
    "bulk-share": { type: "string", default: "1" },
    out: { type: "string", default: ".cache/bench.json" },
  },
});

function positive(name) {
  const value = Number(flags[name]);
  if (!(value > 0)) throw new Error(`--${name} takes a number above 0, and not ${flags[name]}`);
  return value;
}

const options = {
  matching: new RegExp(flags.matching, "i"),
  withRelease: !flags["without-release"],
  samples: positive("samples"),
  budgetMs: positive("budget-ms"),
  timeoutMs: positive("timeout-ms"),
  seconds: positive("seconds"),
  minutes: positive("minutes"),
  bulkShare: positive("bulk-share"),
};
const sides = openSides({ shipments: positive("shipments"), keep: flags.keep, upgradeAgain: flags["upgrade-again"] });

const withRelease = async () => ({
  large: await sides.large(),
  ...(options.withRelease && { release: await sides.release() }),
});
const everySide = async () => ({ ...(await withRelease()), ...(!flags["one-size"] && { small: await sides.small() }) });

// The parts from `memory` on come last, since they write to the larger data set.
const PARTS = {
  data: everySide,
  throughput: async () => measureThroughput(await sides.large(), options),
  reads: async () => measureReads(await everySide(), options),
  "first-load": async () => measureFirstLoad(await sides.large(), options),
  scanner: async () => measureIdleScanner(await sides.large()),
  spreadsheets: () => measureSpreadsheets(options),
  manifest: () => measureManifest(options),
  "embedded-writes": () => measureEmbeddedWrites(options),
  memory: async () => measureMemory(await sides.large(), options.minutes),
  writes: async () => measureWrites(await withRelease(), options),
  container: async () => measureContainerWork(await sides.large()),
  newcomer: async () => measureNewcomer(await sides.large()),
};
const unknown = flags.only?.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) throw new Error(`--only takes ${Object.keys(PARTS).join(", ")}, and not ${unknown}`);

figures.flags = flags;
const runs = [];
for (const [part, measure] of Object.entries(PARTS).filter(([name]) => flags.only?.includes(name) ?? true)) {
  let hasEnded = true;
  const milliseconds = await timed(() =>
    measure().catch((error) => {
      console.error(`\n${part} failed:`, error);
      hasEnded = false;
    }),
  );
  runs.push([part, [milliseconds / 1000, hasEnded ? "" : "failed"], hasEnded]);
  saveFigures(flags.out);
}

heading("Parts", "seconds");
for (const run of runs) row(...run);
printTargets();
saveFigures(flags.out);
console.log(`\nEvery figure is in ${flags.out}`);
await sides.close();
