/** `tsx scripts/bench/viewer.ts PAGE FROM TO`: times a page of `dtg view` in Chromium, from each act to its result. */
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { MOST_STATES } from "../../packages/viewer/browser/protocol.ts";
import { launchChromium } from "../chromium.ts";
import { run } from "../run.ts";
import { median } from "./statistics.ts";

const RUNS = 5;
const PATIENCE_MS = 60_000;

function stepsOn(page: Page, address: string, from: string, to: string) {
  const visit = (fields: Record<string, string>) => page.goto(`${address}#${new URLSearchParams(fields)}`);
  const largest = `.node >> nth=${MOST_STATES - 1}`;
  return [
    { name: "open", act: () => page.goto(address), shows: ".welcome" },
    { name: "first search", act: () => page.fill("#of", from), shows: "[role=option]" },
    { name: "lineage", act: () => page.keyboard.press("Enter"), shows: ".node" },
    { name: "largest picture", act: () => visit({ of: from, size: String(MOST_STATES) }), shows: largest },
    { name: "flow", act: () => visit({ of: from, to }), shows: ".verdict" },
  ];
}

await run(async ([file, from, to]) => {
  if (!to) throw new Error("give a page, a selector with a large lineage, and a selector to flow to");
  const times = new Map<string, number[]>();
  const browser = await launchChromium();
  try {
    for (let round = 0; round < RUNS; round++) {
      const page = await browser.newPage();
      for (const { name, act, shows } of stepsOn(page, pathToFileURL(file).href, from, to)) {
        const start = performance.now();
        await act();
        // Playwright's own waiting polls too seldom to time with.
        while ((await page.locator(shows).count()) === 0)
          if (performance.now() - start > PATIENCE_MS) throw new Error(`${name} showed nothing within a minute`);
        times.set(name, [...(times.get(name) ?? []), performance.now() - start]);
      }
      await page.close();
    }
  } finally {
    await browser.close();
  }
  console.log(`size: ${(statSync(file).size / 1e6).toFixed(1)} MB`);
  for (const [name, all] of times) console.log(`${name}: ${Math.round(median(all))} ms`);
});
