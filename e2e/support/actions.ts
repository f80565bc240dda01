import { expect } from "@playwright/test";
import { LOCALES } from "@tallyship/i18n/locales";
import { m } from "@tallyship/i18n/messages";
import { axeViolations } from "./axe";

// `scope` is the page, or a part of it such as `dialog(page)`.

export const dialog = (page) => page.getByRole("dialog").last();
export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const button = (scope, name) => scope.getByRole("button", { name, exact: true }).first();
export const link = (scope, name) => scope.getByRole("link", { name, exact: true }).first();
export const radio = (scope, name) => scope.getByRole("radio", { name });
export const heading = (page) => page.getByRole("heading", { level: 1 });
export const toast = (page) => page.locator("[data-sonner-toast][data-front=true]");

export async function fill(scope, valuesByLabel) {
  for (const [label, value] of Object.entries(valuesByLabel)) await field(scope, label).fill(String(value));
}

/** On the scanner's page for receiving. */
export async function scanOwner(page, t, code) {
  await field(page, t.receive_scan()).fill(code);
  await page.keyboard.press("Enter");
}

/** Searches in a picker and takes the first choice that holds what was typed. */
export async function pick(scope, label, search) {
  const page = scope.page?.() ?? scope;
  await field(scope, label).click();
  await page.locator("[cmdk-input]").fill(search);
  await page.locator("[cmdk-item]").filter({ hasText: search }).first().click();
}

/** Presses a dialog's button and waits for the dialog to close. */
export async function confirm(page, name) {
  await button(dialog(page), name).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

export async function chooseAction(page, t, name, scope = page) {
  await button(scope, t.action_more()).click();
  await page.getByRole("menuitem", { name, exact: true }).click();
}

/** Follows a navigation entry, through the drawer on a phone. */
export async function goTo(page, t, name) {
  if (page.viewportSize().width < 1024) await button(page, t.shell_menu()).click();
  await link(page.getByRole("navigation"), name).click();
  await expect(heading(page)).toHaveText(name);
}

/** Opens an address as a link would, which costs a fraction of loading the app again, and waits for its heading. */
export async function moveTo(page, href) {
  await expect(heading(page)).toBeVisible();
  const left = await heading(page).elementHandle();
  if (page.url() === new URL(href, page.url()).href) return;
  await page.evaluate((href) => window.__TSR_ROUTER__.navigate({ href }), href);
  await left.waitForElementState("hidden");
  await expect(heading(page)).toBeVisible();
}

/** Keeps matching requests waiting until the returned function is called. */
export async function hold(page, pattern, when = (_request) => true) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(pattern, async (route) => {
    if (when(route.request())) await released;
    await route.continue();
  });
  return release;
}

/** Returns a function that tells whether the page has called the procedure since. */
export function wasCalled(page, procedure) {
  let called = false;
  page.on("request", (request) => {
    called ||= request.url().includes(`/trpc/${procedure}`);
  });
  return () => called;
}

export async function sign(page, t) {
  const pad = page.getByRole("img", { name: t.signature_area() });
  await pad.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await pad.boundingBox();
  await page.mouse.move(x + width * 0.2, y + height * 0.6);
  await page.mouse.down();
  for (const [across, down] of [
    [0.35, 0.3],
    [0.5, 0.7],
    [0.8, 0.4],
  ])
    await page.mouse.move(x + width * across, y + height * down, { steps: 6 });
  await page.mouse.up();
}

/** Nothing has crashed or scrolls sideways, and axe finds nothing serious. */
export async function expectUsable(page) {
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  const crashed = LOCALES.map((locale) => m.failure_page_title({}, { locale }));
  expect(crashed, page.url()).not.toContain((await heading(page).allTextContents())[0]);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    `sideways scroll at ${page.url()}`,
  ).toBeLessThanOrEqual(0);
  const overflowing = await page
    .getByRole("radiogroup")
    .evaluateAll((groups) =>
      groups.filter((group) => group.scrollWidth > group.clientWidth).map((group) => group.ariaLabel),
    );
  expect(overflowing, `choices that spill over at ${page.url()}`).toEqual([]);
  const violations = await axeViolations(page);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    page.url(),
  ).toEqual([]);
}
