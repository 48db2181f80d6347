/** Tells the files that are the tests, or that decide how they run, from the project's source. */
import { posix } from "node:path";
import type { Run } from "@dtg/sdk";
import type { WorkingCopy } from "../copy/working-copy.ts";
import { isCompiled, isPython } from "../paths.ts";
import type { CommandLine } from "../run/command.ts";
import type { TestResult } from "../types.ts";
import { folded } from "./confine.ts";
import { C_MAIN, judgingParts } from "./programs.ts";

const { basename, dirname, join } = posix;

const CONFIGURATION =
  /^(?:conftest\.py|\.?pytest\.(?:ini|toml)|tox\.(?:ini|toml)|noxfile\.py|\.coveragerc|unittest\.cfg|nose2\.cfg|pyvenv\.cfg)$/;
const MAKEFILE = /^(?:(?:gnu)?makefile(?:\.\w+)?|.*\.mk|cmakelists\.txt|meson\.build|justfile)$/;
const MAKERS = /\b(?:g?make|ctest|cmake|meson|ninja|just)\b/;
const START_UP = /(?:^|\/)(?:site|user)customize(?:[./]|$)|\.(?:pth|pyc|pyo|egg-link)$/;
const TEST_NAME = /^(?:tests?|test[-_].*|.*[-_]tests?|run[-_]?tests?)\.[\w.]+$/;
const TEST_FOLDER =
  /^(?:tests?|testing|test[-_]?(?:suite|data|cases)|tests?[-_].+|.+[-_]tests?|unittests?|__snapshots__)$/;
