import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CodeIndex, Graph } from "@dtg/core";
import { runTraced } from "@dtg/observe";
import { buildDTG } from "@dtg/sdk";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { graphOf } from "../../test/support/graphs.ts";
import { describeMisses } from "./misses.ts";
import { type DistinctCall, distinctCalls, ownNatives } from "./observed.ts";
import { projectsNamed } from "./projects.ts";
import { missedTargets } from "./report.ts";
import { MEASURES, poolScores, type Score, scoreCalls } from "./score.ts";

const SHAPES = `import timeit

class Square:
    def area(self):
        return 1

class Circle:
    def area(self):
        return 3

    @property
    def corners(self):
        return 0

def measure(shape):
    return shape.area()

def weight():
    return 1

def timed():
    return timeit.timeit(weight, number=1)

def secret():
    return 0

def hidden():
    return eval("terces"[::-1])()
`;

const SCRIPT = `import sys
sys.path.insert(0, ".")
from shapes import Circle, Square, hidden, measure, timed

def check():
    measure(Square())
    measure(Circle())
    Circle().corners
    timed()
    hidden()

check()
`;

describe("scoring a real run", () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "dtg-accuracy-")));
  let index: CodeIndex;
  let calls: DistinctCall[];

  beforeAll(async () => {
    mkdirSync(join(root, "tests"));
    writeFileSync(join(root, "shapes.py"), SHAPES);
    writeFileSync(join(root, "tests/check.py"), SCRIPT);
    const { run } = await runTraced({ root, command: ["python3", "tests/check.py"] });
    calls = distinctCalls(run, ownNatives(root, "."));
    index = new CodeIndex(Graph.tablesOf(await buildDTG({ root, cache: false })));
  });
  afterAll(() => rmSync(root, { recursive: true }));

  test("counts each pair once, and each site of it apart", () => {
    const { score } = scoreCalls(index, calls);
    expect(score.recall).toEqual({ count: 7, of: 8 });
    expect(score.outsideTests).toEqual({ count: 2, of: 3 });
    expect(score.bySite).toEqual({ count: 8, of: 9 });
  });

  test("keeps calls through outside code apart, and lets a handed function stand for them", () => {
    const through = calls.filter(({ callee }) => callee.name === "weight");
    const { score } = scoreCalls(index, through);
    expect(score.recall).toEqual({ count: 0, of: 0 });
    expect(score.through).toEqual({ count: 1, of: 1 });
  });

  test("counts the targets of implicit calls too", () => {
    const { score } = scoreCalls(index, calls);
    expect(score.writtenTargets).toEqual({ count: 7, of: 6 });
    expect(score.targets).toEqual({ count: 8, of: 7 });
  });

  test("counts making, entering and leaving a manager as a site each", async () => {
    const graph = await graphOf({
      "a.py": `class Lock:
    def __init__(self): pass
    def __enter__(self): pass
    def __exit__(self, *error): pass
with Lock(): pass
`,
    });
    const { score } = scoreCalls(new CodeIndex(Graph.tablesOf(graph)), []);
    expect(score.targets).toEqual({ count: 3, of: 3 });
    expect(score.writtenTargets).toEqual({ count: 1, of: 1 });
  });

  test("describes a miss", () => {
    expect(describeMisses(index, root, scoreCalls(index, calls).missed)).toMatchObject([
      {
        caller: "shapes.hidden",
        callee: "shapes.secret",
        site: "shapes.py:28",
        source: 'return eval("terces"[::-1])()',
        cause: "callback or function value",
      },
    ]);
  });

  test("takes code that maps to no function for a miss", () => {
    const caller = { file: "shapes.py", name: "measure", line: 16 };
    const { score, missed } = scoreCalls(index, [
      { caller, site: null, callee: { file: "gone.py", name: "gone", line: 1 } },
      { caller, site: null, callee: { module: "_shapes", owner: null, name: "fast" } },
      { caller: { file: "gone.py", name: "gone", line: 1 }, site: null, callee: caller },
    ]);
    expect(score.recall).toEqual({ count: 0, of: 3 });
    expect(describeMisses(index, root, missed).map(({ cause }) => cause)).toEqual(
      Array(3).fill("code that maps to no function"),
    );
  });
});

describe("the targets", () => {
  const scored = (name: string, count: number, of: number, targets = 2) => {
    const score = Object.fromEntries(MEASURES.map((measure) => [measure, { count, of }])) as Score;
    return { name, score: { ...score, targets: { count: targets, of: 1 } } };
  };

  test("pool pairs, not shares", () => {
    expect(poolScores([scored("a", 1, 2).score, scored("b", 98, 98).score]).recall).toEqual({ count: 99, of: 100 });
  });

  test("are met at their bounds", () => {
    expect(missedTargets([scored("a", 80, 100), scored("b", 100, 100)], true)).toEqual([]);
  });

  test("are each named when missed, the pooled one only of all projects", () => {
    const results = [scored("a", 79, 100), scored("b", 100, 100, 3), scored("c", 0, 0, 1)];
    const subjects = (areAll: boolean) => missedTargets(results, areAll).map((line) => line.split(" ", 2).join(" "));
    expect(subjects(false)).toEqual(["a: recall", "b: targets", "c: recall"]);
    expect(subjects(true)).toEqual(["a: recall", "b: targets", "c: recall", "pooled: recall"]);
  });
});

test("an unknown project is refused with the known ones", () => {
  expect(() => projectsNamed(["django"])).toThrow(/django is not measured: jsonpickle, /);
});
