/** Running tests from the library, the command line and MCP, and what an agent then sees. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runTests } from "@dtg/sdk";
import { ask, formatAnswer, Investigation, Navigator, replay } from "@dtg/sdk/agent";
import { countTokens } from "gpt-tokenizer";
import { expect, onTestFinished, test, vi } from "vitest";
import { COMMAND, connect } from "../scripts/agent/client.ts";
import { dtg } from "./support/command.ts";
import { folderWith, writeFiles } from "./support/folders.ts";
import { graphOf } from "./support/graphs.ts";
import {
  describeWithPython,
  PYTEST,
  PYTHON,
  SHOP,
  UNITTEST,
  UNRULY,
  untilAllEnded,
  untilHanging,
} from "./support/suites.ts";

const [COUNTED, SINGLE, APPLY] = ["counted", "single", "apply"].map((name) => `test_shop.py::test_${name}`);
const HANG = "test_unruly.py::Unruly::test_b_hang";
const WITH_PYTEST = ["--test-command", JSON.stringify(PYTEST)];
const refusal = (text: string) => ({ isError: true, text: expect.stringContaining(text) });

async function serving(...args: string[]) {
  const connection = await connect(...args);
  onTestFinished(() => connection.client.close());
  return connection;
}

describeWithPython("the library", () => {
  test("runs tests with no graph", async () => {
    const { run, status, output } = await runTests({ root: folderWith(SHOP), command: PYTEST });
    expect(run.tests.map(({ outcome }) => outcome)).toEqual(["passed", "failed", "passed"]);
    expect([status, output]).toEqual([1, expect.stringContaining("1 failed, 2 passed")]);
  });

  test("observes the files as they are now, and tells of this run alone", async () => {
    const graph = await graphOf(SHOP);
    writeFiles(graph.root, { "shop.py": `\n${SHOP["shop.py"]}` });
    const { missedCalls } = await graph.observe({ command: PYTEST, test: APPLY });
    expect(missedCalls).toMatchObject([{ caller: "shop.apply", callee: "shop.double", site: { line: 15 } }]);
    expect(await graph.observe({ command: PYTEST, test: SINGLE })).toMatchObject({
      tests: [{ id: SINGLE, outcome: "failed" }],
      missedCalls: [],
    });
    expect([...graph.tests()]).toHaveLength(2);
    await expect(graph.observe({ command: PYTEST, follow: "param:price.itme" })).rejects.toThrow("price.item");
  });

  test("ends a run when the graph is closed", async () => {
    const graph = await graphOf(UNRULY);
    const ending = graph.observe({ command: PYTEST }).catch((error: unknown) => error);
    await untilHanging(graph.root).finally(() => graph.close());
    expect(await ending).toMatchObject({ code: "closed" });
    await untilAllEnded(graph.root);
  });
});

describeWithPython("an agent", () => {
  test("sees what tests did, and can keep to it", async () => {
    const graph = await graphOf(SHOP);
    await expect(new Navigator(graph).navigate({ test: SINGLE })).rejects.toThrow("no overlay");
    await graph.observe({ command: PYTEST });
    const items = async (name: string, args: object) => (await ask(graph, name, args)).items;

    expect(await items("callers-callees", { function: "double" })).toMatchObject([{ at: "shop.py:14", runtime: true }]);
    const intoDouble = { from: "param:apply.value", to: "param:double.number" };
    expect(await items("source-to-sink", { ...intoDouble, test: APPLY })).toMatchObject([{ runtime: true }]);
    const elsewhere = await ask(graph, "source-to-sink", { ...intoDouble, test: COUNTED });
    expect(elsewhere).toMatchObject({ verdict: "none", scope: expect.stringContaining(`only what ${COUNTED}`) });
    const origins = await items("return-flow", { function: "price", direction: "upstream", test: COUNTED });
    expect(origins.map(({ at }) => at)).toContain("shop.py:5");
    expect(origins.map(({ at }) => at)).not.toContain("shop.py:7");
    expect(await items("test-runs", { test: "test_shop.py" })).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ at: "shop.py:7", test: SINGLE, failed: "KeyError: 'cost'" }),
        expect.objectContaining({ at: "shop.py:3", lines: ["4-5", "7-8"], failing: 1, passing: 1 }),
      ]),
    );

    const navigator = new Navigator(graph);
    const failing = await navigator.navigate({ to: "param:price.item", onlyFailing: true, radius: 1 });
    expect(failing.items.filter((item) => item.onlyFailing).map(({ at }) => at)).toEqual(["shop.py:7"]);
    expect(failing.items.map(({ at }) => at)).not.toContain("shop.py:5");
    expect((await navigator.inspectData()).items).toMatchObject([
      { observed: expect.arrayContaining([expect.stringMatching(/^dict/)]), tests: [`${SINGLE} (failed)`, COUNTED] },
    ]);
    await navigator.navigate({ test: COUNTED, onlyFailing: false });
    await expect(navigator.navigate({ to: 1, test: `${COUNTED}d` })).rejects.toThrow(`did you mean ${COUNTED}`);
    const restored = new Navigator(graph, navigator.toJSON());
    expect(formatAnswer(await restored.navigate())).not.toContain("shop.py:7");
    expect(formatAnswer(await restored.navigate({ test: "none" }))).toContain("shop.py:7");
  });

  test("runs a test once for all its pages, and a replay runs it only if given the command", async () => {
    const steps = Array.from({ length: 40 }, (_, at) => `step${at}`);
    const graph = await graphOf({
      "test_long.py": `${steps.map((name) => `def ${name}(): pass\n`).join("")}def test_all():
    open("runs", "a").write("x")
    ${steps.join("(); ")}()\n`,
    });
    const [runs, trace] = [join(graph.root, "runs"), join(folderWith({}), "trace.jsonl")];
    const question = { test_id: "test_long.py::test_all" };
    await expect(new Navigator(graph).runTest(question)).rejects.toThrow("running tests is off");

    const tests = { command: PYTEST };
    const investigation = await Investigation.open(graph, { tests, trace });
    onTestFinished(() => investigation.close());
    const first = await investigation.ask("run_test", question, { tokens: 400 });
    expect(countTokens(formatAnswer(first))).toBeLessThanOrEqual(400);
    const rest = await investigation.ask("run_test", question, { cursor: first.cursor, tokens: 4000 });
    expect(first.items.length + rest.items.length).toBe(41);
    expect(readFileSync(runs, "utf8")).toBe("x");

    rmSync(runs);
    expect((await replay(graph, trace)).map(({ status }) => status)).toEqual(["skipped", "skipped"]);
    expect(existsSync(runs)).toBe(false);
    expect((await replay(graph, trace, { tests })).map(({ status }) => status)).toEqual(["holds", "holds"]);
    expect(readFileSync(runs, "utf8")).toBe("x");
  });
});

describeWithPython("dtg observe", () => {
  test("sums up a run with a failing test, and its next steps work", () => {
    const folder = folderWith(SHOP);
    const { status, stdout, stderr } = dtg(folder, "observe", "--follow", "param:price.item", "--", ...PYTEST);
    expect([status, stderr]).toEqual([0, expect.stringContaining("1 failed, 2 passed")]);
    expect(stdout).toMatch(/^3 tests: 2 passed, 1 failed\n/);
    expect(stdout).toContain(`${SINGLE}\n    shop.py:7  KeyError: 'cost'`);
    expect(stdout).toContain("shop.py:14  shop.apply -> shop.double");
    expect(stdout).toMatch(/param:price\.item in test_shop\.py::test_single.*shop\.py:3 {2}parameter item/s);
    const next = [...stdout.matchAll(/^ {2}dtg (.+)/gm)].map(([, words]) => dtg(folder, ...words.split(" ")));
    expect(next).toMatchObject(Array(2).fill({ status: 0, stdout: expect.stringContaining("shop.py:7") }));
  });

  test("adds to the file that -o names, and runs nothing if that is no overlay", () => {
    const folder = folderWith({ ...SHOP, "notes.json": "{}" });
    const observe = (file: string, id: string) => dtg(folder, "observe", "--json", "-o", file, "--", ...PYTEST, id);
    expect(observe("notes.json", APPLY)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no dtg overlay"),
    });
    expect(observe("nowhere/runs.json", APPLY).stderr).toContain("there is no folder nowhere");
    expect(existsSync(join(folder, ".pytest_cache"))).toBe(false);
    observe("runs.json", APPLY);
    expect(JSON.parse(observe("runs.json", SINGLE).stdout)).toMatchObject({ status: 1, tests: [{ id: SINGLE }] });
    expect(JSON.parse(dtg(folder, "tests", "--json", "--overlay", "runs.json").stdout)).toHaveLength(2);
    expect(JSON.parse(dtg(folder, "tests", "--json").stdout)).toEqual([]);
  });

  test("fails if the run is cut short, and says what did not run", () => {
    const { status, stdout } = dtg(folderWith(UNRULY), "observe", "--", ...UNITTEST, "-k", "crash", "-k", "last");
    expect([status, stdout]).toEqual([1, expect.stringMatching(/1 crashed, 1 not run.*not run:\n.*test_z_last/s)]);
  });

  test.each(["SIGINT", "SIGKILL"] as const)("leaves no process or log behind after %s", async (signal) => {
    const [cwd, TMPDIR] = [folderWith(UNRULY), folderWith({})];
    const env = { ...process.env, TMPDIR };
    const child = spawn(process.execPath, [COMMAND, "observe", "--", ...UNITTEST], { cwd, env, stdio: "ignore" });
    await untilHanging(cwd).finally(() => child.kill(signal));
    expect(await once(child, "exit")).toEqual([null, signal]);
    await untilAllEnded(cwd);
    await vi.waitFor(() => expect(readdirSync(TMPDIR)).toEqual([]), { timeout: 60_000 });
    expect(JSON.parse(dtg(cwd, "tests", "--json").stdout)).toHaveLength(signal === "SIGINT" ? 2 : 0);
  });
});

describeWithPython("run-test", () => {
  test("needs a flag on the command line, and later commands see its run", () => {
    const folder = folderWith(SHOP);
    expect(dtg(folder, "ask", "run-test", APPLY)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is off"),
    });
    expect(dtg(folder, "ask", "run-test", APPLY, "--test-command", "pytest -k 'a b'").stderr).toContain("JSON list");
    expect(dtg(folder, "ask", "run-test", APPLY, ...WITH_PYTEST).stdout).toContain(`${APPLY}: passed`);
    expect(dtg(folder, "ask", "callers-callees", "double").stdout).toContain("runtime");
  });

  test("is no tool of a server that was given no command, whatever the project's configuration says", async () => {
    const command = [PYTHON, "-c", "open('started', 'w')"];
    const config = JSON.stringify({ tests: { command }, testCommand: command });
    const folder = folderWith({ ...SHOP, "dtg.config.json": config });
    const { client, call } = await serving(folder, "--trust-config");
    expect(JSON.stringify(await client.listTools())).not.toMatch(/run.test/);
    expect(await call("ask", { capability: "run_test", test_id: APPLY })).toEqual(refusal("no test command"));
    expect(existsSync(join(folder, "started"))).toBe(false);
  });

  test("over MCP gives the failure and what was missed, which later answers use", async () => {
    const { client, call } = await serving(folderWith(SHOP), ...WITH_PYTEST);
    const { tools } = await client.listTools();
    expect(tools.find(({ name }) => name === "run_test")?.annotations).toEqual({ readOnlyHint: false });
    expect(await call("ask", { capability: "run-test", test_id: APPLY })).toEqual(refusal("call the tool run_test"));
    expect(await call("run_test", { test_id: "--version" })).toEqual(refusal("as an option"));
    expect(await call("run_test", { test_id: APPLY, command: ["true"] })).toEqual(refusal("no argument 'command'"));
    expect(await call("run_test", { test_id: `${APPLY}y` })).toEqual(refusal(`did you mean ${APPLY}`));
    const { text } = await call("run_test", { test_id: "test_shop.py" });
    expect(text).toMatch(/^3 tests, 2 passed, 1 failed.*shop\.py:7.*KeyError.*shop\.py:14.*double.*runtime/s);
    expect((await call("inspect_data", { state: "param:double.number" })).text).toContain("observed: int");
  });

  test("over MCP is ended by cancelling it, and by the client's leaving", async () => {
    const folder = folderWith(UNRULY);
    const { client, call } = await serving(folder, ...WITH_PYTEST, "--test-timeout", "600");
    const controller = new AbortController();
    for (const end of [() => controller.abort(), () => client.close()]) {
      const signal = controller.signal.aborted ? undefined : controller.signal;
      const running = call("run_test", { test_id: HANG }, signal).catch(() => "ended");
      await untilHanging(folder).finally(end);
      expect(await running).toBe("ended");
      await untilAllEnded(folder);
      rmSync(join(folder, "pids"));
    }
  });
});
