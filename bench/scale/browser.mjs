import { chromium } from "@playwright/test";
import { findChromium } from "../../scripts/chromium.mjs";

const ARGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

export async function withBrowser(work) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ARGS });
  try {
    return await work(browser);
  } finally {
    await browser.close();
  }
}
