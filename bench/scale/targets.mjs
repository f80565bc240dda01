// The targets, and every figure that was held against them.
import { figures, heading, median, row } from "./report.mjs";

export const TARGETS = {
  postgraphile: { title: "One shipment, a page and tracking, against PostGraphile", least: 3 },
  handWritten: { title: "The same, against the hand-written server", least: 0.6 },
  otherReads: { title: "Every other list and detail, against the release", least: 3 },
  branch: { title: "A branch's p95 against an admin's, unless within 10 ms", most: 2 },
  summaries: { title: "Dashboard, profit report and profile figures, against the release", least: 5 },
  growth: { title: "Every read's p95, at ten times the history", most: 1.3 },
  writes: { title: "Writes on PostgreSQL, against the release", least: 2 },
  embeddedWrites: { title: "Writes on the embedded database, against the release", least: 1 },
  spreadsheets: { title: "Importing and exporting customers, against the release", least: 3 },
  manifest: { title: "A long manifest, against the release", least: 2 },
  idleScanner: { title: "An idle scanner, in kB a minute", most: 5 },
  loginScripts: { title: "Scripts before the login form, in kB", most: 170 },
  trackingScripts: { title: "Scripts before tracking works, in kB", most: 200 },
  memory: { title: "Peak memory, in MB", most: 500 },
  levelMemory: { title: "Memory late in the run, against early", most: 1.1 },
};

export function meets(name, value) {
  const { least = 0, most = Infinity } = TARGETS[name];
  return value >= least && value <= most;
}

figures.verdicts = Object.fromEntries(Object.keys(TARGETS).map((name) => [name, []]));

/** Records a figure for the closing table, and returns whether it meets its target. */
export function judge(name, label, value, isMet = meets(name, value), details = undefined) {
  figures.verdicts[name].push({ label, value, isMet, details });
  return isMet;
}

/** Misses first, and then by their figure. */
export function worstFirst(name) {
  const direction = TARGETS[name].least ? 1 : -1;
  return figures.verdicts[name].toSorted((a, b) => a.isMet - b.isMet || direction * (a.value - b.value));
}

export function printTargets() {
  heading("Targets", "target", "worst", "median", "met");
  for (const [name, { title, least, most }] of Object.entries(TARGETS)) {
    const verdicts = worstFirst(name);
    const met = verdicts.filter(({ isMet }) => isMet).length;
    const values = verdicts.map(({ value }) => value);
    const cells = values.length > 0 ? [values[0], median(values), `${met} of ${values.length}`] : ["", "", "not run"];
    row(title, [least ? `≥ ${least}` : `≤ ${most}`, ...cells], met === verdicts.length);
  }
}

/** A row of today's figure, the release's if it ran, and how many times as fast today is. */
export function rowAgainstRelease(name, label, [today, release], { areRates = false } = {}) {
  if (release === undefined) return row(label, [today]);
  const ratio = areRates ? today / release : release / today;
  row(label, [today, release, ratio], judge(name, label, ratio));
}
