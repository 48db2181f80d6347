import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Files, folderWith, writeFiles } from "../../../test/support/folders.ts";
import { buildDTG, type Progress, type ProjectGraph } from "../src/index.ts";

const picking = (name: string) => `#define PICK(a, b) (${name} + 1)\n`;
const main = (header: string) => `#include "${header}"\nvoid run(int a, int b) { sink(PICK(a, b)); }\n`;
const NOTHING = { added: [], changed: [], removed: [] };

const reachesSink = (graph: ProjectGraph) =>
  ["a", "b"].filter((name) => graph.flow({ from: `param:run.${name}`, to: "arg:sink" }).verdict === "found");
const contents = (graph: ProjectGraph) => [graph.files, [...graph.nodes()], [...graph.edges()], graph.diagnostics];

async function project(files: Files) {
  const root = folderWith(files);
  let lowered = 0;
  const onProgress = ({ stage }: Progress) => stage === "lower" && lowered++;
  const graph = await buildDTG({ root, cache: false, onProgress });
  const edit = async (edits: Files) => {
    writeFiles(root, edits);
    lowered = 0;
    const result = await graph.update();
    expect(contents(graph)).toEqual(contents(await buildDTG({ root })));
    return { ...result, lowered };
  };
  return { root, graph, edit };
}

test("a header's edit reaches the files that include it, and no others", async () => {
  const { graph, edit } = await project({ "a.c": main("p.h"), "p.h": picking("a"), "b.c": "int b;", "m.py": "" });
  expect(reachesSink(graph)).toEqual(["a"]);
  expect(await edit({})).toEqual({ ...NOTHING, lowered: 0 });
  expect(await edit({ "p.h": picking("b") })).toEqual({ ...NOTHING, changed: ["p.h"], lowered: 2 });
  expect(reachesSink(graph)).toEqual(["b"]);
});

test("an included file that is no source may appear, change and vanish", async () => {
  const { root, graph, edit } = await project({ "a.c": main("p.inc") });
  expect(await edit({ "p.inc": picking("a") })).toMatchObject({ added: ["p.inc"], changed: [] });
  expect(reachesSink(graph)).toEqual(["a"]);
  expect(await edit({ "p.inc": picking("b") })).toMatchObject({ changed: ["p.inc"] });
  expect([reachesSink(graph), graph.sourceText("p.inc")]).toEqual([["b"], picking("b")]);
  rmSync(join(root, "p.inc"));
  expect(await edit({})).toMatchObject({ removed: ["p.inc"] });
  expect([reachesSink(graph), graph.sourceText("p.inc")]).toEqual([["a", "b"], undefined]);
});

test("a new source concerns its own language only", async () => {
  const { edit } = await project({ "a.c": main("p.h"), "m.py": "" });
  expect(await edit({ "n.py": "" })).toEqual({ ...NOTHING, added: ["n.py"], lowered: 1 });
  expect(await edit({ "far/p.h": picking("a") })).toEqual({ ...NOTHING, added: ["far/p.h"], lowered: 2 });
});

test("a file is lowered again when its flags change", async () => {
  const database = (name: string) => ({
    "compile_commands.json": JSON.stringify([{ file: "a.c", arguments: ["cc", `-DCHOICE=${name}`] }]),
  });
  const source = "void run(int a, int b) { sink(CHOICE); }";
  const { graph, edit } = await project({ "a.c": source, "b.c": "", ...database("a") });
  expect(reachesSink(graph)).toEqual(["a"]);
  expect(await edit(database("b"))).toEqual({ ...NOTHING, lowered: 1 });
  expect(reachesSink(graph)).toEqual(["b"]);
});