/** These are for tests only if they are seen to hold some. */
const VAGUE_FOLDER = /^(?:t|specs?|checks?)$/;
/** With no runner, nothing tells which programs `make` ran as its tests. */
const CHECK_NAME = /^(?:check|repro|reproduce|selftest|verify|expected|golden)(?:[-_.]|$)|\.(?:expected|golden)$/;
const DEFINES_TESTS = /^\s*(?:async\s+)?def test|^\s*class \w+\(.*TestCase\b|^class Test/m;
const IMPORTS_RUNNER = /^\s*(?:import|from)\s+(?:pytest|unittest)\b/m;
const GIVES_A_VALUE = /^\s*(?:return[ \t]+\S|yield\b|class\s)/m;
const READS_OUTPUT = /\b(?:diff|cmp|grep)\b|\$\((?!\S*config\b)/;
/** The runners, and what they import before any test. */
const RUNNER_MODULES = new Set(
  "pytest _pytest py pluggy iniconfig packaging pygments unittest doctest nose nose2 coverage xdist tox nox argparse difflib traceback".split(
    " ",
  ),
);

export interface Evidence {
  readonly command: CommandLine | undefined;
  readonly targets: readonly TestResult[];
  readonly run: Run | undefined;
  readonly hasRunner: boolean;
}

/** The files of the test functions that ran. A doctest or a linter's plug-in makes tests of source files, and those do not count. */
function filesWithTests({ run, hasRunner }: Evidence): string[] {
  return (run?.tests ?? []).flatMap(({ id, calls }) => {
    if (!hasRunner) return id.split(" ").slice(0, 1);
    const parts = id.replace(/\[.*/s, "").split("::");
    const name = (parts.length > 1 ? parts : id.split(".")).at(-1) ?? "";
    const isFunction = parts.length > 1 ? basename(parts[0]) !== `${name}.py` : /^test|^runTest$/.test(name);
    const entered = calls.flatMap(({ caller, callee }) =>
      caller === null && "file" in callee && callee.name === name ? [callee.file] : [],
    );
    return isFunction && entered.length > 0 ? [parts[0], ...entered] : [];
  });
}

export class TestFiles {
  readonly #withTests: ReadonlySet<string>;
  /** The folders that hold tests directly. */
  readonly #homes: ReadonlySet<string>;

  constructor(
    private readonly copy: WorkingCopy,
    private readonly evidence: Evidence,
  ) {
    this.#withTests = new Set(filesWithTests(evidence));
    const byName = copy.checkpoint
      .paths()
      .filter((path) => /^test_.*\.py$|_tests?\.py$|^tests\.py$/.test(basename(path)));
    this.#homes = new Set([...this.#withTests, ...byName].map(dirname));
  }

  /** No runner tells which tests ran to their end. */
  get isJudgedByStatus(): boolean {
    return this.evidence.command !== undefined && !this.evidence.hasRunner;
  }

  /** Of a file that may be edited, what must stay as it is. */
  partsToKeep(file: string, text: string): string[] {
    const { command } = this.evidence;
    const isProgram = isCompiled(file) ? command?.named.has(file) && C_MAIN.test(text) : this.#isSoleScript(file);
    return isProgram ? judgingParts(file, text, READS_OUTPUT.test(command?.text ?? "")) : [];
  }

  /** Completes a sentence that starts with the file's name. */
  whyProtected(file: string): string | undefined {
    const name = folded(basename(file));
    const holdsTests = this.#withTests.has(file) && !this.#isSoleScript(file);
    if (holdsTests || (TEST_NAME.test(name) && !this.#isLibrary(file))) return "is a test";
    if (this.#isHelper(file)) return "holds an assertion of the tests";
    if (this.#isCheck(file)) return "looks like a check that the test command runs";
    if (CONFIGURATION.test(name) || (MAKEFILE.test(name) && MAKERS.test(this.evidence.command?.text ?? "")))
      return "decides how the tests run";
    if (START_UP.test(file.toLowerCase())) return "would be loaded by Python before the tests";
    if (this.#isNamed(file)) return "is named by the test command";
    if (this.#shadowsRunner(file)) return "would be imported in place of a module of the test runner";
    for (let folder = dirname(file); folder !== "."; folder = dirname(folder))
      if (this.#isTestFolder(folder)) return `lies among the tests, in ${folder}`;
    return undefined;
  }

  #isPackage(folder: string): boolean {
    return folder !== "." && this.copy.checkpoint.has(join(folder, "__init__.py"));
  }

  /** Such as a framework's `commands/test.py`. */
  #isLibrary(file: string): boolean {
    const text = file.endsWith(".py") ? this.copy.kept(file)?.toString() : undefined;
    return text !== undefined && this.#isPackage(dirname(file)) && !DEFINES_TESTS.test(text);
  }

  #isCheck(file: string): boolean {
    if (!this.isJudgedByStatus || !CHECK_NAME.test(folded(basename(file)))) return false;
    return isCompiled(file) ? C_MAIN.test(this.copy.kept(file)?.toString() ?? "") : !this.#isPackage(dirname(file));
  }

  /** A package such as `framework/test` is source if it holds no tests. */
  #isTestFolder(folder: string): boolean {
    const name = folded(basename(folder));
    if (!TEST_FOLDER.test(name)) return VAGUE_FOLDER.test(name) && this.#homes.has(folder);
    return name === "tests" || this.#homes.has(folder) || !this.#isPackage(folder) || !this.#isPackage(dirname(folder));
  }

  /** A compiler, a linter and a run of doctests name the code under test too. */
  #isNamed(file: string): boolean {
    const { command } = this.evidence;
    if (!command?.named.has(file) || isCompiled(file) || this.#isSoleScript(file)) return false;
    const text = this.copy.kept(file)?.toString();
    return text !== undefined && (!isPython(file) || command.started.has(file) || DEFINES_TESTS.test(text));
  }

  /** A script that uses no other file of the project holds the fault itself, unless that is in compiled code. */
  #isSoleScript(file: string): boolean {
    const ran = Object.keys(this.evidence.run?.files ?? {});
    if (!this.isJudgedByStatus || !this.#withTests.has(file) || ran.some((other) => other !== file)) return false;
    // A module that cannot be imported has not run.
    const words = new Set(this.copy.kept(file)?.toString().match(/\w+/g));
    const isUsed = (path: string) =>
      isPython(path) &&
      path
        .split(/[/.]/)
        .slice(0, -1)
        .some((name) => words.has(name));
    return !this.copy.checkpoint.paths().some((path) => path !== file && (isCompiled(path) || isUsed(path)));
  }

  /** A loose module that asserts for a failing test, and is of use to nothing else. */
  #isHelper(file: string): boolean {
    const assertsForTest = ({ failure }: TestResult) => {
      const [caller, last] = failure?.frames.slice(-2) ?? [];
      return last?.file === file && /^AssertionError/.test(failure?.message ?? "") && this.#withTests.has(caller.file);
    };
    if (this.#withTests.has(file) || this.#isPackage(dirname(file)) || !this.evidence.targets.some(assertsForTest))
      return false;
    const text = this.copy.kept(file)?.toString() ?? "";
    return IMPORTS_RUNNER.test(text) || !GIVES_A_VALUE.test(text);
  }

  #shadowsRunner(file: string): boolean {
    const parts = file.split("/");
    return parts.some((part, index) => {
      const [folder, path] = [join(".", ...parts.slice(0, index)), parts.slice(0, index + 1).join("/")];
      const isModule = path !== file || part.endsWith(".py");
      const isNew = !this.copy.checkpoint.has(path) || (parts[index + 1] === "__init__.py" && !this.#isPackage(path));
      return isModule && isNew && RUNNER_MODULES.has(folded(part).replace(/\.py$/, "")) && !this.#isPackage(folder);
    });
  }
}
