/** Large programs let go of watchers and repeat instructions instead. That must find the same calls. */
import { fileURLToPath } from "node:url";
import { analyse, Graph } from "@dtg/core";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { Cache } from "../src/cache/cache.ts";
import { settingsWith } from "../src/options.ts";
import { paced } from "../src/pace.ts";
import { programOf, takeSnapshot } from "../src/snapshot.ts";
import { surveyProject } from "../src/survey.ts";

async function callsOf(root: string, releasesWatchers: boolean) {
  const settings = settingsWith({ root, cache: false });
  const snapshot = await takeSnapshot(surveyProject(settings), { settings, cache: new Cache(settings) });
  const input = { ...settings, program: programOf(snapshot), diagnostics: [], limits: { releasesWatchers } };
  const graph = new Graph(await paced(analyse(input)));
  return [...graph.calls()].map(({ caller, callee, confidence }) => `${caller} ${callee} ${confidence}`).sort();
}

test("a call learns of a receiver that a function opened later supplies", async () => {
  const root = folderWith({
    "shop/__init__.py": `class Cash:
    def pay(self): pass
class Card:
    def pay(self): pass
method = Cash()
def checkout():
    method.pay()
def prefer_card():
    global method
    method = Card()
`,
  });
  expect(await callsOf(root, true)).toEqual(["shop.checkout shop.Card.pay exact", "shop.checkout shop.Cash.pay exact"]);
});

test.each(["python", "ffi"])("the %s cases have the same calls either way", async (kind) => {
  const root = fileURLToPath(new URL(`../../../test/cases/${kind}`, import.meta.url));
  const kept = await callsOf(root, false);
  expect(kept.length).toBeGreaterThan(50);
  expect(await callsOf(root, true)).toEqual(kept);
});
