/** From a report to a tested patch: the baseline, the suspects, and the context agent's search with its attempts. */
import { DtgError } from "@dtg/sdk";
import { SUSPECTS_TO_EXPLORE } from "../control/explore.ts";
import type { Ending } from "../control/search.ts";
import { locate } from "../locate/locate.ts";
import type { Suspect } from "../locate/suspect.ts";
import { KEY_VARIABLES } from "../model/keys.ts";
import { ModelError } from "../model/model.ts";
import type { Ask } from "../roles/dialogue.ts";
import { Places } from "../roles/places.ts";
import { counted } from "../workspace/run/feedback.ts";
import { tellingRun } from "../workspace/telling-run.ts";
import type { Baseline, Judged, Workspace } from "../workspace/types.ts";
import { openWorkspace } from "../workspace/workspace.ts";
import { Attempts } from "./attempts.ts";
import { Journal } from "./journal.ts";
import { Meter } from "./meter.ts";
import { budgetOf, checkOptions, type RepairBudget, type RepairOptions } from "./options.ts";
import type { RepairBaseline, RepairResult } from "./result.ts";
import { Search } from "./search.ts";

/** A timer holds no more. */
const LONGEST_MILLISECONDS = 2 ** 31 - 1;

type End = Pick<RepairResult, "status" | "cause"> & { readonly accepted?: Judged; readonly applied?: boolean };

function summaryOf({ targets, failing, passing, flaky }: Baseline): RepairBaseline {
  return { targets, failing: failing.length, passing: passing.length, flaky };
}

class Repair {
  readonly #budget: Required<RepairBudget>;
  readonly #journal: Journal;
  readonly #meter: Meter;
  readonly #clock = new AbortController();
  readonly #signal: AbortSignal;
  #workspace?: Workspace;
  #attempts?: Attempts;
  #suspects: readonly Suspect[] = [];
  #search?: Search;
  #testRuns = 0;

  constructor(private readonly options: RepairOptions) {
    this.#budget = budgetOf(options);
    this.#journal = new Journal(options);
    this.#signal = AbortSignal.any([this.#clock.signal, ...(options.signal ? [options.signal] : [])]);
    this.#meter = new Meter(options.model, this.#budget.tokens, this.#signal, this.#journal.tell);
  }

  async run(): Promise<RepairResult> {
    const { seconds } = this.#budget;
    const timeUp = () =>
      this.#clock.abort(new DtgError("budget", `the budget of ${counted(seconds, "second")} is spent`));
    const timer = setTimeout(timeUp, Math.min(seconds * 1000, LONGEST_MILLISECONDS));
    let end: End;
    try {
      end = await this.#work();
    } catch (error) {
      end = this.#endAfter(error);
    } finally {
      clearTimeout(timer);
      await this.#workspace?.close();
    }
    return this.#result(await this.#applying(end));
  }

  async #work(): Promise<End> {
    const { graph, report, model, test, build, targets, testTimeout: timeout, unverified } = this.options;
    const [signal, { tell }] = [this.#signal, this.#journal];
    tell({ event: "start", report, model: model.name });
    await graph.update({ signal });
    const env = { ...this.options.env, ...Object.fromEntries(KEY_VARIABLES.map((name) => [name, undefined])) };
    const onTestRun = () => this.#testRuns++;
    const workspace = await openWorkspace({ root: graph.root, test, build, targets, timeout, env, signal, onTestRun });
    this.#workspace = workspace;
    const { baseline } = workspace;
    if (test !== undefined) tell({ event: "baseline", ...summaryOf(baseline) });
    if (baseline.targets.length > 0 || unverified) return this.#endOf(await this.#explore(workspace));
    const none = targets ? "none of the tests named" : "no test";
    return { status: "no-failing-test", cause: `${none} fails, so nothing could show that a patch mends the fault` };
  }

