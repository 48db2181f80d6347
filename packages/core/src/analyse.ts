import type { LinkBridge } from "./bridge.ts";
import type { Frontend, Program } from "./frontend.ts";
import { buildTables } from "./graph/build.ts";
import type { GraphTables } from "./graph/tables.ts";
import type { Diagnostic } from "./ir/unit.ts";
import type { SetLimits } from "./limits.ts";
import { Linker } from "./link/linker.ts";
import type { Trail } from "./link/trail.ts";
import type { ModelSet } from "./models/model.ts";
import type { Work } from "./support/work.ts";

export interface AnalysisInput {
  readonly program: Program;
  readonly frontends: readonly Frontend[];
  readonly bridges: readonly LinkBridge[];
  /** Added to those of the frontends. */
  readonly models: readonly ModelSet[];
  /** What went wrong before there were units. */
  readonly diagnostics: readonly Diagnostic[];
  /** In place of those that the size of the program gives. */
  readonly limits?: Partial<SetLimits>;
  /** By language, why its calls of outside code may in truth go to code of the project that is not in the program. */
  readonly missing?: ReadonlyMap<string, string>;
  /** Whether any rules are a user's, so that what they pass to a site must be checked. */
  readonly hasPlugIns?: boolean;
  /** Kept up to date, for the caller to read if this throws. */
  readonly trail?: Trail;
  readonly onStage?: (stage: "link" | "graph") => void;
}

/** Links a program's units and builds its graph. */
export function* analyse(input: AnalysisInput): Work<GraphTables> {
  const { program, frontends, bridges, models, diagnostics, limits, trail, missing, hasPlugIns, onStage } = input;
  onStage?.("link");
  const linker = new Linker(program, frontends, models, bridges, limits, trail, missing, hasPlugIns);
  yield* linker.run();
  onStage?.("graph");
  return yield* buildTables(linker, diagnostics);
}
