/** The page of a graph with an overlay, in Chromium. */
import { join } from "node:path";
import { type Graph, writeHtml } from "@dtg/sdk";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { visible } from "../packages/viewer/browser/text.ts";
import { browserForPages } from "./support/browser.ts";
import { folderWith } from "./support/folders.ts";
import { HOSTILE_TEXTS } from "./support/hostile.ts";
import { HOSTILE_TESTS, LABELS, LOUD, observedGraph, PLAIN, rendering, SKIPPED } from "./support/observed.ts";
import { button, hashOf, pageOf, soon, state, states, texts } from "./support/pages.ts";
import { describeNeeding } from "./support/requirements.ts";

const LABEL = { of: "param:render.label", direction: "downstream" };

const observed = (page: Page) => texts(page, '.facts dl div:has(dt:text-is("observed")) dd');
const linesRun = (page: Page) =>
  soon(() => page.locator(".row.ran").evaluateAll((rows) => rows.map((row) => Number(row.dataset.line))));

describeNeeding(["chromium"], "the page", () => {
  const openFile = browserForPages();
  const open = async (graph: Graph, hash = "", options = {}) => {
    const file = join(folderWith({}), "page.html");
    await writeHtml(graph, file);
    return openFile(file, hash, options);
  };

  test("says nothing of tests if there is no overlay", async () => {
    const page = await openFile(await pageOf(LABELS), hashOf(LABEL));
    await states(page).toContain("many");
    expect(await page.locator(".tests, .idle, .runtime").count()).toBe(0);
  });

  test("tells runtime edges apart, and shows the types that were seen", async () => {
    const page = await open(await observedGraph(), hashOf(LABEL));
    await states(page).toEqual(expect.arrayContaining(["many", "single", "text", "words"]));
    await soon(async () =>
      (await page.locator(".facts dd").allTextContents()).filter((text) => /\(len/.test(text)).sort(),
    ).toEqual(["bytes (len 2)", "str (len 1)"]);
    const dashes = (selector: string) =>
      page
        .locator(selector)
        .first()
        .evaluate((line) => line.ownerDocument.defaultView.getComputedStyle(line).strokeDasharray);
    expect([await dashes(".arrow.runtime .line"), await dashes(".arrow:not(.runtime, .guessed) .line")]).toEqual([
      "0.1px, 5px",
      "none",
    ]);
    await button(page, "Fit").click();
    await page.locator(".label.runtime").first().click();
    await texts(page, ".facts dd").toContain("runtime");
    await button(page, "Help").click();
    await texts(page, "dialog .legend > span:has(.runtime)").toEqual([" seen only in a test"]);
  });

  test("keeps a lineage to the chosen test, and fades what it did not exercise", async () => {
    const page = await open(await observedGraph(), hashOf(LABEL));
    await page.getByRole("combobox", { name: "Test" }).click();
    await texts(page, "[role=option] code").toEqual([LOUD, ...[PLAIN, SKIPPED].map(() => expect.any(String))]);
    await page.keyboard.type("PLAIN");
    await page.keyboard.press("Enter");
    await texts(page, ".account .outcome").toEqual(["passed"]);
    await states(page).not.toContain("many");
    await states(page).toEqual(expect.arrayContaining(["single", "text"]));
    await observed(page).toEqual(["str (len 1)"]);
    await linesRun(page).toEqual([2, 9, 12, 13, 14, 15]);

    await page.getByLabel("What did not run").check();
    await texts(page, ".node.idle code").toEqual(expect.arrayContaining(["many", "words", "shout"]));
    await texts(page, ".node:not(.idle) code").toEqual(expect.arrayContaining(["label", "single", "text"]));
    await button(page, "Fit").click();
    await state(page, "words").click();
    await texts(page, ".facts h2 small").toEqual(["not exercised"]);
    await observed(page).toEqual([]);

    await page.reload();
    await soon(() => page.locator("#test").inputValue()).toBe(PLAIN);
    await page.locator("#test").fill("");
    await page.keyboard.press("Enter");
    await texts(page, ".node.idle").toEqual([]);
    await page.goBack();
    await texts(page, ".node.idle code").toContain("many");
  });

  test("answers as the library does, for each choice", async () => {
    const graph = await observedGraph();
    const page = await open(graph);
    const visit = (fields: Record<string, string>) => page.goto(page.url().split("#")[0] + hashOf(fields));
    for (const [fields, limits] of [
      [{ test: PLAIN }, { test: PLAIN }],
      [{ test: SKIPPED }, { test: SKIPPED }],
      [{ test: LOUD }, { test: LOUD }],
    ] as const) {
      await visit({ ...LABEL, ...fields, temporaries: "1", size: "64" });
      const { nodes } = graph.lineage({ of: LABEL.of, direction: "downstream", ...limits });
      const drawn = () =>
        page.locator(".node [data-item]").evaluateAll((all) => all.map((one) => one.dataset.item).sort());
      await soon(drawn).toEqual(nodes.map(({ id }) => id).sort());
      await visit({ of: LABEL.of, to: "loud.shout", ...fields });
      await texts(page, ".verdict").toEqual([graph.flow({ from: LABEL.of, to: "loud.shout", ...limits }).verdict]);
    }
  });

  test("starts where a test failed, and switches to all that fail", async () => {
    const page = await open(await observedGraph());
    await page.locator(".welcome .match", { hasText: LOUD }).click();
    await texts(page, ".account > *").toEqual(["failed", "labels.py:5", "AssertionError: not text"]);
    await states(page).toEqual(expect.arrayContaining(["shout", "words"]));
    await page.getByLabel("Only failing").check();
    await soon(() => page.locator("#test").inputValue()).toBe("");
    await texts(page, ".account").toEqual([]);
    await page.locator("#of").fill(LABEL.of);
    await page.keyboard.press("Enter");
    await states(page).toEqual(expect.arrayContaining(["label", "many", "words"]));
    await states(page).not.toContain("single");
    await texts(page, ".label.apart").toContain("pass");
    await page.locator("#of").fill("render.single");
    await page.keyboard.press("Enter");
    await texts(page, ".notes").toEqual(["The failing tests did not exercise this."]);
    await page.locator("#of").fill("param:render.style");
    await page.keyboard.press("Enter");
    await button(page, "Upstream").click();
    await texts(page, ".notes").toEqual([expect.stringContaining("Passing tests did all")]);
  });

  test("finds one among thousands of tests, on a phone too", async () => {
    const tests = Array.from({ length: 3000 }, (_, at) => rendering(`case[${at}]`, "plain", { type: `T${at}` }));
    const page = await open(await observedGraph(tests), hashOf(LABEL), { viewport: { width: 360, height: 740 } });
    await page.locator("#test").press("ArrowDown");
    await texts(page, ".matches p").toEqual([expect.stringContaining("2,970 more")]);
    await page.locator("#test").fill("[2999]");
    await page.getByRole("option", { name: "case[2999]" }).click();
    await observed(page).toEqual(["T2999"]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  });

  test("explains a test that it does not have", async () => {
    const page = await open(await observedGraph(), hashOf({ ...LABEL, test: "test_gone" }));
    await texts(page, "[role=alert]").toEqual([expect.stringContaining("test_gone")]);
  });

  test("keeps what a run recorded as text", async () => {
    const page = await open(await observedGraph(HOSTILE_TESTS), hashOf(LABEL));
    for (const [index, text] of [...HOSTILE_TEXTS.entries()].slice(1)) {
      await page.locator("#test").fill(`${index} `);
      await page
        .getByRole("option")
        .filter({ has: page.getByText(visible(`${index} ${text}`), { exact: true }) })
        .click();
      await texts(page, ".account code").toEqual([visible(text)]);
      await observed(page).toEqual([visible(`type ${text} (${text}) = ${text}`)]);
    }
    expect(await page.locator(".account code *, .facts dd b, #app script").count()).toBe(0);
  });
});
