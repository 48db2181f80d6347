/** The page keeps its address, its focus and its answer in step, whatever the user and the browser do. */
import { expect, test } from "vitest";
import { browserForPages } from "./support/browser.ts";
import { button, pageOf, soon, states, texts } from "./support/pages.ts";
import { describeNeeding } from "./support/requirements.ts";

const PROJECT = {
  "m.py": `def go(width, code):
    wide = width
    made = eval(code)
    exec(made)

def turn(\u05d0):
    \u05d1 = \u05d0
${Array.from({ length: 40 }, (_, at) => `def f${at}(item): return item\n`).join("")}`,
};
const WIDTH = "#of=param:go.width";

describeNeeding(["chromium"], "the page", () => {
  const open = browserForPages();

  test("takes one step of history for one change, and none for no change", async () => {
    const page = await open(await pageOf(PROJECT), WIDTH);
    const before = Number(await page.evaluate("history.length"));
    await button(page, "Both").click();
    await page.locator("#of").fill("");
    await page.keyboard.press("Enter");
    await texts(page, "h1").toHaveLength(1);
    expect(await page.evaluate("history.length")).toBe(before + 1);
    await page.goBack();
    await states(page).toEqual(["width", "wide"]);
  });

  test("goes on working where the browser refuses to change the address", async () => {
    const page = await open(await pageOf(PROJECT), WIDTH);
    await page.evaluate(`history.pushState = history.replaceState = () => {
      throw new DOMException("too often", "SecurityError");
    }; undefined`);
    await button(page, "Upstream").click();
    await states(page).toEqual(["width"]);
  });

  test("keeps the matches open when their list is pressed or the window is left", async () => {
    const page = await open(await pageOf(PROJECT), WIDTH);
    await page.locator("#of").fill("item");
    await page.locator(".matches p").click({ timeout: 10_000 });
    await page.locator("#of").dispatchEvent("blur");
    await page.keyboard.type(" f39");
    await texts(page, "[role=option] code").toEqual(["m.f39.item"]);
  });

  test("takes a key that the keyboard's layout needs Alt for", async () => {
    const page = await open(await pageOf(PROJECT), `${WIDTH}&size=1`);
    await states(page).toEqual(["width"]);
    await page.locator("#canvas").press("Alt+]");
    await states(page).toEqual(["width", "wide"]);
  });

  test("shows no verdict of an earlier question beside a new one", async () => {
    const page = await open(await pageOf(PROJECT), `${WIDTH}&to=go.wide`);
    await texts(page, ".verdict").toEqual(["found"]);
    // The worker is as good as busy for ever.
    await page.evaluate("Worker.prototype.postMessage = () => {}; location.hash = 'of=go.wide&to=go.code'");
    await soon(() => page.locator("#to").inputValue()).toBe("go.code");
    expect(await page.locator(".verdict").count()).toBe(0);
  });

  test("shows the source of the gaps that it lists, and closes the list", async () => {
    const page = await open(await pageOf(PROJECT), "#of=go.made&select=gaps");
    await page.locator(".gaps").getByRole("button", { name: "m.py:4" }).first().click();
    await page.evaluate("location.hash = 'of=param:go.code&size=2&select=gaps'");
    await texts(page, ".gaps button").toContain("m.py:3");
    await texts(page, ".source h3").toEqual(["m.py:3"]);
    await page.locator(".status [aria-pressed=true]").click();
    await texts(page, ".facts h2 code").toEqual(["code"]);
  });

  test("finds the lines of a file that ends them with carriage returns", async () => {
    const page = await open(await pageOf({ "old.c": "int f(int a) {\r  int b = a;\r  return b;\r}\r" }), "#of=f.b");
    await texts(page, ".row.marked").toEqual(["  int b = a;"]);
  });

  test("points an arrow's title the right way between names that are written from right to left", async () => {
    const page = await open(await pageOf(PROJECT), "#of=param:turn.\u05d0");
    await page.locator(".label").first().click();
    await texts(page, ".facts h2 code").toEqual(["\u05d0 → \u05d1"]);
    const lefts = await page.locator(".facts h2 bdi").evaluateAll((all) => all.map((one) => one.offsetLeft));
    expect(lefts[0]).toBeLessThan(lefts[1]);
  });
});
