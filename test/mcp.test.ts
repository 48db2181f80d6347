/** `dtg mcp`, as the official client sees it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { catalogue } from "@dtg/sdk/agent";
import { countTokens } from "gpt-tokenizer";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND, type Connection, connect } from "../scripts/agent/client.ts";
import { extensionSource } from "./support/extensions.ts";
import { folderWith, writeFiles } from "./support/folders.ts";
import { ORDERS } from "./support/graphs.ts";

const BRIDGED = {
  "app.py":
    "import fast\n\ndef scale(width, label):\n    scaled = fast.run(width)\n    title = label\n    return scaled, title\n",
  "fast.c": extensionSource("fast"),
};
const FLOW = { capability: "source-to-sink", arguments: { from: "param:handle_order.ref", to: "handle_order.key" } };
const FOUND = { isError: false, text: expect.stringMatching(/^found: /) };
const refusal = (text: string) => ({ isError: true, text: expect.stringContaining(text) });

async function serving(...args: string[]): Promise<Connection> {
  const connection = await connect(...args, "--annotations", join(folderWith({}), "notes.jsonl"));
  onTestFinished(() => connection.client.close());
  return connection;
}

/** The number that a view gives to a state. */
const numberOf = (view: string, name: string) => new RegExp(`#?(\\d+)\\W+${name}\\b`).exec(view)?.[1];

test("walks from a Python parameter into C and back", async () => {
  const { call } = await serving(folderWith(BRIDGED));
  const inPython = await call("navigate", { to: "param:scale.width", radius: 1 });
  expect(inPython.text).toMatch(/app\.py:4.*run\.args.*python→c/);
  let view = inPython.text;
  const passed: string[] = [];
  for (let step = 0; step < 6 && !view.includes("c→python"); step++) {
    view = (await call("navigate", { to: 1 })).text;
    passed.push(view.split("\n")[0]);
  }
  expect(passed).toContainEqual(expect.stringMatching(/run\.size.*fast\.c:3/));
  expect(view).toMatch(/app\.py:4.*scale\.scaled.*c→python/);
  const back = await call("navigate", { to: numberOf(view, "scale.scaled"), direction: "upstream", radius: 6 });
  expect(back.text).toContain("scale.width");
  expect(back.text).not.toContain("label");
});

test("has few and short tools that reach every operation, and the catalogue as a resource", async () => {
  const { client, call } = await serving(folderWith({ "orders.py": ORDERS }), "--test-command", "pytest");
  const { tools } = await client.listTools();
  expect(tools.length).toBeLessThanOrEqual(12);
  expect(countTokens(JSON.stringify(tools))).toBeLessThan(2500);
  const { capabilities, actions } = catalogue();
  const listed = tools.find(({ name }) => name === "ask")?.description?.match(/[\w-]+(?=\()/g) ?? [];
  const reached = [...listed, ...tools.map(({ name }) => name.replaceAll("_", "-"))];
  expect(reached).toEqual(expect.arrayContaining([...capabilities, ...actions].map(({ name }) => name)));

  const { resources } = await client.listResources();
  const [content] = (await client.readResource({ uri: resources[0].uri })).contents;
  expect("text" in content && JSON.parse(content.text)).toEqual(catalogue());
  expect((await call("describe", { name: "return" })).text).toMatch(/node kind.*Does not prove.*edge op/s);
  expect(client.getInstructions()).toContain("proves nothing");
});

test("speaks while the build holds its thread, keeps standard output for the protocol, and ends with its input", async () => {
  const folder = folderWith({ "orders.py": ORDERS, "stuck.mjs": 'console.log("noise"); for (;;);' });
  const server = spawn(process.execPath, [COMMAND, "mcp", "--bridge", "stuck.mjs"], { cwd: folder });
  onTestFinished(() => void server.stdin.end());
  await once(server.stderr, "data");
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const request = async (id: number, method: string, params: object) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    return JSON.parse((await lines.next()).value).result;
  };
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "0" } };
  expect((await request(1, "initialize", hello)).serverInfo.name).toBe("dtg");
  server.stdin.write("not JSON\n");
  expect((await request(2, "tools/list", {})).tools[0].name).toBe("ask");
  server.stdin.end();
  // The child shares standard error, so this also waits for its end.
  expect(await once(server, "close")).toEqual([0, null]);
  expect((await lines.next()).done).toBe(true);
});

