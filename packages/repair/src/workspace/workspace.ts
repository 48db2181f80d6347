/** All that happens to a candidate patch: it is placed, guarded, parsed, built and tested in a copy of the user's tree. */
import { createHash } from "node:crypto";
import { basename, join, resolve } from "node:path";
import { DtgError, type Run } from "@dtg/sdk";
import { Checkpoint } from "./copy/checkpoint.ts";
import { type Copied, copyTree } from "./copy/copy-tree.ts";
import { Relocation } from "./copy/relocation.ts";
import { makeScratch, type Scratch } from "./copy/scratch.ts";
import { WorkingCopy } from "./copy/working-copy.ts";
import { confine } from "./guards/confine.ts";
import { TestFiles } from "./guards/test-files.ts";
import { checkNotWeakened } from "./guards/weakening.ts";
import { applyChanges } from "./patch/apply.ts";
import { type Change, changesOf } from "./patch/changes.ts";
import { checkSyntax } from "./patch/syntax.ts";
import { realPathOf, statsOf } from "./paths.ts";
import { Rejection } from "./rejection.ts";
import { runBaseline } from "./run/baseline.ts";
import { type CommandLine, commandLine } from "./run/command.ts";
import { environmentFor } from "./run/environment.ts";
import { bounded, compilerErrors, failureLine, firstLine } from "./run/feedback.ts";
import { isFailing, Runner } from "./run/runner.ts";
import { type Bench, runTrial } from "./trial.ts";
import type { Baseline, Edit, Trial, Workspace, WorkspaceOptions } from "./types.ts";

const NO_TESTS: Baseline = { targets: [], failing: [], passing: [], flaky: [], feedback: "", notes: [] };

