/** Lets the context agent drive the attempts, and passes it what the maintenance agent asks to see. */

import { type ExploreOptions, explore } from "../control/explore.ts";
import type { FaultSubgraph, Validate } from "../control/handover.ts";
import { Requests } from "../control/requests.ts";
import type { Ending, Step } from "../control/search.ts";
import { placeOf } from "../naming.ts";
import type { Definition } from "../roles/outline.ts";
import { type Attempts, MOST_REFERRALS } from "./attempts.ts";
import type { Tell } from "./result.ts";

export interface SearchOptions extends Pick<ExploreOptions, "graph" | "report" | "suspects" | "policy" | "values"> {
  readonly attempts: Attempts;
  readonly steps: number;
  readonly signal: AbortSignal;
  readonly tell: Tell;
}

export class Search {
  /** The context agent's own, and one for each piece of code that was asked for. */
  steps = 0;
  warning?: string;
  readonly #outOfSteps = new AbortController();
  #requests?: Requests;
  #failure?: { readonly error: unknown };

  constructor(private readonly options: SearchOptions) {}

  async run(): Promise<Ending> {
    const { graph, report, suspects, policy, values, steps, attempts } = this.options;
    const signal = AbortSignal.any([this.options.signal, this.#outOfSteps.signal]);
    const { ending, warning } = await explore({
      graph,
      report,
      suspects,
      policy,
      values,
      steps,
      signal,
      validations: attempts.limit + MOST_REFERRALS,
      validate: (subgraph) => this.#validate(subgraph),
      onStep: (step) => this.#count(step),
    });
    this.warning = warning;
    if (this.#failure) throw this.#failure.error;
    return ending === "aborted" && this.#outOfSteps.signal.aborted ? "steps" : ending;
  }

  #count(step: Omit<Step, "step">): void {
    this.options.tell({ event: "step", ...step, step: ++this.steps });
    if (this.steps >= this.options.steps) this.#outOfSteps.abort();
  }

  /** It never throws, so that the policy keeps what the earlier attempts taught. */
  async #validate(subgraph: FaultSubgraph): ReturnType<Validate> {
    try {
      const outcome = await this.options.attempts.make(subgraph);
      if (typeof outcome === "string" || !("wanted" in outcome)) return outcome;
      // The hand-over that is under way has yet to be counted.
      if (this.steps + 1 >= this.options.steps) return "untested";
      return await this.#validate(await this.#widened(subgraph, outcome.wanted));
    } catch (error) {
      this.#failure = { error };
      return "spent";
    }
  }

  /** The request takes a step. */
  async #widened(subgraph: FaultSubgraph, wanted: Definition): Promise<FaultSubgraph> {
    this.#count({ action: "inspect", function: wanted.name, at: placeOf(wanted) });
    this.#requests ??= new Requests(this.options);
    return this.#requests.added(subgraph, wanted);
  }
}
