// What the scanner sends and receives, headers included, while nothing changes.
import { withBrowser } from "./browser.mjs";
import { heading, row } from "./report.mjs";
import { judge } from "./targets.mjs";

const MINUTES = 3;
const TIMEOUT_MS = 120_000;

async function measure(browser, { url, admin }) {
  const page = await (await browser.newContext({ serviceWorkers: "block" })).newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  const user = await admin("GET", "/auth/me");
  const auth_token_expiry = new Date(Date.now() + 3_600_000).toISOString();
  const stored = { auth_token: admin.token, auth_token_expiry, auth_user: JSON.stringify(user), tenant: "bench" };
  await page.addInitScript((entries) => Object.assign(localStorage, entries), stored);
  await page.clock.install();
  await page.goto(`${url}/admin/scanner`);
  const refreshed = page.getByText("Cargo as of");

  async function passMinute() {
    const before = await refreshed.textContent();
    await page.clock.fastForward(61_000);
    await refreshed.filter({ hasNotText: before }).waitFor();
  }
  await passMinute();
  const requests = [];
  page.on("request", (request) => requests.push(request));
  for (let minute = 0; minute < MINUTES; minute++) await passMinute();
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  return sizes.flatMap(Object.values).reduce((total, size) => total + size) / MINUTES / 1000;
}

export async function measureIdleScanner(side) {
  const kilobytes = await withBrowser((browser) => measure(browser, side));
  heading("An idle scanner", "kB a minute");
  row("With its headers", [kilobytes], judge("idleScanner", "With its headers", kilobytes));
}
