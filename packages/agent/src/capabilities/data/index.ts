import type { Capability } from "../../ask/capability.ts";
import { aliasedParameters } from "./aliased-parameters.ts";
import { callArguments } from "./call-arguments.ts";
import { definitionsUses } from "./definitions-uses.ts";
import { diffImpact } from "./diff-impact.ts";
import { fieldFlow } from "./field-flow.ts";
import { indirectCallTargets } from "./indirect-call-targets.ts";
import { languageCrossings } from "./language-crossings.ts";
import { loadsStores } from "./loads-stores.ts";
import { parameterPassing } from "./parameter-passing.ts";
import { mayAlias, pointsTo } from "./points-to.ts";
import { sourceToSink } from "./source-to-sink.ts";
import { argumentFlow, returnFlow } from "./value-flows.ts";

export const DATA: readonly Capability[] = [
  indirectCallTargets,
  callArguments,
  pointsTo,
  mayAlias,
  aliasedParameters,
  argumentFlow,
  parameterPassing,
  returnFlow,
  definitionsUses,
  loadsStores,
  fieldFlow,
  sourceToSink,
  languageCrossings,
  diffImpact,
];
