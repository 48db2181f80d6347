/** Pages of `dtg view` in Chromium. A test fails if its page logs anything or asks for anything. */
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/chromium.ts";

/** Starts one browser for the enclosing `describe`, and gives the function that opens a file in it. */
export function browserForPages(): (file: string, hash?: string, options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  return async (file, hash = "", options = {}) => {
    const context = await browser.newContext({ offline: true, viewport: { width: 1400, height: 860 }, ...options });
    const page = await context.newPage();
    const address = pathToFileURL(file).href;
    const faults: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      // The blob is the worker's code, which the page itself holds.
      if (url.split("#")[0] !== address && !url.startsWith("blob:")) faults.push(`request: ${url}`);
    });
    page.on("console", (message) => faults.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(address + hash);
    return page;
  };
}
