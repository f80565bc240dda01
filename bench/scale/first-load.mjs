// How much JavaScript a browser fetches before a visitor can use a page.
import { gzipSync } from "node:zlib";
import { withBrowser } from "./browser.mjs";
import { heading, row } from "./report.mjs";
import { judge } from "./targets.mjs";

const SIGNED_OUT = ["/", "/login", "/admin", "/admin/shipments", "/admin/scanner", "/customer", "/customer/invoices"];
const LANGUAGES = ["en", "fr", "ar"];

/** Every script up to the moment that `ready` shows and the network is quiet. */
async function scriptsFor(browser, url, locale, ready) {
  const context = await browser.newContext({ locale, serviceWorkers: "block" });
  const page = await context.newPage();
  const bodies = [];
  page.on("response", (response) => response.request().resourceType() === "script" && bodies.push(response.body()));
  await page.goto(url, { waitUntil: "networkidle" });
  await page.locator(ready).first().waitFor();
  const scripts = await Promise.all(bodies);
  await context.close();
  return scripts;
}

export async function measureFirstLoad({ url, admin }, { matching }) {
  const trackingPage = async (status) => {
    const { shipments } = await admin("GET", `/shipments?status=${status}&limit=1`);
    return `/track/${shipments[0].tracking_number}`;
  };
  const pages = [
    ...SIGNED_OUT.map((path) => [`Sign-in, from ${path}`, path, "input[type=password]", "loginScripts"]),
    ["Tracking", await trackingPage("delivered"), "main ol", "trackingScripts"],
    // The page works before its map has come, so this row has no target.
    ["Tracking at sea, once its map has followed", await trackingPage("in_transit"), "main ol"],
  ];
  heading("Gzipped JavaScript in kB", ...LANGUAGES);
  await withBrowser(async (browser) => {
    for (const [label, path, ready, target] of pages.filter(([label]) => matching.test(label))) {
      const sizes = [];
      for (const language of LANGUAGES) {
        const scripts = await scriptsFor(browser, url + path, language, ready);
        sizes.push(scripts.reduce((total, script) => total + gzipSync(script).length, 0) / 1000);
      }
      row(label, sizes, !target || judge(target, label, Math.max(...sizes)));
    }
  });
}
