import { readdirSync } from "node:fs";
import { bearer, restClient } from "../tests/support/client";
import { projectPath } from "../tests/support/paths";
import { button, expectUsable, heading, link, moveTo } from "./support/actions";
import { expect, test } from "./support/fixtures";

/** Where to find a record for the pages whose address holds an id. */
const LISTS = {
  shipments: "/shipments",
  containers: "/admin/containers",
  customers: "/admin/customers",
  quotes: "/admin/quotes",
  invoices: "/invoices",
  payments: "/payments",
  receipts: "/delivery-receipts",
  "credit-notes": "/credit-notes",
  maritime: "/admin/vessels",
  imports: "/admin/imports",
  tickets: "/tickets",
  support: "/tickets",
};

// Read from the route files, so that a new page is visited without being listed here.
const pagesOf = (area) =>
  readdirSync(projectPath(`apps/web/src/routes/${area}`), { recursive: true })
    .filter((file) => file.endsWith(".tsx") && !["route.tsx", "$.tsx"].includes(file) && !file.includes("$section"))
    .map((file) =>
      `/${area}/${file
        .replaceAll("\\", "/")
        .replace(/(index)?\.tsx$/, "")
        .replace("_.", "/")}`.replace(/\/$/, ""),
    );
const ADMIN_PAGES = pagesOf("admin");

async function withRecord(path, api) {
  if (!path.includes("$id")) return path;
  const [record] = Object.values(await api.get(`${LISTS[/([\w-]+)\/\$id/.exec(path)[1]]}?limit=1`)).find(Array.isArray);
  return record && path.replace("$id", record.id);
}

for (const [name, options] of [
  ["English on a laptop", {}],
  [
    "Arabic on a narrow phone, in the dark @thorough",
    { locale: "ar", viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  ],
]) {
  test.describe(name, () => {
    test.use(options);

    test("every page of the team's area is usable @thorough", async ({ page, server, visit, sampleUser, t }) => {
      test.slow();
      const login = await sampleUser("admin");
      await visit(login, "/admin");
      for (const path of ADMIN_PAGES) {
        await moveTo(page, await withRecord(path, restClient(server.url, bearer(login.token))));
        await expectUsable(page);
      }
      await page.goto(`${server.url}/admin/settings`);
      const list = page.getByRole("combobox", { name: t.settings_title(), exact: true });
      const tabs = page.getByRole("navigation", { name: t.settings_title() });
      const sections = options.viewport ? list.getByRole("option") : tabs.getByRole("link");
      await expect(sections).toHaveCount(12);
      for (const label of await sections.allTextContents()) {
        await (options.viewport ? list.selectOption({ label }) : link(tabs, label).click());
        await expect.poll(() => page.title()).toContain(label);
        await expectUsable(page);
      }
    });

    test("the public pages are usable", async ({ page, server, t }) => {
      for (const url of [`${server.url}/login`, server.setupLink, `${server.url}/track`]) {
        await page.goto(url);
        await expect(heading(page)).toBeVisible();
        await expectUsable(page);
      }
      await page.getByRole("link", { name: /^TS-/ }).first().click();
      await expect(page.getByText(t.timeline_title())).toBeVisible();
      await expectUsable(page);
    });

    test("every page of the portal is usable, and leads nowhere into the team's area", async ({
      page,
      server,
      visit,
      sampleUser,
      t,
    }) => {
      test.slow();
      const login = await sampleUser("customer");
      await visit(login, "/customer/shipments");
      await expect(page.getByRole("link", { name: /^TS-/ }).first()).toBeVisible();
      for (const pattern of pagesOf("customer")) {
        const path = await withRecord(pattern, restClient(server.url, bearer(login.token)));
        // The sample customer does not have every kind of record.
        if (!path) continue;
        await moveTo(page, path);
        await expectUsable(page);
        await expect(page.locator("a[href^='/admin']"), path).toHaveCount(0);
        await expect(page.getByText(t.error_forbidden()), path).toHaveCount(0);
      }
    });
  });
}

/** Pages that send a role home, written out here and not read from the routes. */
const FOR_MANAGERS = /^\/admin\/(audit|team|imports)/;
const FOR_OPERATORS = /^\/admin\/(scanner|cash-close|outbox|invoices\/containers)|\/(new|edit)$/;

for (const [role, closedTo, options] of [
  ["manager", [], { locale: "ar" }],
  ["staff", [FOR_MANAGERS], { locale: "fr", viewport: { width: 360, height: 740 } }],
  ["viewer", [FOR_MANAGERS, FOR_OPERATORS], { colorScheme: "dark" }],
]) {
  test.describe(`as ${role} @thorough`, () => {
    test.use(options);

    test("every page is usable, or sends them home", async ({ page, server, visit, sampleUser, t }) => {
      test.slow();
      const api = restClient(server.url, bearer((await sampleUser("admin")).token));
      await visit(await sampleUser(role), "/admin");
      for (const pattern of [...ADMIN_PAGES, "/admin/settings/security", "/customer"]) {
        const path = await withRecord(pattern, api);
        if (pattern === "/customer" || closedTo.some((closed) => closed.test(pattern))) {
          await page.evaluate((href) => window.__TSR_ROUTER__.navigate({ href }), path);
          await expect(page).toHaveURL(/\/admin$/);
          await expect(heading(page)).toHaveText(t.nav_dashboard());
          continue;
        }
        // A viewer loads each page afresh, so that it is also seen to open from its address alone.
        if (role === "viewer") await page.goto(server.url + path);
        else await moveTo(page, path);
        await expect(heading(page)).toBeVisible();
        await expectUsable(page);
        await expect(page.getByText(t.error_forbidden()), path).toHaveCount(0);
        const changes = /^(New |Edit$|Delete$|Mark |Load cargo|Update status|Assign|Hand over|Take )(?!in 30)/;
        if (role === "viewer") await expect(page.getByRole("main").getByText(changes), path).toHaveCount(0);
      }
    });
  });
}

test("dark mode is remembered", async ({ page, server, t }) => {
  await page.goto(`${server.url}/login`);
  await button(page, t.shell_dark_mode()).click();
  await page.reload();
  await expect(page.locator("html")).toHaveClass("dark");
});
