import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { catalogue } from "@dtg/sdk/agent";
import { expect, test } from "vitest";
import { COMMAND } from "../scripts/agent/client.ts";
import { folderWith, writeFiles } from "./support/folders.ts";
import { ORDERS } from "./support/graphs.ts";

function ask(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, "ask", ...args], { cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}

const FLOW = ["source-to-sink", "param:handle_order.ref", "handle_order.key"];

test("--list and --help need no project", () => {
  const empty = folderWith({});
  const { capabilities, actions } = catalogue();
  expect(JSON.parse(ask(empty, "--list", "--json").stdout)).toEqual([...capabilities, ...actions]);
  expect(ask(empty, "source-to-sink", "--help").stdout).toMatch(/^source-to-sink\(from: text.*Does not prove: /s);
  expect(ask(empty, "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--replay") });
});

test("flags may stand among the arguments", () => {
  const folder = folderWith({ "app/orders.py": ORDERS });
  const { stdout } = ask(folder, "source_to_sink", "--to", FLOW[2], "-C", "app", FLOW[1], "--json", "scope=program");
  expect(JSON.parse(stdout)).toMatchObject({ capability: "source-to-sink", verdict: "found", cursor: null });
});

test.each([
  [[], "give one of a capability"],
  [["source-to-snk"], "did you mean source-to-sink"],
  [FLOW.slice(0, 2), "needs 'to'"],
  [[...FLOW, "--scop", "call"], "did you mean 'scope'"],
  [["--replay", "t.jsonl", "--trace", "u.jsonl"], "--replay writes nothing"],
])("%j is wrong use, and is refused before any build", (args, message) => {
  expect(ask(folderWith({}), ...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("--state carries the navigator, the goal and the budget", () => {
  const folder = folderWith({ "orders.py": ORDERS });
  const state = ["--state", "state.json"];
  ask(folder, "navigate", "param:handle_order.ref", "--goal", "follow ref", "--max-steps", "2", ...state);
  expect(ask(folder, "navigate", "1", ...state).stdout.split("\n")[0]).toContain("tidy.ref");
  expect(ask(folder, ...FLOW, ...state)).toMatchObject({ status: 1, stderr: expect.stringContaining("2 of 2 steps") });
  expect(ask(folder, ...FLOW, "--max-steps", "3", ...state).status).toBe(0);
  expect(ask(folder, "--summary", ...state).stdout).toMatch(/^goal: follow ref\nspent: 3 of 3 steps/);
});

test.each(["--state", "--trace"])("%s leaves a file of another kind as it is", (flag) => {
  const folder = folderWith({ "orders.py": ORDERS });
  const refused = { status: 1, stdout: "", stderr: expect.stringContaining("choose another path") };
  expect(ask(folder, ...FLOW, flag, "orders.py")).toEqual(refused);
  expect(readFileSync(join(folder, "orders.py"), "utf8")).toBe(ORDERS);
});

test("--replay fails only when the evidence has changed", () => {
  const folder = folderWith({ "orders.py": ORDERS });
  ask(folder, ...FLOW, "--trace", "trace.jsonl");
  const replayed = (source: string) => {
    writeFiles(folder, { "orders.py": source });
    const { status, stdout } = ask(folder, "--replay", "trace.jsonl");
    return [status, stdout.trimEnd().split("\n").at(-1)];
  };
  expect(replayed(`\n${ORDERS}`)).toEqual([0, "1 step: 0 the same, 1 moved, 0 changed"]);
  expect(replayed(ORDERS.replace("key = tidy(ref)", "key = 1"))).toEqual([1, "1 step: 0 the same, 0 moved, 1 changed"]);
});
