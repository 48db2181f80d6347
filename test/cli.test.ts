import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { loadDTG } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { folderWith } from "./support/folders.ts";
import { ORDERS } from "./support/graphs.ts";

const COMMAND = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
const LARGE = Array.from({ length: 4000 }, (_, index) => `def f${index}(a, b): return [a + b, {"k": a}]\n`).join("");

function dtg(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], { cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}

const orders = () => folderWith({ "orders.py": ORDERS });
const lines = (output: string) => output.trimEnd().split("\n");
const exportedFiles = (output: string) => JSON.parse(output).files.map(({ path }: { path: string }) => path);

describe("export", () => {
  test("standard output, a file and /dev/stdout get the same document", () => {
    const folder = orders();
    const plain = dtg(folder, "export");
    expect(plain).toMatchObject({ status: 0, stderr: "" });
    expect(exportedFiles(plain.stdout)).toEqual(["orders.py"]);
    expect(dtg(folder, "export", "-o", "/dev/stdout", "--jobs", "1", "--no-cache")).toEqual(plain);
    expect(dtg(folder, "export", ".", "--format", "json", "-o", "out.json")).toEqual({ ...plain, stdout: "" });
    expect(readFileSync(join(folder, "out.json"), "utf8")).toBe(plain.stdout);
  });

  test("--include, --exclude and --library choose the files", () => {
    const folder = folderWith({
      "app/a.py": "import used\n",
      "app/a_test.py": "",
      "app/b.py": "",
      "lib/used.py": "",
      "lib/unused.py": "",
    });
    const { stdout } = dtg(folder, "export", "app", "--include", "a*.py", "--exclude", "*_test.py", "--library", "lib");
    expect(
      exportedFiles(stdout)
        .map((path: string) => path.split("/").at(-1))
        .sort(),
    ).toEqual(["a.py", "used.py"]);
  });

  test.each(["ndjson", "protobuf"])("%s loads again, and replaces a source file only by force", async (format) => {
    const folder = orders();
    const args = ["export", "--format", format, "-o", "orders.py"];
    expect(dtg(folder, ...args)).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
    expect(readFileSync(join(folder, "orders.py"), "utf8")).toBe(ORDERS);
    expect(dtg(folder, ...args, "--force")).toEqual({ status: 0, stdout: "", stderr: "" });
    const graph = await loadDTG(join(folder, "orders.py"));
    expect(graph.flow({ from: "param:handle_order.ref", to: "param:store.key" }).verdict).toBe("found");
  });

  test("protobuf is not written to a terminal", () => {
    const terminal = "data:text/javascript,process.stdout.isTTY=true";
    const args = ["--import", terminal, COMMAND, "export", "--format", "protobuf"];
    expect(spawnSync(process.execPath, args, { cwd: orders(), encoding: "utf8" })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("not written to a terminal"),
    });
  });

  test("a reader that leaves early ends it quietly", async () => {
    const child = spawn(process.execPath, [COMMAND, "export"], { cwd: folderWith({ "large.py": LARGE }) });
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });

  test("Ctrl-C leaves the old file and no other", async () => {
    const output = folderWith({ "out.json": "// Written by dtg" });
    const root = folderWith({ "large.py": LARGE });
    const watcher = watch(output);
    const child = spawn(process.execPath, [COMMAND, "export", root, "-o", "out.json"], { cwd: output });
    watcher.once("change", () => child.kill("SIGINT"));
    const ending = await once(child, "exit");
    watcher.close();
    expect(ending).toEqual([null, "SIGINT"]);
    expect(readdirSync(output)).toEqual(["out.json"]);
    expect(readFileSync(join(output, "out.json"), "utf8")).toBe("// Written by dtg");
  });
});

describe("flow", () => {
  test("a path shows each line once, with its code, operations and guards", () => {
    expect(lines(dtg(orders(), "flow", "param:handle_order.body", "handle_order.note").stdout)).toEqual([
      "found: param:handle_order.body reaches handle_order.note",
      "",
      "  orders.py:10  def handle_order(ref, body, urgent):",
      "                  parameter orders.handle_order.body",
      "  orders.py:14  note = body",
      "                  body: assign → note",
      "                  when urgent",
      "                  when body is not None",
    ]);
  });

  test("a path leaves out the lines that the value only passes by", () => {
    const source = `def f(x, a, b):
    items = [x]
    items.append(0)
    if a:
        items = items[:]
    else:
        items = []
    if b:
        items = []
    return items
`;
    const { stdout } = dtg(folderWith({ "a.py": source }), "flow", "param:f.x", "f.<return>");
    expect(stdout.match(/(?<=^ {2}a\.py:)\d+/gm)?.map(Number)).toEqual([1, 2, 5, 8, 10]);
    expect(stdout).toContain("when not (b)");
  });

  test("none is an answer, not a failure", () => {
    expect(dtg(".", "flow", "param:handle_order.body", "handle_order.key", "-C", orders())).toEqual({
      status: 0,
      stdout: "none: param:handle_order.body does not reach handle_order.key\n",
      stderr: "",
    });
  });

  test("guessed steps are marked, and the search can be narrowed", () => {
    const folder = folderWith({ "a.py": "import lib\ndef f(x):\n    y = lib.g(x)\n" });
    const flow = (...flags: string[]) => dtg(folder, "flow", "f.x", "f.y", ...flags).stdout;
    expect(flow()).toMatch(/\(guessed\)\n\nthe path has 1 guessed step, at a\.py:3;/);
    expect(flow("--min-confidence", "exact")).toMatch(/^none/);
    expect(JSON.parse(flow("--avoid", "arg:g", "--json"))).toEqual({
      verdict: "none",
      scope: "program",
      paths: [],
      gaps: [],
    });
    expect(flow("--budget", "1")).toMatch(/^unknown.*\[search-budget\]/s);
  });

  test.each([[[]], [["--json"]]])("control characters in code and file names are escaped %j", (flags) => {
    const folder = folderWith({
      "a\u001b[2J.py": 'def f(x):\n    if x != "\u009b\u202e":\n        y = x  # \u001b[31m\n',
    });
    const { stdout } = dtg(folder, "flow", "param:f.x", "f.y", ...flags);
    expect(stdout).toContain("a\\u001b[2J.py");
    expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  });
});

