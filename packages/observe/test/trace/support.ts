/** Runs small programs under the tracer, on each real interpreter. */
import { spawnSync } from "node:child_process";
import type { Activity, ObservedCall, ObservedTest, Run } from "@dtg/core";
import { expect } from "vitest";
import { problemWithPython, programIn, VERSIONS, type Version } from "../../../../scripts/pythons/environments.ts";
import { type Files, folderWith } from "../../../../test/support/folders.ts";
import { describeUnless } from "../../../../test/support/requirements.ts";
import { readRun, type TracerOptions, tracerEnvironment } from "../../src/trace/index.ts";

export const PYTEST = ["-m", "pytest", "-q", "-p", "no:cacheprovider"];

interface Options extends Partial<TracerOptions> {
  /** The interpreter's. `main.py` by default. */
  readonly args?: readonly string[];
}

export interface Traced {
  readonly run: Run;
  readonly root: string;
  readonly folder: string;
  readonly status: number | null;
  readonly output: string;
  test(id: string): ObservedTest;
}

export class Python {
  readonly program: string;
  readonly minor: number;

  constructor(version: Version) {
    this.program = programIn(version);
    this.minor = Number(version.split(".")[1]);
  }

  trace(files: Files, { args = ["main.py"], root = folderWith(files), env, ...options }: Options = {}): Traced {
    const folder = folderWith({});
    const own = { PATH: process.env.PATH, LANG: "C.UTF-8", ...env };
    const result = spawnSync(this.program, args, {
      cwd: root,
      env: { ...own, ...tracerEnvironment({ root, folder, env: own, ...options }) },
      encoding: "utf8",
      timeout: 100_000,
    });
    const run = readRun(folder, root, result);
    const output = result.stdout + result.stderr;
    expect([run.setup, ...run.tests].flatMap(({ limits }) => limits).join("\n")).not.toMatch(/tracer (failed|could)/);
    const test = (id: string) => run.tests.find((test) => test.id === id) ?? expect.fail(`no ${id} in:\n${output}`);
    return { run, root, folder, status: result.status, output, test };
  }

  /** The one test that a script is. It must pass, so that its assertions count. */
  script(source: string, options: Options = {}): ObservedTest {
    const traced = this.trace({ "main.py": source }, options);
    expect(traced.output).toBe("");
    expect(traced.test("main.py").outcome).toBe("passed");
    return traced.test("main.py");
  }
}

export function onEachPython(body: (python: Python) => void, versions: readonly Version[] = VERSIONS): void {
  for (const version of versions)
    describeUnless(problemWithPython(version), `Python ${version}`, () => body(new Python(version)));
}

/** The oldest with each mechanism. */
export const onEachMechanism = (body: (python: Python) => void): void => onEachPython(body, ["3.9", "3.12"]);

/** Each as `caller:line callee`, with `via` and the module of any outside code between them. */
export function callsOf({ calls }: Activity): string[] {
  const text = ({ caller, site, callee, through }: ObservedCall) =>
    `${caller ? `${caller.name}:${site?.line}` : "nobody"} ${callee.name}${through ? ` via ${through.split(".")[0]}` : ""}`;
  return [...new Set(calls.map(text))].sort();
}

export const callTo = ({ calls }: Activity, name: string): ObservedCall =>
  calls.find(({ callee }) => callee.name === name) ?? expect.fail(`no call of ${name}`);

export const outcomesOf = ({ tests }: Run): Record<string, string> =>
  Object.fromEntries(tests.map(({ id, outcome }) => [id, outcome]));
