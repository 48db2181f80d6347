import type { Capability } from "../../ask/capability.ts";
import { callChain, reachability } from "./chains.ts";
import { entryPoints } from "./entry-points.ts";
import { callersCallees, fanInOut } from "./neighbours.ts";
import { mutualRecursion, selfRecursion } from "./recursion.ts";
import { resolveFunctionName } from "./resolve-function.ts";

export const CALLS: readonly Capability[] = [
  resolveFunctionName,
  callersCallees,
  callChain,
  reachability,
  selfRecursion,
  mutualRecursion,
  fanInOut,
  entryPoints,
];
