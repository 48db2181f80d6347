import type { Capability } from "../../ask/capability.ts";
import { blocksAt, localControlFlow } from "./blocks.ts";
import { branchContext, callSiteContext } from "./context.ts";
import { earlyReturns } from "./early-returns.ts";
import { interproceduralPath } from "./interprocedural-path.ts";
import { loops } from "./loops.ts";
import { unreachableCode } from "./unreachable-code.ts";

export const CONTROL: readonly Capability[] = [
  blocksAt,
  localControlFlow,
  branchContext,
  earlyReturns,
  callSiteContext,
  interproceduralPath,
  loops,
  unreachableCode,
];
