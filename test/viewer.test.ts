/** The page, used in Chromium as a person would use it. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadDTG, writeHtml, writeJson } from "@dtg/sdk";
import { expect, test } from "vitest";
import { visible } from "../packages/viewer/browser/text.ts";
import { browserForPages } from "./support/browser.ts";
import { extensionSource } from "./support/extensions.ts";
import { folderWith } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";
import { HOSTILE, HOSTILE_PATHS, HOSTILE_SUMMARY, HOSTILE_TEXTS } from "./support/hostile.ts";
import { button, hashOf, pageOf, state, states, texts } from "./support/pages.ts";
import { describeNeeding } from "./support/requirements.ts";

const PROJECT = {
  "pack/__init__.py": `from . import _fast

def double(value):
    return value * 2

def go(width, other, code):
    wide = double(width)
    unrelated = double(other)
    done = _fast.run(wide)
    eval(code)
`,
  "fast.c": extensionSource("_fast"),
};
const WIDTH = "#of=param:go.width";

describeNeeding(["chromium"], "the page", () => {
  const open = browserForPages();

  test("opens with suggestions, and finds a state by words of its name", async () => {
    const page = await open(await pageOf(PROJECT, { title: "pack" }));
    await texts(page, "h1").toEqual(["Follow a value through pack"]);
    await texts(page, ".welcome .match code").toContain("pack.go.width");
    await page.getByRole("combobox", { name: "Trace" }).fill("go wid");
    await texts(page, "[role=option] code").toEqual(["pack.go.width", "pack.go.wide"]);
    await page.getByRole("option").first().click();
    await states(page).toEqual(expect.arrayContaining(["width", "value", "wide", "size", "done"]));
    await states(page).not.toContain("unrelated");
    expect(page.url()).toMatch(/#of=param:pack\.go\.width$/);
  });

  test("tells the languages apart by tag and shape, and marks each crossing", async () => {
    const page = await open(await pageOf(PROJECT), WIDTH);
    await texts(page, ".label.crossing").toEqual(["Python → C", "C → Python"]);
    const look = (name: string) =>
      state(page, name).evaluate((box) => ({
        tag: box.querySelector(".tag").textContent,
        corner: box.ownerDocument.defaultView.getComputedStyle(box).borderRadius,
        left: box.getBoundingClientRect().left,
      }));
    const [python, c] = [await look("width"), await look("size")];
    expect([python.tag, python.corner, c.tag, c.corner]).toEqual(["PY", "13px", "C", "0px"]);
    expect(python.left).toBeLessThan(c.left);
  });

  test("shows the fields and the source of a state and of an edge, and keeps the selection in the address", async () => {
    const page = await open(await pageOf(PROJECT), WIDTH);
    await button(page, "Fit").click();
    await state(page, "wide").click();
    await texts(page, ".facts dd").toEqual(expect.arrayContaining(["pack.go.wide", "pack/__init__.py:7"]));
    await texts(page, ".row.marked").toEqual(["    wide = double(width)"]);
    await page.locator(".label.crossing").first().click();
    await texts(page, ".facts dd").toEqual(expect.arrayContaining(["pass", "ffi", "exact"]));
    await texts(page, "mark").toEqual(["_fast.run(wide)"]);
    await page.reload();
    await texts(page, "mark").toEqual(["_fast.run(wide)"]);
    await button(page, "fast.c:2").click();
    await texts(page, ".source h3").toEqual(["fast.c:2"]);
  });

  test("expands either way, shows more, and goes back", async () => {
    const page = await open(await pageOf(PROJECT), "#of=go.wide&size=1");
    await states(page).toEqual(["wide"]);
    await texts(page, ".status").toEqual([expect.stringContaining("there are more")]);
    await button(page, "Expand upstream").click();
    await states(page).toContain("width");
    await states(page).not.toContain("args");
    await page.locator(".origin .more.downstream").click();
    await states(page).toContain("args");
    await page.goBack();
    await page.goBack();
    await states(page).toEqual(["wide"]);
    await button(page, "Show more").click();
    await states(page).toHaveLength(2);
  });

  test("folds a function into one edge, and unfolds it", async () => {
    const page = await open(await pageOf(PROJECT), WIDTH);
    await button(page, "Fit").click();
    await button(page, "Fold run").click();
    await texts(page, ".label.folded").toEqual(["ƒ run · Python → C"]);
    await texts(page, ".facts h2 code").toEqual(["wide → done"]);
    await states(page).not.toContain("size");
    await button(page, "Unfold run").click();
    await states(page).toContain("size");
  });

  test("answers a flow with its witness, or its gaps", async () => {
    const page = await open(await pageOf(PROJECT), WIDTH);
    await page.getByRole("combobox", { name: "Flow to" }).fill("arg:keep_run");
    await page.keyboard.press("Enter");
    await texts(page, ".verdict").toEqual(["found"]);
    await texts(page, ".label.crossing").toEqual(["Python → C"]);
    const address = page.url().split("#")[0];
    await page.goto(address + hashOf({ of: "go.wide", direction: "upstream" }));
    await state(page, "width").click();
    await button(page, "Flow from here").click();
    await texts(page, ".verdict").toEqual(["found"]);
    await page.goto(address + hashOf({ of: "param:go.code", to: "arg:keep_run" }));
    await texts(page, ".verdict").toEqual(["unknown"]);
    await button(page, "1 gap").click();
    await texts(page, ".gaps small").toEqual(["dynamic-code"]);
    await texts(page, "mark").toEqual(["eval(code)"]);
  });

  test("says none where the only path returns to another call", async () => {
    const files = { "m.py": "def same(x):\n    return x\n\ndef f(a, b):\n    c = same(a)\n    d = same(b)\n" };
    await texts(await open(await pageOf(files), "#of=param:f.a&to=f.d"), ".verdict").toEqual(["none"]);
  });

  test("works by keyboard alone", async () => {
    const page = await open(await pageOf(PROJECT));
    const press = async (key: string, title: string) => {
      await page.keyboard.press(key);
      await texts(page, ".facts h2 code").toEqual([title]);
    };
    await page.locator("#of:focus").waitFor();
    await page.keyboard.type("width");
    await press("Enter", "width");
    await page.locator("#canvas:focus").waitFor();
    await press("ArrowRight", "width → value");
    await press("ArrowRight", "value");
    await press("f", "width → wide");
    await press("f", "value");
    await page.keyboard.press("t");
    await states(page).toContain("other");
    await page.keyboard.press("?");
    await page.getByText("Licences of the code in this page").click();
    await texts(page, "dialog pre").toEqual([expect.stringMatching(/@dagrejs\/dagre.*Copyright.*preact.*Copyright/s)]);
    await page.keyboard.press("Escape");
    await page.keyboard.press("/");
    await page.locator("#of:focus").waitFor();
  });

  test("pans and zooms, and a drag selects nothing", async () => {
    const page = await open(await pageOf(PROJECT), WIDTH);
    await button(page, "Fit").click();
    const where = async () => (await state(page, "wide").boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    const before = await where();
    await page.mouse.move(before.x + 20, before.y + 8);
    await page.mouse.down();
    await page.mouse.move(before.x + 120, before.y + 58, { steps: 2 });
    await page.mouse.up();
    expect((await where()).x).toBeCloseTo(before.x + 100, 0);
    await texts(page, ".facts h2 code").toEqual(["width"]);
    await button(page, "Zoom in").click();
    expect((await where()).width).toBeCloseTo(before.width * 1.25, 0);
  });

  test("fits a phone, in the dark", async () => {
    const page = await open(await pageOf(PROJECT), WIDTH, {
      viewport: { width: 360, height: 740 },
      colorScheme: "dark",
    });
    await texts(page, "mark").toEqual(["width"]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe("rgb(22, 26, 33)");
    const { x = -1, width = 0 } = (await state(page, "width").boundingBox()) ?? {};
    expect([x >= 0, x + width <= 360]).toEqual([true, true]);
  });

  test("keeps users' text as text", async () => {
    const title = '</title><!-- <b>"&amp;';
    const graph = await graphOf(HOSTILE);
    const page = await open(await pageOf(HOSTILE, { title }), hashOf({ of: "param:run.\u{20000}", size: "3" }));
    const visit = (fields: Record<string, string>) => page.goto(page.url().split("#")[0] + hashOf(fields));
    expect(await page.title()).toBe(`${title} · dtg`);
    await page.locator(".label", { hasText: "pass" }).click();
    await page.locator(".ways button", { hasText: "pass" }).click();
    await texts(page, ".facts dd").toContain(HOSTILE_SUMMARY);
    for (const [index, text] of HOSTILE_TEXTS.entries()) {
      const [{ id, constraints }] = graph.select(`text${index}`);
      await visit({ of: id, size: "2" });
      await texts(page, ".row.marked").toEqual([visible(`        text${index} = ${JSON.stringify(text)}`)]);
      await texts(page, ".facts dd").toEqual(expect.arrayContaining(constraints.map(visible)));
    }
    for (const [words, path] of [
      ["pick given", HOSTILE_PATHS.c],
      ["echo value", HOSTILE_PATHS.python],
    ]) {
      await page.locator("#of").fill(words);
      await page.keyboard.press("Enter");
      await texts(page, ".source h3").toEqual([expect.stringContaining(visible(path))]);
      await page.reload();
      await texts(page, "mark").toEqual([expect.stringContaining(words.split(" ")[1])]);
    }
    await visit({ of: "<img src=x>" });
    await texts(page, "[role=alert]").toEqual([expect.stringContaining("<img src=x>")]);
    expect(await page.locator("img, #app script, .brand span *").count()).toBe(0);
  });

  test("explains a selector that names nothing, and ignores nonsense in the address", async () => {
    const page = await open(await pageOf(PROJECT), "#of=go.widht");
    await texts(page, "[role=alert]").toEqual([expect.stringMatching(/matches nothing.*width/)]);
    await page.goto(`${page.url().split("#")[0]}${WIDTH}&size=x&direction=up&fold=%&downstream=no&select=no`);
    await states(page).toContain("size");
  });

  test("opens a slice at its start, and shows where it was cut", async () => {
    const [graph, file] = [await graphOf(PROJECT), join(folderWith({}), "page.html")];
    await writeHtml(graph.slice({ around: "param:go.width", depth: 2 }), file, { start: "param:go.width" });
    const page = await open(file);
    await states(page).toEqual(["width", "value"]);
    await texts(page, ".node.gap code").toContain("value");
    await texts(page, ".code").toEqual(["The page does not hold the source of this file."]);
  });

  test("draws a graph that was loaded from an export", async () => {
    const [graph, folder] = [await graphOf(PROJECT), folderWith({})];
    await writeJson(graph, join(folder, "graph.json"));
    await writeHtml(await loadDTG(join(folder, "graph.json")), join(folder, "page.html"), { sources: graph });
    const page = await open(join(folder, "page.html"), WIDTH);
    await states(page).toContain("size");
    await texts(page, "mark").toEqual(["width"]);
  });

  test("says so if it was cut short", async () => {
    const file = await pageOf(PROJECT);
    const whole = readFileSync(file, "utf8");
    const data = whole.indexOf('\n<script type="application/gzip">');
    for (const length of [data, data + 500, whole.lastIndexOf("<script"), whole.length - 40]) {
      writeFileSync(file, whole.slice(0, length));
      await texts(await open(file), "[role=alert]").toEqual([expect.stringContaining("damaged or was cut short")]);
    }
    writeFileSync(file, whole.slice(0, data / 2));
    await texts(await open(file), ".notice").toEqual([expect.stringContaining("the file was cut short")]);
  });
});
