import { expect, test } from "vitest";

const load = (path: string): Promise<{ CypherParser: { ruleNames: string[] } }> =>
  import(new URL(path, import.meta.url).href);

test("the bundled Cypher grammar stands in for the one that the sources use", async () => {
  const source = await load("../packages/agent/src/cypher/syntax/cypher-grammar.js");
  const bundled = await load("../dist/cypher-grammar.js");
  expect(Object.keys(bundled).sort()).toEqual(Object.keys(source).sort());
  expect(bundled.CypherParser.ruleNames).toEqual(source.CypherParser.ruleNames);
});
