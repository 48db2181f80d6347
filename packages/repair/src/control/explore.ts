/** The context agent. It uses no model, and knows only what the graph does. */
import { DtgError, type ProjectGraph } from "@dtg/sdk";
import type { Suspect } from "../locate/suspect.ts";
import { CodeMap } from "./code-map.ts";
import { GraphTerrain } from "./graph-terrain.ts";
import { greedy } from "./greedy.ts";
import type { Validate } from "./handover.ts";
import { lessonsOf } from "./lessons.ts";
import { DEFAULT_POLICY, POLICIES, type PolicyName } from "./policy.ts";
import { DEFAULT_STEPS, DEFAULT_VALIDATIONS, type Ending, type Step, search } from "./search.ts";
import { subgraphAround } from "./subgraph.ts";
import { TRAINED } from "./trained.ts";
import { uct } from "./uct.ts";
import type { Lesson } from "./values.ts";
import { defaultValuesFile, readValues, saveLessons } from "./values-file.ts";

/** How many suspects to ask `locate` for. The values were trained with so many. */
export const SUSPECTS_TO_EXPLORE = 30;

export interface ExploreOptions {
  /** With the tests' run before any patch as its overlay, if there was one. */
  readonly graph: ProjectGraph;
  readonly report: string;
  /** The best first. */
  readonly suspects: readonly Suspect[];
  readonly validate: Validate;
  readonly policy?: PolicyName;
  /** The file of learned values; by default one in the state folder. With `false` nothing is read or saved. */
  readonly values?: string | false;
  /** The most steps, validations included; and the most validations. */
  readonly steps?: number;
  readonly validations?: number;
  /** Ends the search before its next step, as `aborted`. */
  readonly signal?: AbortSignal;
  readonly onStep?: (step: Step) => void;
}

export interface Exploration {
  readonly policy: PolicyName;
  readonly ending: Ending;
  readonly steps: readonly Step[];
  /** Why what was learned could not be saved. It is no error, since a fix may have been found. */
  readonly warning?: string;
}

export async function explore(options: ExploreOptions): Promise<Exploration> {
  const { policy = DEFAULT_POLICY, steps = DEFAULT_STEPS, validations = DEFAULT_VALIDATIONS } = options;
  if (!POLICIES.includes(policy)) throw new DtgError("usage", `the policy must be ${POLICIES.join(" or ")}`);
  for (const [name, count] of Object.entries({ steps, validations }))
    if (!Number.isInteger(count) || count < 1) throw new DtgError("usage", `${name} must be a whole number above 0`);
  const file = policy === "learned" && (options.values ?? defaultValuesFile());
  const terrain = new GraphTerrain(new CodeMap(options.graph), options.report);
  const walk = await search({
    terrain,
    suspects: terrain.startsAt(options.suspects),
    policy: policy === "learned" ? uct(file ? await readValues(file) : TRAINED) : greedy,
    steps,
    validations,
    signal: options.signal,
    onStep: options.onStep,
    validate: async (focus) => options.validate(await subgraphAround(terrain, focus, options.suspects)),
  });
  const warning = file ? await warningFromSaving(file, lessonsOf(walk)) : undefined;
  return { policy, ending: walk.ending, steps: walk.steps, ...(warning && { warning }) };
}

async function warningFromSaving(file: string, lessons: readonly Lesson[]): Promise<string | undefined> {
  try {
    if (lessons.length > 0) await saveLessons(file, lessons);
    return undefined;
  } catch (error) {
    if (!(error instanceof DtgError)) throw error;
    return `what the policy learned was not saved: ${error.message}`;
  }
}