test("says how to correct a wrong call, and lives on", async () => {
  const chain = `def run(v0):\n${Array.from({ length: 60 }, (_, at) => `    v${at + 1} = v${at} + 1\n`).join("")}`;
  const folder = folderWith({ "orders.py": ORDERS, "other.py": "def tidy(x): pass\n", "chain.py": chain });
  const { call } = await serving(folder);
  expect(await call("ask", {})).toEqual(refusal("ask needs 'capability'"));
  expect(await call("ask", { capability: "source-to-snk" })).toEqual(refusal("did you mean source-to-sink"));
  expect(await call("ask", { ...FLOW, arguments: [1] })).toEqual(refusal("must be an object"));
  expect(await call("navigate", { radius: "far" })).toEqual(refusal("'radius' must be a whole number"));
  expect(await call("collapse", { function: "tidy" })).toEqual(refusal("pass one of: orders.tidy, other.tidy"));

  const long = { capability: "source-to-sink", from: "param:run.v0", to: "run.v60" };
  const [, cursor] = /cursor (\S+)/.exec((await call("ask", long)).text) ?? [];
  expect(await call("ask", { ...long, cursor })).toEqual(FOUND);
  writeFiles(folder, { "other.py": "def tidy(x): return x\n" });
  expect(await call("ask", { ...long, cursor })).toEqual(refusal("stale, as the graph has changed: start again"));
  expect(await call("ask", { ...FLOW, arguments: JSON.stringify(FLOW.arguments), cursor: "" })).toEqual(FOUND);
});

test("sees an edit on the next call, and outlasts a project that cannot be built", async () => {
  const folder = folderWith({});
  const { call } = await serving(folder);
  expect(await call("ask", FLOW)).toEqual(refusal("no source files"));
  writeFiles(folder, { "orders.py": ORDERS });
  expect(await call("ask", FLOW)).toEqual(FOUND);
  writeFiles(folder, { "orders.py": ORDERS.replace("key = tidy(ref)", "key = tidy(100)") });
  expect((await call("ask", FLOW)).text).toMatch(/^none: /);
  rmSync(join(folder, "orders.py"));
  expect(await call("ask", FLOW)).toEqual(refusal("no source files"));
  writeFiles(folder, { "orders.py": ORDERS });
  expect(await call("ask", FLOW)).toEqual(FOUND);
});

test("starts the analysis again after its process has died", async () => {
  const bridge = `import { existsSync, writeFileSync } from "node:fs";
    const mark = new URL("died", import.meta.url);
    if (!existsSync(mark)) await new Promise(() => process.on("message", () => { writeFileSync(mark, ""); process.exit(9); }));
    export default { name: "idle", connect() {} };`;
  const folder = folderWith({ "orders.py": ORDERS, "bridge.mjs": bridge });
  const { call } = await serving(folder, "--bridge", join(folder, "bridge.mjs"));
  const first = call("ask", FLOW);
  const prodding = setInterval(() => call("summary").catch(() => {}), 200);
  expect(await first.finally(() => clearInterval(prodding))).toEqual(refusal("the next call starts it again"));
  expect(await call("ask", FLOW)).toEqual(FOUND);
});

test("takes calls at once from two instances with one trace, and drops a cancelled call", async () => {
  const [folder, trace] = [folderWith({ "orders.py": ORDERS }), join(folderWith({}), "trace.jsonl")];
  const servers = await Promise.all([1, 2].map(() => serving(folder, "--trace", trace)));
  const answers = await Promise.all(servers.flatMap(({ call }) => [1, 2, 3].map(() => call("ask", FLOW))));
  expect(answers).toEqual(Array(6).fill(FOUND));
  const steps = readFileSync(trace, "utf8").trimEnd().split("\n");
  expect(steps.map((line) => JSON.parse(line).result.verdict)).toEqual(Array(6).fill("found"));

  const cancel = new AbortController();
  const cancelled = servers[0].call("ask", FLOW, cancel.signal);
  setImmediate(() => cancel.abort());
  await expect(cancelled).rejects.toThrow();
  expect(await servers[0].call("ask", FLOW)).toEqual(FOUND);
});

test("refuses once the budget is spent, with the summary", async () => {
  const { call } = await serving(folderWith({ "orders.py": ORDERS }), "--max-steps", "1");
  await call("summary", { goal: "why is the key wrong" });
  expect(await call("ask", FLOW)).toEqual(FOUND);
  expect((await call("ask", FLOW)).text).toMatch(
    /budget of steps is spent.*why is the key wrong.*reaches handle_order/,
  );
});

test("reads nothing outside the root", async () => {
  const outer = folderWith({
    "root/orders.py": ORDERS,
    "root/main.c": '#include "../beyond/hidden.h"\n#include "link.h"\n',
    "beyond/hidden.py": "def classified(): return 1\n",
    "beyond/hidden.h": "int classified(void) { return 1; }\n",
  });
  const links = { "link.py": "../beyond/hidden.py", "link.h": "../beyond/hidden.h", linked: "../beyond" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(outer, "root", name));
  const { call } = await serving(join(outer, "root"));
  expect((await call("search", { query: "classified" })).text).toMatch(/^0 of/);
  for (const file of ["link.py", "linked/hidden.py", "../beyond/hidden.py", join(outer, "beyond/hidden.py")]) {
    expect(await call("ask", { capability: "source-window", at: `${file}:1` })).toEqual(refusal("has no file"));
    expect(await call("navigate", { to: `${file}:1` })).toMatchObject({ isError: true });
  }
});
