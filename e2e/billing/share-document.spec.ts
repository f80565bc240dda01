import { moneyOf } from "../../tests/support/money";
import { button, dialog, expectUsable, radio, toast } from "../support/actions";
import { expect, PHONE_IN_ARABIC, test } from "../support/fixtures";

test.use(PHONE_IN_ARABIC);

test("a document is shared where the browser can, at a second press if the first is too long ago", async ({
  page,
  company,
  visit,
  t,
}) => {
  await moneyOf(company).tariff();
  await visit(company.admin, "/admin/tariffs");
  await button(page, t.price_list()).click();
  await expect(button(dialog(page), t.action_download())).toBeVisible();
  const share = button(dialog(page), t.action_share());
  await expect(share).toHaveCount(0);

  // A desktop Chromium has no share sheet.
  await page.evaluate(() => {
    window.offered = [];
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => {
      if (window.offered.push(files[0]) === 1) throw new DOMException("No recent tap", "NotAllowedError");
    };
  });
  const languages = [];
  page.on("request", (request) =>
    languages.push(...(/price-list.*language=(\w+)/.exec(request.url())?.slice(1) ?? [])),
  );
  await radio(dialog(page), "English").click();
  await expectUsable(page);
  await share.click();
  await expect(toast(page)).toHaveText(t.document_share_again());
  await share.click();
  await radio(dialog(page), "Français").click();
  await share.click();

  const offered = () =>
    page.evaluate(() =>
      Promise.all(window.offered.map(async (file) => [file.name, file.type, await file.slice(0, 4).text()])),
    );
  await expect.poll(offered).toEqual(Array(3).fill([expect.stringMatching(/\.pdf$/), "application/pdf", "%PDF"]));
  expect(languages).toEqual(["en", "fr"]);
});
