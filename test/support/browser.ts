// Headless Chromium, for the dashboard. With BATON_SCREENSHOTS, a folder, each named check leaves its pictures there.
import { join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { tool } from "./tools.ts";

export const DESKTOP = { viewport: { width: 1280, height: 800 }, colorScheme: "dark" };
export const PHONE = { viewport: { width: 375, height: 740 }, colorScheme: "light" };

/** One browser for a test file. It gives `open(url, device)`. */
export async function openBrowser() {
  const browser = await chromium.launch({ executablePath: tool("chromium") });
  afterAll(() => browser.close());
  return (url, device = DESKTOP) => openPage(browser, url, device);
}

/** `check` fails on a console error, a request to anywhere else, sideways scrolling or a serious finding of axe. */
async function openPage(browser, url, device) {
  const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(Number(process.env.BATON_BROWSER_TIMEOUT ?? 90_000));
  const faults = [];
  const own = url.split("#")[0];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(own) || faults.push(`asked for ${request.url()}`));
  await page.goto(url);
  await page.evaluate(axe.source);
  const check = async (name) => {
    const folder = process.env.BATON_SCREENSHOTS;
    if (folder && name) await page.screenshot({ path: join(folder, `${name}-${page.viewportSize().width}.png`) });
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBeLessThanOrEqual(0);
    expect(faults).toEqual([]);
  };
  const checkBothWidths = async (name) => {
    for (const { viewport, colorScheme } of [device === PHONE ? DESKTOP : PHONE, device]) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await check(name);
    }
  };
  const find = (selector, text) => page.locator(selector).filter({ hasText: text }).first();
  const sees = (selector, text) => find(selector, text).waitFor();
  const click = (selector, text) => find(selector, text).click();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  return { page, faults, check, checkBothWidths, find, sees, click, press };
}
