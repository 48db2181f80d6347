import { resolve } from "node:path";
import type { Direction } from "@dtg/core";
import type { Answer } from "../ask/answer.ts";
import { type AskOptions, answer, findCapability } from "../ask/ask.ts";
import type { Capability } from "../ask/capability.ts";
import { readArguments } from "../ask/parameters.ts";
import type { Project } from "../program/program.ts";
import { annotate } from "./annotate.ts";
import { collapse, expand, navigate } from "./moves.ts";
import { inspectData, readTransformation } from "./readings.ts";
import { runTest, type TestOptions } from "./run-test.ts";
import { FRESH, type NavigatorState, readState } from "./state.ts";
import { Walk } from "./walk.ts";

export interface NavigatorOptions {
  /** The file that keeps annotations; by default one for the project in the user's state folder. */
  readonly annotations?: string;
  /** The most states that the search for one view may pass; 20,000 by default. */
  readonly viewBudget?: number;
  /** Lets `runTest` run the project's code. */
  readonly tests?: TestOptions;
}

export interface NavigateArguments {
  /** A selector, a number of the last view, or `back`. */
  readonly to?: string | number;
  readonly direction?: Direction;
  readonly radius?: number;
  readonly hypothesis?: string;
  /** A recorded test's id to keep to, or `none`. */
  readonly test?: string;
  readonly onlyFailing?: boolean;
}

export interface CollapseArguments {
  readonly function?: string;
  readonly module?: string;
}

export interface AnnotateArguments {
  readonly state?: string | number;
  readonly type?: string;
  readonly constraints?: string | readonly string[];
  readonly edge?: string | number;
  readonly semantics?: string;
  readonly remove?: boolean;
}

const OPTIONS = {
  annotations: { type: "text", about: "the file that keeps annotations" },
  viewBudget: { type: "integer", about: "the most states that the search for one view may pass" },
} as const;
const ACTIONS = [navigate, inspectData, readTransformation, collapse, expand, annotate];
const actions = new WeakMap<Navigator, Capability[]>();

export const actionsOn = (walk: Walk): Capability[] => ACTIONS.map((action) => action(walk));

/** Walks a graph from one state of data to the next. It follows the graph's updates. */
export class Navigator {
  readonly #project: Project;
  readonly #walk: Walk;
  readonly #runTest: Capability;

  /** `state` is what `toJSON` gave. */
  constructor(project: Project, state?: NavigatorState, options: NavigatorOptions = {}) {
    const { tests, ...rest } = options;
    const { annotations, viewBudget } = readArguments("Navigator", OPTIONS, rest);
    this.#runTest = runTest(tests);
    this.#project = project;
    this.#walk = new Walk(
      state === undefined ? FRESH : readState(state),
      annotations && resolve(annotations),
      viewBudget,
    );
    actions.set(this, actionsOn(this.#walk));
  }

  toJSON(): NavigatorState {
    return structuredClone(this.#walk.state);
  }

  navigate(args: NavigateArguments = {}, options?: AskOptions): Promise<Answer> {
    return this.#act("navigate", args, options);
  }

  inspectData(args: { readonly state?: string | number } = {}, options?: AskOptions): Promise<Answer> {
    return this.#act("inspect-data", args, options);
  }

  readTransformation(args: { readonly edge: string | number }, options?: AskOptions): Promise<Answer> {
    return this.#act("read-transformation", args, options);
  }

  collapse(args: CollapseArguments, options?: AskOptions): Promise<Answer> {
    return this.#act("collapse", args, options);
  }

  expand(args: CollapseArguments = {}, options?: AskOptions): Promise<Answer> {
    return this.#act("expand", args, options);
  }

  annotate(args: AnnotateArguments, options?: AskOptions): Promise<Answer> {
    return this.#act("annotate", args, options);
  }

  runTest(
    args: { readonly test_id: string },
    { signal, ...options }: AskOptions & { readonly signal?: AbortSignal } = {},
  ): Promise<Answer> {
    return answer(this.#project, this.#runTest, args, options, signal);
  }

  #act(name: string, args: object, options: AskOptions = {}): Promise<Answer> {
    return answer(this.#project, findCapability(name, navigatorActions(this)), args, options);
  }
}

/** The navigator's actions as capabilities, which share its state. */
export function navigatorActions(navigator: Navigator): Capability[] {
  return [...(actions.get(navigator) ?? [])];
}
