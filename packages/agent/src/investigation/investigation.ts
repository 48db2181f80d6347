import { checkOptionNames, DtgError } from "@dtg/core";
import { type Answer, FEWEST_TOKENS, formatAnswer } from "../ask/answer.ts";
import { type AskOptions, answer, findCapability, offsetOf, PAGING } from "../ask/ask.ts";
import { readArguments } from "../ask/parameters.ts";
import { countTokens } from "../ask/tokens.ts";
import { Navigator, type NavigatorOptions } from "../navigator/navigator.ts";
import { TEST_OPTIONS } from "../navigator/run-test.ts";
import { type Project, programOf } from "../program/program.ts";
import { anchorsIn } from "./anchors.ts";
import { isRecord } from "./files.ts";
import { type OperationOptions, type Operations, openOperations } from "./operations.ts";
import { type InvestigationState, isState, readState, STATE_VERSION, writeState } from "./saved.ts";
import { type Budget, formatSummary, type Progress, withFinding } from "./summary.ts";
import { appendStep } from "./trace.ts";

export interface InvestigationOptions extends OperationOptions, Omit<NavigatorOptions, "viewBudget"> {
  /** What it is for. It goes into the summary and the trace, and Cypher's guards hold queries against it. */
  readonly goal?: string;
  readonly budget?: Budget;
  /** A file to which each step is added. */
  readonly trace?: string;
  /** From `toJSON`, to go on with an earlier one; or a file that keeps that from step to step. */
  readonly state?: InvestigationState | string;
  /** Brings the graph up to date with its files before each step. */
  readonly update?: boolean;
}

export interface StepOptions extends AskOptions {
  /** A step that has not begun is dropped, and a test that is running is ended. Neither costs anything. */
  readonly signal?: AbortSignal;
}

const OPTIONS = ["goal", "budget", "trace", "state", "update", "annotations", "search", "cypher", "tests"];
const TEXTS = {
  goal: { type: "text", about: "what the investigation is for" },
  trace: { type: "text", about: "a file" },
} as const;
const BUDGET = {
  steps: { type: "integer", about: "the most answers" },
  tokens: { type: "integer", least: FEWEST_TOKENS, about: "the most tokens" },
} as const;
const START: Progress = { goal: null, budget: {}, spent: { steps: 0, tokens: 0 }, findings: [] };

