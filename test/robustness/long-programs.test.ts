import { Writable } from "node:stream";
import { checkGraph, writeJson } from "@dtg/sdk";
import { expect, test } from "vitest";
import { graphOf } from "../support/graphs.ts";
import { LONG_PROGRAMS } from "./long-programs.ts";

/** An export that is quadratic in the program is tens of times over this. */
const MOST_BYTES_PER_EDGE = 2000;

test.each(LONG_PROGRAMS)("$name is built, queried and exported", async ({ files }) => {
  const graph = await graphOf(files());
  expect(graph.diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
  expect(checkGraph(graph)).toEqual([]);
  expect(graph.flow({ from: "param:f.a", to: "arg:sink" }).verdict).toBe("found");
  expect(graph.flow({ from: "param:f.b", to: "arg:sink" }).verdict).toBe("none");
  expect(graph.lineage({ of: "arg:sink", direction: "upstream" }).edges).not.toEqual([]);

  let bytes = 0;
  const counter = new Writable({
    write(chunk, _, done) {
      bytes += chunk.length;
      done();
    },
  });
  await writeJson(graph, counter);
  expect(bytes / graph.stats().edges).toBeLessThan(MOST_BYTES_PER_EDGE);
});

test("an edge lists its innermost guards, and marks that there are more", async () => {
  const arms = Array.from({ length: 40 }, (_, arm) => `if k == ${arm}: sink(a)\n`).join("    el");
  const graph = await graphOf({ "m.py": `def f(a, k):\n    ${arms}` });
  const guardAt = (arm: number) => graph.flow({ from: "param:f.a", to: `arg:sink@m.py:${arm + 2}` }).paths[0][0].guard;
  expect([guardAt(31).length, guardAt(31).includes("…")]).toEqual([32, false]);
  expect([guardAt(39).length, guardAt(39)[0], guardAt(39).at(-1)]).toEqual([33, "…", "k == 39"]);
});

test("many edges between two nodes have ids of their own", async () => {
  const graph = await graphOf({ "m.py": `def f(a, b):\n    return [${"a, b, ".repeat(100)}]\n` });
  const ids = [...graph.edges()].map(({ id }) => id);
  expect(ids.length).toBeGreaterThan(200);
  expect(new Set(ids).size).toBe(ids.length);
});

test.each([8, 1000])("a store %i members deep is not taken for no flow", async (depth) => {
  const graph = await graphOf({ "m.py": `def f(a, k):\n    k${".next".repeat(depth)}.v = a\n    sink(k)\n` });
  expect(graph.flow({ from: "param:f.a", to: "arg:sink" }).verdict).not.toBe("none");
});

const doubling = Array.from({ length: 40 }, (_, n) => `#define M${n + 1} M${n} + M${n}\n`).join("");
const nested = `${"(".repeat(50_000)}a${")".repeat(50_000)}`;

test.each([
  ["nesting-limit", "m.py", `def g(a): return ${nested}\ndef f(a): sink(a)\n`, 1],
  ["nesting-limit", "m.c", `int g(int a) { return ${nested}; }\nvoid f(int a) { sink(a); }\n`, 1],
  ["macro-budget", "m.c", `${doubling}int g(void) { return M40; }\nvoid f(int a) { sink(a); }\n`, 41],
])("%s in %s is reported, and spares the next function", async (reason, file, text, line) => {
  const graph = await graphOf({ [file]: text });
  expect(graph.diagnostics.filter(({ severity }) => severity === "error")).toMatchObject([
    { reason, location: { file, line } },
  ]);
  expect(graph.flow({ from: "param:f.a", to: "arg:sink" }).verdict).toBe("found");
});
