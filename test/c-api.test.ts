/** What the library and the command make of C's files and names. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { checkGraph } from "@dtg/sdk";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { folderWith } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";

const COMMAND = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const SCHEMA = new URL("../schemas/dtg.schema.json", import.meta.url);

const FILES = {
  "scale.h": "\n#define SCALE(x) ((x) * 3)\n#define KEEP(x) keep(x)\n",
  "body.inc": "int inner = size + 1;\nkeep(inner);\n",
  "main.c": `#include "scale.h"
struct ctx { int quality, other; };
int total = 7;
static void keep(int value) { total = value; }
int encode(struct ctx *ctx, char *out, const char *in, int size) {
  int scaled = SCALE(ctx->quality);
  memcpy(out, in, 4);
#include "body.inc"
  KEEP(size);
  return scaled;
}
int report(void) { return total; }
`,
};

function dtg(cwd: string, ...args: string[]): string {
  const { stdout, stderr, status } = spawnSync(process.execPath, [COMMAND, ...args], { cwd, encoding: "utf8" });
  expect({ status, stderr }).toMatchObject({ status: 0, stderr: expect.not.stringContaining("worker") });
  return stdout;
}

describe("the library", () => {
  test.each([
    ["param:encode.ctx->quality", "encode.scaled", "found"],
    ["param:encode.ctx->other", "encode.scaled", "none"],
    ["param:encode.in", "arg:memcpy#1", "found"],
    ["param:encode.size", "arg:memcpy#1", "none"],
    ["param:encode.size", "total", "found"],
    ["param:encode.size", "arg:keep#value@body.inc:2", "found"],
    ["encode.ctx->quality", "main.c:10", "found"],
  ])("%s to %s is %s", async (from, to, verdict) => {
    expect((await graphOf(FILES)).flow({ from, to }).verdict).toBe(verdict);
  });

  test("names have no module, and ids are selectors", async () => {
    const graph = await graphOf(FILES);
    expect(checkGraph(graph)).toEqual([]);
    expect(graph.select("param:encode.size")).toMatchObject([{ id: "main.c::encode::size#v3", name: "encode.size" }]);
    expect(graph.select("total").map(({ name }) => name)).toContain("total");
    for (const node of graph.nodes()) {
      expect(node.name).not.toMatch(/^\./);
      expect(graph.select(node.id)).toEqual([node]);
    }
    expect(() => graph.alias("totl", "total")).toThrow("near matches: total");
    expect(() => graph.alias("param:encode.sise", "total")).toThrow("near matches: param:encode.size");
  });

  test("code included in a body lies in its own file", async () => {
    const graph = await graphOf(FILES);
    expect(graph.select("body.inc:1:inner")).toMatchObject([
      { name: "encode.inner", metadata: { file: "body.inc", function: "encode", language: "c" } },
    ]);
    expect(graph.files).toContainEqual(expect.objectContaining({ path: "body.inc", library: true }));
    expect(graph.sourceText("body.inc")).toBe(FILES["body.inc"]);
    expect([...graph.calls()]).toMatchObject([
      { caller: "encode", callee: "keep", site: { file: "body.inc", line: 2 } },
      { caller: "encode", callee: "keep", site: { file: "main.c", line: 9 } },
    ]);
  });

  test("an edge from a macro has its use and its definition", async () => {
    const edges = [...(await graphOf(FILES)).edges()];
    const at = (file: string, line: number) => ({ file, line });
    expect(edges.find(({ label }) => label === "*")).toMatchObject({ ref: at("main.c", 6), source: at("scale.h", 2) });
    expect(edges.find(({ op, ref }) => op === "pass" && ref.line === 9)).toMatchObject({
      source: at("main.c", 4),
      macro: at("scale.h", 3),
    });
    expect(edges.find(({ label }) => label === "+")).not.toHaveProperty("macro");
  });
});

describe("the command", () => {
  test("a path shows the macros that it passes", () => {
    expect(dtg(folderWith(FILES), "flow", "param:encode.ctx", "encode.scaled")).toContain("via macro at scale.h:2");
  });

  test("stats tells the languages apart", () => {
    expect(dtg(folderWith({ "a.c": "", "a.h": "", "a.py": "" }), "stats")).toMatch(/^files +3 +c 2, python 1$/m);
  });

  test("-I, -D and -U work as for a compiler", () => {
    const folder = folderWith({
      "sdk/api.h": "#ifdef ON\n#define GET(x) (x + 1)\n#else\n#define GET(x) 0\n#endif\n",
      "app/a.c": "#include <api.h>\nvoid f(int x) { sink(GET(x)); }\n",
    });
    const flow = (...flags: string[]) => dtg(folder, "flow", "param:f.x", "arg:sink", "-C", "app", ...flags);
    expect(flow("-Isdk", "-UON", "-D", "ON=2")).toContain("via macro at ../sdk/api.h:2");
    expect(flow("-I", "sdk", "-DON", "-U", "ON")).toMatch(/^none/);
  });

  test("the export fits the schema, whatever the number of workers", () => {
    const padded = Array.from({ length: 8 }, (_, n) => [
      `app/p${n}.c`,
      `#include <api.h>\nint f${n}(int x) { return GET(x); }\n// ${"-".repeat(150_000)}\n`,
    ]);
    const folder = folderWith({
      "sdk/api.h": "#if N == 2\n#define GET(x) (x + 1)\n#endif\n",
      ...Object.fromEntries(padded),
    });
    const exported = (jobs: string) => dtg(join(folder, "app"), "export", "-I../sdk", "-DN=2", "--jobs", jobs);
    const text = exported("1");
    expect(exported("3")).toBe(text);
    expect(text).not.toContain(folder);
    expect(text).toContain('"macro":{"file":"../sdk/api.h"');
    const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(readFileSync(SCHEMA, "utf8")));
    expect(validate(JSON.parse(text)) ? [] : validate.errors).toEqual([]);
  });
});