/** Every operation on one graph, with a budget, a running summary and a trace. Its steps run in turn. */
export class Investigation {
  readonly #project: Project & { update?(): Promise<unknown> };
  readonly #options: InvestigationOptions;
  readonly #operations: Operations;
  #navigator: Navigator;
  #progress: Progress;
  #last: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  private constructor(project: Project, options: InvestigationOptions, state?: InvestigationState) {
    const { goal, budget, spent, findings } = state ?? START;
    const { steps = budget.steps, tokens = budget.tokens } = readArguments("budget", BUDGET, options.budget ?? {});
    this.#project = project;
    this.#options = options;
    this.#progress = { goal: options.goal ?? goal, budget: { steps, tokens }, spent, findings };
    this.#navigator = new Navigator(project, state?.navigator, { annotations: options.annotations });
    this.#operations = openOperations(project, options);
  }

  /** Rejects at once if the trace or the state cannot be kept. */
  static async open(project: Project, options: InvestigationOptions = {}): Promise<Investigation> {
    checkOptionNames("Investigation.open", options, OPTIONS);
    const { goal, trace, state } = options;
    readArguments("Investigation.open", TEXTS, { goal, trace });
    if (options.tests !== undefined) checkOptionNames("tests", options.tests, TEST_OPTIONS);
    const earlier = typeof state === "string" ? await readState(state) : state;
    if (earlier !== undefined && !isState(earlier))
      throw new DtgError("usage", "state must be a file, or what an investigation's toJSON gave");
    if (trace) await appendStep(trace);
    return new Investigation(project, options, earlier);
  }

  /** Whether it was given a command for `run-test`. */
  get runsTests(): boolean {
    return this.#options.tests !== undefined;
  }

  /** One step: a capability, an action of the navigator, `search` or `cypher`. One that fails costs nothing. */
  ask(name: string, args: object = {}, { signal, ...paging }: StepOptions = {}): Promise<Answer> {
    return this.#inTurn(async () => {
      signal?.throwIfAborted();
      const room = this.#room();
      const { cursor, tokens } = readArguments("ask", PAGING, paging);
      if (this.#options.update) await this.#project.update?.();
      signal?.throwIfAborted();
      return this.#step(name, args, { cursor, tokens: Math.min(tokens, room) }, signal);
    });
  }

  /** The goal, what is spent and the latest findings. It is free, and is given even when the budget is spent. */
  summary({ goal }: { readonly goal?: string } = {}): Promise<string> {
    return this.#inTurn(async () => {
      if (readArguments("summary", TEXTS, { goal }).goal) {
        this.#progress = { ...this.#progress, goal: goal ?? null };
        await this.#save();
      }
      return this.#summary();
    });
  }

  toJSON(): InvestigationState {
    return structuredClone({ dtgInvestigation: STATE_VERSION, ...this.#progress, navigator: this.#navigator.toJSON() });
  }

  /** Stops Cypher's database and any running test. The graph stays open. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#operations.close();
    await this.#last;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#last.then(() => {
      if (this.#isClosed) throw new DtgError("closed", "the investigation has been closed");
      return work();
    });
    this.#last = turn.catch(() => {});
    return turn;
  }

  #summary(): string {
    return formatSummary(this.#progress, this.#navigator.toJSON().hypothesis);
  }

  /** The tokens that the next answer may take. */
  #room(): number {
    const { budget, spent } = this.#progress;
    const room = (budget.tokens ?? Infinity) - spent.tokens;
    const lacking = spent.steps >= (budget.steps ?? Infinity) ? "steps" : room < FEWEST_TOKENS ? "tokens" : undefined;
    if (!lacking) return room;
    const summary = this.#summary().replace(/\n\s*/g, " | ");
    throw new DtgError(
      "budget",
      `the budget of ${lacking} is spent; conclude from what is known, or have it raised. ${summary}`,
    );
  }

  async #step(
    name: string,
    given: object,
    paging: AskOptions & { readonly tokens: number },
    signal?: AbortSignal,
  ): Promise<Answer> {
    const project = this.#project;
    const { goal, spent, findings } = this.#progress;
    const { trace, annotations } = this.#options;
    const capability = findCapability(name, this.#operations.with(this.#navigator));
    const args = goal && "goal" in capability.parameters && isRecord(given) ? { goal, ...given } : given;
    const navigator = capability.group === "navigator" ? this.#navigator.toJSON() : undefined;
    try {
      const result = await answer(project, capability, args, paging, signal);
      const offset = offsetOf(project, capability, args, paging.cursor);
      if (trace) {
        const question = { goal, capability: capability.name, arguments: args, tokens: paging.tokens, offset };
        const anchors = anchorsIn(programOf(project), [...Object.values(args), navigator?.choosing]);
        await appendStep(trace, { ...question, anchors, navigator, result });
      }
      this.#progress = {
        ...this.#progress,
        spent: { steps: spent.steps + 1, tokens: spent.tokens + countTokens(formatAnswer(result)) },
        findings: offset === 0 ? withFinding(findings, result) : findings,
      };
      await this.#save();
      return result;
    } catch (error) {
      // The caller never learns where a failed step went.
      if (navigator) this.#navigator = new Navigator(project, navigator, { annotations });
      throw error;
    }
  }

  async #save(): Promise<void> {
    const { state } = this.#options;
    if (typeof state === "string") await writeState(state, this.toJSON());
  }
}
