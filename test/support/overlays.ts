/** Graphs with test runs laid over them: real ones, and ones written by hand. */
import { createHash } from "node:crypto";
import type { Activity, ObservedCall, ObservedTest } from "@dtg/core";
import { runTraced } from "@dtg/observe";
import type { ProjectGraph, Run } from "@dtg/sdk";
import { expect } from "vitest";
import { MAIN_VERSION, problemWithPython, programIn, type Version } from "../../scripts/pythons/environments.ts";
import type { Files } from "./folders.ts";
import { graphOf } from "./graphs.ts";
import { describeUnless } from "./requirements.ts";

export function describeTraced(body: () => void, version: Version = MAIN_VERSION): void {
  describeUnless(problemWithPython(version), `traced on Python ${version}`, body);
}

/** Runs a project's `test_*.py` under the tracer. */
export async function tracedRun(
  { root }: ProjectGraph,
  version: Version = MAIN_VERSION,
  follow?: string,
): Promise<Run> {
  const { run, problems, output } = await runTraced({
    root,
    command: [programIn(version), "-B", "-m", "unittest"],
    follow,
  });
  expect(problems, output).toEqual([]);
  return run;
}

export async function tracedGraph(files: Files, version?: Version, follow?: string): Promise<ProjectGraph> {
  const graph = await graphOf(files);
  await graph.addRun(await tracedRun(graph, version, follow));
  return graph;
}

/** `app.py`, and a test of it for each line of code. The id of the test `name` is `idOf(name)`. */
export function appWithTests(app: string, tests: Readonly<Record<string, string>>): Files {
  const methods = Object.entries(tests).map(([name, code]) => `    def test_${name}(self):\n        ${code}\n`);
  const module = `import unittest\nimport app\n\nclass T(unittest.TestCase):\n${methods.join("\n")}`;
  return { "app.py": app, "test_app.py": module };
}

export const idOf = (name: string): string => `test_app.T.test_${name}`;

const NOTHING: Activity = { lines: {}, calls: [], sightings: [], limits: [] };

export function writtenCall(call: Pick<ObservedCall, "callee"> & Partial<ObservedCall>): ObservedCall {
  return { caller: null, site: null, arguments: {}, results: [], raised: [], ...call };
}

/** A run of the files as they are given. */
export function writtenRun(files: Files, tests: readonly Partial<ObservedTest>[], setup: Partial<Activity> = {}): Run {
  const digests = Object.entries(files).map(([path, text]) => [path, createHash("sha256").update(text).digest("hex")]);
  return {
    files: Object.fromEntries(digests),
    tests: tests.map((test, at) => ({ id: `t${at}`, outcome: "passed", ...NOTHING, ...test })),
    setup: { ...NOTHING, ...setup },
  };
}
