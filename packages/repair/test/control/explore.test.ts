import { describe, expect, test } from "vitest";
import { graphOf } from "../../../../test/support/graphs.ts";
import { describeTraced, tracedGraph, writtenCall, writtenRun } from "../../../../test/support/overlays.ts";
import { CodeMap } from "../../src/control/code-map.ts";
import { GraphTerrain } from "../../src/control/graph-terrain.ts";
import { POLICIES } from "../../src/control/policy.ts";
import type { Step } from "../../src/control/search.ts";
import { EXTENSION, exploring, FAILED, FIXED, fixes, SHOP } from "./programs.ts";

const actionsOf = (steps: readonly Step[]): string[] => steps.map((step) => `${step.action} ${step.function}`);

describe.each(POLICIES)("the %s policy", (policy) => {
  test("goes upstream from a suspect to the function that gave it wrong data", async () => {
    const { ending, steps } = await exploring(await graphOf(SHOP), { discounted: 1 }, fixes("rate"), { policy });
    expect(ending).toBe("fixed");
    expect(actionsOf(steps)).toEqual(expect.arrayContaining(["upstream discounted", "inspect rate", "validate rate"]));
  });

  test("tries the helpers that a package offers for its users' tests", async () => {
    const graph = await graphOf({ "web/test/client.py": "def get(url):\n    return url\n" });
    expect((await exploring(graph, { get: 1 }, fixes("get"), { policy })).ending).toBe("fixed");
  });

  test("reaches a C function two calls behind a binding", async () => {
    const { ending, foci } = await exploring(await graphOf(EXTENSION), { brighten: 1 }, fixes("clamp"), { policy });
    expect([ending, foci.at(-1)]).toEqual(["fixed", "clamp"]);
  });

  test("reaches it too when a failing test was seen to call the binding", async () => {
    const graph = await graphOf(EXTENSION);
    const call = writtenCall({
      caller: { file: "paint.py", name: "brighten", line: 3 },
      site: { line: 4, column: 11, endLine: 4, endColumn: 29 },
      callee: { module: "_shade", owner: null, name: "lift" },
    });
    await graph.addRun(writtenRun(EXTENSION, [{ outcome: "failed", lines: { "paint.py": [4] }, calls: [call] }]));
    const terrain = new GraphTerrain(new CodeMap(graph), "");
    expect(terrain.sight("_shade.c::clamp").spectrum).toMatchObject({ failing: 1, suspicion: 1 });
    const suspects = { brighten: 1, lift: 0.5, raised: 0.5, clamp: 0.5 };
    const { ending } = await exploring(graph, suspects, fixes("clamp"), { policy });
    expect(ending).toBe("fixed");
  });

  test("tries a strong suspect again before a weak one", async () => {
    const second = (_: string, earlier: number) => (earlier === 1 ? FIXED : FAILED);
    const { foci } = await exploring(
      await graphOf({ "a.py": "def f(): pass\ndef g(): pass\n" }),
      { f: 1, g: 0.05 },
      second,
      { policy },
    );
    expect(foci).toEqual(["f", "f"]);
  });

  test("stays where a patch made progress, and leaves when none follows", async () => {
    const graph = await graphOf({ "a.py": "def f(): pass\ndef g(): pass\n" });
    const fociIf = async (mendedShare: number) =>
      (await exploring(graph, { f: 1, g: 0.9 }, () => ({ ...FAILED, mendedShare }), { policy })).foci;
    expect((await fociIf(0)).slice(0, 2)).toEqual(["f", "g"]);
    expect(await fociIf(0.5)).toEqual(["f", "f", "f", "f", "g"]);
  });

  test("follows progress to the function that the patch edited", async () => {
    const progress = { ...FAILED, mendedShare: 0.5, edited: [{ file: "app.py", line: 14, endLine: 14 }] };
    const { foci } = await exploring(await graphOf(SHOP), { discounted: 1 }, () => progress, { policy });
    expect(foci.slice(0, 2)).toEqual(["discounted", "label"]);
  });

  test("makes five attempts, counting those that never came to the tests", async () => {
    const { ending, foci } = await exploring(await graphOf(SHOP), { total: 1 }, () => "untested", { policy });
    expect([ending, foci.length]).toEqual(["validations", 5]);
  });

  test("ends when no more attempts may be made", async () => {
    const { ending, steps } = await exploring(await graphOf(SHOP), { total: 1 }, () => "spent", { policy });
    expect(ending).toBe("validations");
    expect(actionsOf(steps)).not.toContain("validate total");
  });

  test("keeps to its steps, and spends the last on attempts", async () => {
    const told: Step[] = [];
    const options = { policy, steps: 3, onStep: (step: Step) => told.push(step) };
    const { ending, steps } = await exploring(await graphOf(SHOP), { total: 1, label: 1 }, () => FAILED, options);
    expect([ending, actionsOf(steps)]).toEqual(["steps", ["inspect total", "validate total", "validate total"]]);
    expect(told).toEqual(steps);
  });

  test("stops if nothing leads into the code", async () => {
    expect(await exploring(await graphOf(SHOP), {}, () => FIXED, { policy })).toMatchObject({
      ending: "stopped",
      steps: [],
    });
  });

  test("takes no step after an abort", async () => {
    const controller = new AbortController();
    const options = { policy, signal: controller.signal, onStep: () => controller.abort() };
    const { ending, steps } = await exploring(await graphOf(SHOP), { total: 1 }, () => FIXED, options);
    expect([ending, steps.length]).toEqual(["aborted", 1]);
  });

  describeTraced(() => {
    test("walks from a failing test when there is no suspect, and only to what it ran", async () => {
      const graph = await tracedGraph(SHOP);
      const { steps, foci } = await exploring(graph, {}, () => FAILED, { policy });
      expect(new Set(foci)).toEqual(new Set(["total", "discounted", "rate"]));
      expect(actionsOf(steps)).not.toContain("inspect label");
      expect((await exploring(graph, {}, () => FAILED, { policy })).steps).toEqual(steps);
    });
  });
});

test.each([
  [{ steps: 0 }, "steps must be a whole number above 0"],
  [{ validations: 1.5 }, "validations must be a whole number above 0"],
  [{ policy: "best" as "greedy" }, "the policy must be learned or greedy"],
])("%j is refused", async (options, message) => {
  await expect(exploring(await graphOf(SHOP), {}, () => FIXED, options)).rejects.toMatchObject({
    code: "usage",
    message,
  });
});