describe("trace", () => {
  const places = (output: string) => output.match(/(?<=^ {2}orders\.py:)\d+/gm)?.map(Number);

  test("lines come nearest first, in either direction", () => {
    const folder = orders();
    expect(places(dtg(folder, "trace", "handle_order.key").stdout)?.slice(0, 3)).toEqual([11, 15, 8]);
    expect(places(dtg(folder, "trace", "handle_order.key", "--upstream").stdout)?.slice(0, 3)).toEqual([11, 5, 3]);
  });

  test("a page ends with the cursor of the next, which another run accepts", () => {
    const folder = orders();
    const trace = (...flags: string[]) => dtg(folder, "trace", "param:handle_order.ref", ...flags).stdout;
    const cursor = /--cursor (\S+)/.exec(trace("--limit", "2"))?.[1] ?? "";
    expect(JSON.parse(trace("--cursor", cursor, "--json")).edges).toEqual(JSON.parse(trace("--json")).edges.slice(2));
  });
});

test("stats gives sizes, shares of calls and diagnostics", () => {
  const folder = folderWith({ "a.py": "def f(): pass\nf()\nf()\nf()\nlen([])\n", "bad.py": "x = = 1\n" });
  const { stdout } = dtg(folder, "stats");
  expect(stdout).toMatch(/^files +2$/m);
  expect(stdout).toMatch(/^ {2}exact +3 +75\.0%/m);
  expect(stdout).toMatch(/^ {2}syntax-error +1 +error, at bad\.py:1: /m);
  expect(JSON.parse(dtg(folder, "stats", "--json").stdout)).toMatchObject({ files: 2, calls: 4 });
});

test("stats says how to see the diagnostics that it only counts", () => {
  const { stdout } = dtg(folderWith({ "a.py": "print 1\n", "b.py": "print 2\n" }), "stats");
  expect(stdout).toMatch(/^diagnostics +\d+ +--json lists them all$/m);
});

test("--version is the package's", () => {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  expect(dtg(folderWith({}), "--version")).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
});

describe("bad input", () => {
  test("files with syntax errors are named, and the rest is unaffected", () => {
    const folder = folderWith({ "orders.py": ORDERS, "bad.py": "x = 1\ny = = 2\n", "old.py": '\n\nprint "two"\n' });
    const { status, stdout, stderr } = dtg(folder, "flow", "param:handle_order.ref", "param:store.key");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^found/);
    expect(stderr).toMatch(/^dtg: bad\.py:2: .*\ndtg: old\.py:3: /);
  });

  test.each([
    ["export missing -o out.json", 1, "no such folder or file: missing"],
    ["stats empty", 1, "no source files"],
    ["export -o missing/out.json", 1, "cannot write missing/out.json: its folder does not exist"],
    ["export -o empty", 1, "cannot write empty: it names a folder"],
    ["stats --library missing", 1, "no such library folder: missing"],
    ["stats --frontend ./missing.js", 1, "cannot load the frontend ./missing.js"],
    ["stats --frontend empty/nothing.mjs", 1, "the frontend empty/nothing.mjs has no default export"],
    ["trace tidy.rfe", 1, "'tidy.rfe' matches nothing; near matches: orders.tidy.ref"],
    ["trace arg:tidy#", 2, "bad selector 'arg:tidy#'"],
    ["trace ref --cursor 2", 2, "that is not a cursor"],
    ["trace ref --upstream --downstream", 2, "option '--upstream' cannot be used with option '--downstream'"],
    ["export --outptu x", 2, "unknown option '--outptu' (Did you mean --output?)"],
    ["export --format xml", 2, "Allowed choices are json"],
    ["stats -Imissing", 1, "no such include folder: missing"],
    ["stats -D1=2", 2, "cannot define '1=2'"],
    ["stats --compile-commands orders.py", 1, "orders.py is not valid JSON"],
    ["stats --jobs 0", 2, "It must be a whole number from 1"],
    ["flow ref", 2, "missing required argument 'to'"],
    ["exprot", 2, "unknown command 'exprot'"],
  ])("dtg %s gives one line and status %i", (command, status, message) => {
    const folder = folderWith({ "orders.py": ORDERS, "empty/nothing.mjs": "", "out.json": "// Written by dtg" });
    const result = dtg(folder, ...command.split(" "));
    expect(result).toMatchObject({ status, stdout: "" });
    expect(lines(result.stderr)).toEqual([expect.stringContaining(message)]);
    expect(readFileSync(join(folder, "out.json"), "utf8")).toBe("// Written by dtg");
  });
});
