import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { isolatedParser } from "../src/plug-ins/parsers.ts";

/** This grammar's scanner allocates its state and never initialises it. */
const bytes = new Uint8Array(
  readFileSync(createRequire(import.meta.url).resolve("tree-sitter-wasms/out/tree-sitter-lua.wasm")),
);
const TEXTS = ['local a = "one"', "return a", "local t = { 1, 2 }\nfunction f(a) return a end\n"];

/** Each digest has a runtime of its own. */
async function parseInTurn(digest: string, texts: readonly string[]): Promise<(string | undefined)[]> {
  const parser = await isolatedParser({ bytes, digest });
  return texts.map((text) => {
    const tree = parser.parse(text);
    const shown = tree?.rootNode.toString();
    tree?.delete();
    return shown;
  });
}

test("a file parses alike whatever was parsed before it", async () => {
  const alone = (await Promise.all(TEXTS.map((text) => parseInTurn(text, [text])))).flat();
  expect(alone.join()).not.toMatch(/ERROR|MISSING/);
  const order = [0, 1, 2, 2, 1, 0, 0, 2, 0, 1, 1];
  const texts = order.map((at) => TEXTS[at]);
  expect(await parseInTurn("together", texts)).toEqual(order.map((at) => alone[at]));
});
