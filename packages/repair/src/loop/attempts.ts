/** One attempt after another: a plan, its edits and their trial, each knowing how the earlier ones failed. */
import type { FaultSubgraph, Outcome } from "../control/handover.ts";
import type { Lesson } from "../roles/briefing.ts";
import { type Ask, isProblem, type Problem, type Role } from "../roles/dialogue.ts";
import { writeEdits } from "../roles/editor.ts";
import { writePlan } from "../roles/maintainer.ts";
import type { Definition } from "../roles/outline.ts";
import type { Places } from "../roles/places.ts";
import { type Plan, planText, type Referral } from "../roles/plan.ts";
import { linesOf, oneLine } from "../roles/quote.ts";
import type { Baseline, Judged, Workspace } from "../workspace/types.ts";
import { anchored, fingerprintOf } from "./anchor.ts";
import type { RepairAttempt, Tell } from "./result.ts";

/** Sending the search on costs no attempt, so it has a bound of its own. After that a plan is required. */
export const MOST_REFERRALS = 5;

export interface Setting {
  readonly report: string;
  readonly workspace: Workspace;
  readonly places: Places;
  readonly ask: Ask;
  readonly tell: Tell;
  readonly limit: number;
}

/** Code that the maintenance agent asks to see before it plans. */
interface Request {
  readonly wanted: Definition;
}

interface Repeat {
  readonly kind: "repeat";
  readonly of: number;
}

/** What is known so far of the attempt under way. */
interface Draft {
  readonly subgraph: FaultSubgraph;
  readonly problems: string[];
  plan?: Plan;
}

export class Attempts {
  readonly made: RepairAttempt[] = [];
  readonly referrals: string[] = [];
  /** The candidate that passed. */
  accepted?: Judged;
  readonly #lessons: Lesson[] = [];
  /** By fingerprint, the number of the attempt that tested a patch. */
  readonly #tested = new Map<string, number>();

  constructor(private readonly setting: Setting) {}

  get limit(): number {
    return this.setting.limit;
  }

  get areSpent(): boolean {
    return this.made.length >= this.limit;
  }

  async make(subgraph: FaultSubgraph): Promise<Outcome | Request | "untested" | "spent"> {
    if (this.areSpent || this.accepted) return "spent";
    const draft: Draft = { subgraph, problems: [] };
    try {
      return await this.#attempt(draft);
    } catch (error) {
      if (draft.plan || draft.problems.length > 0) this.#record(draft, "unfinished", "it was cut short");
      throw error;
    }
  }

  async #attempt(draft: Draft): Promise<Outcome | Request | "untested"> {
    const plan = await this.#plan(draft);
    if (isProblem(plan)) return this.#untested(draft, "unusable", `no usable plan: ${plan.problem}`);
    if ("elsewhere" in plan) return this.#refer(plan, draft.subgraph);
    draft.plan = plan;
    const trial = await this.#edit(draft, plan);
    if (isProblem(trial)) return this.#untested(draft, "unusable", `no usable edits: ${trial.problem}`);
    if (trial.kind === "repeat")
      return this.#untested(draft, "repeated", `the same patch as in attempt ${trial.of}, so it was not tested again`);
    if (trial.passed) this.accepted = trial;
    else this.#lessons.push({ patch: trial.patch.diff, verdict: trial.feedback });
    this.#record(draft, trial.passed ? "passed" : "failed", trial.summary, trial);
    // With no tests nothing is fixed, and yet there is nothing left to search for.
    return { ...trial.outcome, isFixed: trial.passed };
  }

  #refer({ elsewhere, show }: Referral, subgraph: FaultSubgraph): Request | "untested" {
    const wanted = show === undefined ? undefined : this.setting.places.definition(show, subgraph);
    const unknown =
      show !== undefined && !wanted ? ` (${show} is neither one function nor a name that the code shown uses)` : "";
    this.referrals.push(oneLine(`Not in ${subgraph.functions[0]?.function}: ${elsewhere}${unknown}`));
    this.setting.tell({ event: "referral", reason: elsewhere, show });
    return wanted ? { wanted } : "untested";
  }

  #plan(draft: Draft) {
    const { ask, report, workspace, places } = this.setting;
    const { subgraph } = draft;
    const failures = failuresOf(workspace.baseline);
    const check = ({ changes }: Plan): Problem | undefined => {
      for (const { place } of changes) {
        const found = places.find(place, subgraph);
        if (isProblem(found)) return found;
        const why = workspace.whyProtected(found[0].file);
        if (why) return { problem: `That place may not be changed: ${why}` };
      }
      return undefined;
    };
    return writePlan(
      ask,
      { report, failures, subgraph, lessons: this.#lessons, referrals: this.referrals },
      { mayRefer: this.referrals.length < MOST_REFERRALS, check, onProblem: this.#noting(draft, "maintainer") },
    );
  }

  #edit(draft: Draft, plan: Plan): Promise<Judged | Repeat | Problem> {
    const { ask, tell, workspace, places } = this.setting;
    const number = this.made.length + 1;
    const named = plan.changes.map(({ place }) => places.find(place, draft.subgraph));
    const excerpts = places.excerpts(named.flatMap((found) => (isProblem(found) ? [] : found)));
    return writeEdits<Judged | Repeat>(ask, {
      plan,
      excerpts,
      prepare: async (blocks) => {
        const edits = blocks.map((block) => anchored(block, excerpts));
        const fingerprint = fingerprintOf(edits);
        const earlier = this.#tested.get(fingerprint);
        if (earlier !== undefined) return { kind: "repeat", of: earlier };
        tell({ event: "trial", attempt: number });
        const trial = await workspace.attempt(edits);
        if (trial.kind === "refused") return { problem: trial.feedback };
        this.#tested.set(fingerprint, number);
        return trial;
      },
      onProblem: this.#noting(draft, "editor"),
    });
  }

  #noting({ problems }: Draft, role: Role): (problem: string) => void {
    return (problem) => {
      problems.push(problem);
      this.setting.tell({ event: "problem", role, problem });
    };
  }

  #untested(draft: Draft, verdict: RepairAttempt["verdict"], why: string): "untested" {
    this.#lessons.push({ plan: draft.plan && planText(draft.plan), verdict: why });
    this.#record(draft, verdict, linesOf(why)[0]);
    return "untested";
  }

  #record({ subgraph, plan, problems }: Draft, verdict: RepairAttempt["verdict"], summary: string, trial?: Judged) {
    const attempt: RepairAttempt = {
      number: this.made.length + 1,
      verdict,
      summary,
      functions: subgraph.functions.map(({ file, function: name, line }) => ({ file, function: name, line })),
      edges: subgraph.edges,
      plan: plan ?? null,
      problems,
      diff: trial?.patch.diff ?? null,
      tests: trial?.kind === "tested" ? testsOf(trial) : null,
    };
    this.made.push(attempt);
    this.setting.tell({ event: "attempt", ...attempt });
  }
}

function failuresOf({ targets, failing, feedback }: Baseline): string {
  if (targets.length === 0) return "";
  const others = "Other tests fail too. Only those listed at the top need to be mended.";
  return failing.length > targets.length ? `${feedback}\n\n${others}` : feedback;
}

function testsOf({ mended, stillFailing, regressions, stillPassing }: Judged): RepairAttempt["tests"] {
  return { mended, stillFailing, regressions, stillPassing };
}