  async #explore(workspace: Workspace): Promise<Ending> {
    const { policy, policyValues } = this.options;
    const [signal, journal] = [this.#signal, this.#journal];
    const { report } = journal.keyless({ report: this.options.report });
    const { tell } = journal;
    const graph = await this.options.graph.withOnlyRun(tellingRun(workspace.baseline));
    try {
      this.#suspects = await locate(graph, { report, limit: SUSPECTS_TO_EXPLORE });
      tell({ event: "suspects", suspects: this.#suspects });
      const ask: Ask = (role, prompt) => this.#meter.ask(role, journal.keyless(prompt));
      const { attempts: limit, steps } = this.#budget;
      const attempts = new Attempts({ report, workspace, places: new Places(graph), ask, tell, limit });
      this.#attempts = attempts;
      // Nothing is to be learned from a patch that no test could have rejected.
      const values = workspace.baseline.targets.length > 0 ? policyValues : false;
      this.#search = new Search({
        graph,
        report,
        suspects: this.#suspects,
        attempts,
        policy,
        values,
        steps,
        signal,
        tell,
      });
      return await this.#search.run();
    } finally {
      await graph.close();
    }
  }

  #endOf(ending: Ending): End {
    const { accepted, areSpent, made = [] } = this.#attempts ?? {};
    if (accepted && this.#workspace?.baseline.targets.length)
      return { status: "fixed", cause: accepted.summary, accepted };
    if (accepted)
      return { status: "unverified", cause: "no failing test shows that the patch mends anything", accepted };
    const tried = counted(made.length, "attempt");
    if (areSpent) return { status: "not-fixed", cause: `no patch passed in ${tried}` };
    this.#signal.throwIfAborted();
    if (ending === "steps")
      return { status: "budget", cause: `the budget of ${counted(this.#budget.steps, "step")} is spent` };
    if (this.#suspects.length === 0)
      return { status: "not-fixed", cause: "neither the report nor the tests lead to any function of the project" };
    return { status: "not-fixed", cause: `the search found no more code to try, after ${tried}` };
  }

  #endAfter(error: unknown): End {
    if (this.options.signal?.aborted) return { status: "interrupted", cause: "it was stopped before a patch passed" };
    if (this.#clock.signal.aborted) return { status: "budget", cause: this.#clock.signal.reason.message };
    if (error instanceof ModelError) return { status: "model-error", cause: error.message };
    // Until the baseline has run nothing is spent, and what goes wrong is the caller's to put right.
    if (!(error instanceof DtgError && this.#workspace)) throw error;
    return { status: error.code === "budget" ? "budget" : "error", cause: error.message };
  }

  /** A patch that cannot be applied is still given back. */
  async #applying(end: End): Promise<End> {
    if (!this.options.apply || !end.accepted) return end;
    const unapplied = (why: string) => ({ ...end, cause: `the patch passed, but was not applied: ${why}` });
    if (this.options.signal?.aborted) return unapplied("the repair was interrupted");
    try {
      await this.#workspace?.apply(end.accepted);
      return { ...end, applied: true };
    } catch (error) {
      if (!(error instanceof DtgError)) throw error;
      return unapplied(error.message);
    }
  }

  #result({ status, cause, accepted, applied = false }: End): RepairResult {
    const journal = this.#journal;
    const { made: attempts = [], referrals = [] } = this.#attempts ?? {};
    const baseline = this.options.test === undefined ? undefined : this.#workspace?.baseline;
    const [steps, testRuns] = [this.#search?.steps ?? 0, this.#testRuns];
    const cost = { steps, ...this.#meter.used, testRuns, seconds: journal.seconds };
    journal.tell({ event: "end", status, cause, applied, cost });
    const notes = [...(this.#workspace?.baseline.notes ?? []), ...(accepted?.notes ?? []), ...referrals];
    const told = journal.keyless({
      status,
      cause,
      applied,
      model: this.options.model.name,
      suspects: this.#suspects,
      baseline: baseline ? summaryOf(baseline) : null,
      attempts,
      notes: [...new Set([...notes, this.#search?.warning ?? [], ...journal.notes].flat())],
      cost,
    });
    return { ...told, patch: accepted?.patch ?? null };
  }
}

/** Rejects for a wrong option, or if the tests cannot be run at all. Any later end is a result. */
export async function repair(options: RepairOptions): Promise<RepairResult> {
  checkOptions(options);
  return new Repair(options).run();
}
