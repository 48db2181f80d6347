import type { Capability } from "../../ask/capability.ts";
import { apiUsage } from "./api-usage.ts";
import { checkBeforeUse } from "./check-before-use.ts";
import { evidenceBundle } from "./evidence-bundle.ts";
import { locationIds } from "./location-ids.ts";
import { repairContext } from "./repair-context.ts";
import { testRuns } from "./test-runs.ts";
import { tracebackSuspects } from "./traceback-suspects.ts";
import { unsanitisedFlow } from "./unsanitised-flow.ts";

export const ACROSS: readonly Capability[] = [
  locationIds,
  evidenceBundle,
  tracebackSuspects,
  testRuns,
  checkBeforeUse,
  unsanitisedFlow,
  apiUsage,
  repairContext,
];
