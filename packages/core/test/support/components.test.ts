import fc from "fast-check";
import { expect, test } from "vitest";
import { components } from "../../src/support/components.ts";

const graphs = fc
  .integer({ min: 1, max: 12 })
  .chain((size) => fc.array(fc.array(fc.nat(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }));

function reachable(graph: number[][], start: number): Set<number> {
  const seen = new Set([start]);
  for (const node of seen) for (const next of graph[node]) seen.add(next);
  return seen;
}

test("components are the sets of nodes that reach each other, and come after what they reach", () => {
  const property = fc.property(graphs, (graph) => {
    const found = components(graph);
    expect(found.flat().sort((a, b) => a - b)).toEqual([...graph.keys()]);
    const position = (node: number) => found.findIndex((members) => members.includes(node));
    for (const from of graph.keys()) {
      for (const to of reachable(graph, from)) {
        if (reachable(graph, to).has(from)) expect(position(to)).toBe(position(from));
        else expect(position(to)).toBeLessThan(position(from));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a long chain does not overflow the stack", () => {
  const chain = Array.from({ length: 100_000 }, (_, node) => (node < 99_999 ? [node + 1] : []));
  expect(components(chain)[0]).toEqual([99_999]);
});