class OpenWorkspace implements Workspace {
  readonly #closing = new AbortController();
  /** The trials that may be applied. */
  readonly #proven = new WeakMap<Trial, readonly Change[]>();
  /** There is one copy, so attempts take turns. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly baseline: Baseline,
    private readonly bench: Bench,
    private readonly scratch: Scratch,
    private readonly signal: AbortSignal,
  ) {}

  whyProtected(file: string): string | undefined {
    try {
      this.#admit(file);
      return undefined;
    } catch (error) {
      if (error instanceof Rejection) return firstLine(error.message);
      throw error;
    }
  }

  attempt(edits: readonly Edit[]): Promise<Trial> {
    const trial = this.#turn.then(() => this.#attempt(edits, AbortSignal.any([this.#closing.signal, this.signal])));
    this.#turn = trial.catch(() => {});
    return trial;
  }

  async apply(trial: Trial): Promise<void> {
    const changes = this.#proven.get(trial);
    if (!changes)
      throw new DtgError("usage", "only a patch that has passed its tests in this workspace can be applied");
    applyChanges(this.bench.copy.root, changes);
  }

  async close(): Promise<void> {
    this.#closing.abort(new DtgError("closed", "the workspace is closed"));
    await this.#turn;
    this.scratch.remove();
  }

  #admit(given: string): string {
    const file = confine(given, this.bench.copy);
    const why = this.bench.testFiles.whyProtected(file);
    if (why)
      throw new Rejection("guard", `${file} ${why}, so it may not be edited or created.\nMend the code under test.`);
    return file;
  }

  async #attempt(edits: readonly Edit[], signal: AbortSignal): Promise<Trial> {
    signal.throwIfAborted();
    const { copy, testFiles } = this.bench;
    try {
      const changes = changesOf(edits, { admit: (file) => this.#admit(file), read: (file) => copy.original(file) });
      for (const change of changes) checkNotWeakened(change, testFiles);
      await copy.reset(changes);
      await checkSyntax(changes, copy);
      const trial = await runTrial(this.bench, changes, signal);
      if (trial.outcome.isFixed) this.#proven.set(trial, changes);
      return trial;
    } catch (error) {
      if (!(error instanceof Rejection)) throw explained(error);
      const { stage, message } = error;
      return { kind: "refused", passed: false, stage, summary: firstLine(message), feedback: bounded(message) };
    }
  }
}

/** Such as a full disk. */
function explained(error: unknown): unknown {
  if (!(error instanceof Error && "syscall" in error)) return error;
  return new DtgError("output", `cannot keep a scratch copy of the project: ${error.message}`, { cause: error });
}

/** A graph takes a run only for files that have the same digest, and relocation changes no line's number. */
function withUsersDigests(run: Run, { relocated }: Copied): Run {
  const ran = [...relocated].filter(([file]) => file in run.files);
  const digests = ran.map(([file, bytes]) => [file, createHash("sha256").update(bytes).digest("hex")]);
  return { ...run, files: { ...run.files, ...Object.fromEntries(digests) } };
}

type Commands = Record<"build" | "test", CommandLine | undefined>;

/** Gives the commands by which a candidate is then built and tested. */
async function firstBuild(runner: Runner, given: Commands, signal: AbortSignal) {
  const { build, test } = given.build || !given.test?.halves ? given : given.test.halves;
  const built = build && (await runner.build(build, signal));
  if (!built || !isFailing(built.whole)) return { build, test, buildsCleanly: !compilerErrors(built?.output ?? "") };
  // As part of the test command, a build that fails may be the very fault.
  if (!given.build) return { ...given, buildsCleanly: false };
  const cause = failureLine(built.output) || built.whole.failure?.message;
  throw built.refusal ?? new DtgError("input", `the build fails with no patch: ${cause}`);
}

async function setUp(options: WorkspaceOptions, scratch: Scratch, signal: AbortSignal): Promise<Workspace> {
  // The name is kept, as a root may be a package. It is made plain, as it may go into a line for the shell.
  const name = basename(realPathOf(resolve(options.root))).replace(/[^\w.-]/g, "_");
  const relocation = new Relocation(options.root, join(scratch.folder, "copy", name));
  const lineOf = (what: keyof Commands) =>
    options[what] === undefined ? undefined : commandLine(options[what], what, relocation);
  const given = { test: lineOf("test"), build: lineOf("build") };
  const named = new Set([...(given.test?.named ?? []), ...(given.build?.named ?? [])]);
  const copied = await copyTree(relocation, named, signal);
  const runner = new Runner(relocation, environmentFor(scratch, relocation, options.env), options);
  const { build, test, buildsCleanly } = await firstBuild(runner, given, signal);
  const checkpoint = await Checkpoint.of(relocation.copy, join(scratch.folder, "kept"), signal);
  const copy = new WorkingCopy(scratch, relocation, copied, checkpoint);
  const suite = test && (await runBaseline({ copy, runner }, test, options.targets, signal));
  const { run, notes, ...rest } = suite?.baseline ?? NO_TESTS;
  const baseline = { ...rest, run: run && withUsersDigests(run, copied), notes: [...copied.notes, ...notes] };
  const hasRunner = suite?.hasRunner ?? false;
  const testFiles = new TestFiles(copy, { command: test, targets: baseline.targets, run, hasRunner });
  return new OpenWorkspace(baseline, { copy, runner, build, buildsCleanly, suite, testFiles }, scratch, signal);
}

/** Copies the tree, builds it and runs its tests. The caller must `close` the result. */
export async function openWorkspace(options: WorkspaceOptions): Promise<Workspace> {
  const { signal = new AbortController().signal } = options;
  signal.throwIfAborted();
  const root = realPathOf(resolve(options.root));
  if (!statsOf(root)?.isDirectory()) throw new DtgError("input", `there is no folder ${options.root}`);
  if (options.test === undefined && options.targets?.length)
    throw new DtgError("usage", "target tests need a test command");
  let scratch: Scratch | undefined;
  try {
    scratch = makeScratch(root);
    return await setUp(options, scratch, signal);
  } catch (error) {
    scratch?.remove();
    throw explained(error);
  }
}
