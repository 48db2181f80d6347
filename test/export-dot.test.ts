import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Graph, writeDot } from "@dtg/sdk";
import { expect, test } from "vitest";
import { folderWith } from "./support/folders.ts";
import { graphOf, ORDERS } from "./support/graphs.ts";
import { HOSTILE } from "./support/hostile.ts";
import { observedGraph } from "./support/observed.ts";
import { describeNeeding } from "./support/requirements.ts";

const COMMAND = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

interface Drawn {
  readonly plane?: string;
  readonly style?: string;
  readonly nodes?: number[];
  readonly _ldraw_?: { op: string; text?: string }[];
}

/** As Graphviz lays it out. */
async function drawn(graph: Graph): Promise<{ objects: Drawn[]; edges: Drawn[]; _subgraph_cnt: number }> {
  const file = join(folderWith({}), "graph.dot");
  await writeDot(graph, file);
  return JSON.parse(execFileSync("dot", ["-Tjson", file], { encoding: "utf8", maxBuffer: 1 << 28 }));
}

const linesOf = (items: readonly Drawn[]) =>
  items.flatMap(({ _ldraw_ = [] }) => _ldraw_.flatMap(({ text }) => text ?? []));

describeNeeding(["dot"], "Graphviz", () => {
  test("reads every state and edge, and shows hostile text as it is", async () => {
    const graph = await graphOf(HOSTILE);
    const { objects, edges, _subgraph_cnt } = await drawn(graph);
    expect(objects.length - _subgraph_cnt).toBe([...graph.nodes()].length);
    expect(edges.length).toBe([...graph.edges()].length);
    const printable = [...graph.nodes()]
      .flatMap(({ constraints }) => constraints)
      .filter((text) => !/\p{C}/u.test(text));
    for (const part of ["</script>", "\\\\", '"hi', "&amp;", "\u{1f600}"]) expect(printable.join()).toContain(part);
    expect(linesOf(objects)).toEqual(expect.arrayContaining(printable));
  });

  test("draws the runtime plane dotted, and nothing else", async () => {
    const { edges } = await drawn(await observedGraph());
    expect(new Set(edges.filter(({ style }) => style === "dotted").map(({ plane }) => plane))).toEqual(
      new Set(["runtime"]),
    );
    expect(edges.filter(({ plane, style }) => plane === "runtime" && style !== "dotted")).toEqual([]);
  });

  test("reads a name longer than its longest string", async () => {
    const name = "n".repeat(20_000);
    const file = join(folderWith({}), "graph.dot");
    await writeDot(await graphOf({ "long.py": `def f(${name}): return ${name}\n` }), file);
    const { status, stdout } = spawnSync("dot", ["-Tcanon", file], { encoding: "utf8" });
    expect(status).toBe(0);
    expect(stdout.replaceAll("\\\n", "")).toContain(`long.f.${name}`);
  });
});

test("the command writes a slice, and replaces its own earlier file", () => {
  const cwd = folderWith({ "orders.py": ORDERS });
  const dtg = (...args: string[]) =>
    spawnSync(process.execPath, [COMMAND, "export", ...args], { cwd, encoding: "utf8" });
  expect(dtg("--format", "dot", "-o", "out.dot").status).toBe(0);
  expect(readFileSync(join(cwd, "out.dot"), "utf8")).toContain("urgent");
  expect(dtg("--format", "dot", "-o", "out.dot", "--around", "handle_order.key", "--depth", "1").status).toBe(0);
  const slice = readFileSync(join(cwd, "out.dot"), "utf8");
  expect(slice).toContain('label="orders.tidy"');
  expect(slice).not.toContain("urgent");
  expect(dtg("--format", "dot", "--user", "me")).toMatchObject({
    status: 2,
    stderr: "dtg: --user is for --format neo4j, not dot\n",
  });
  expect(dtg("--depth", "2")).toMatchObject({ status: 2, stderr: "dtg: --depth needs --around SELECTOR\n" });
});
